import type * as z from "zod";
import { FILTER, requestSchema } from "../../engine/request.js";
import { amount, nonEmptyList } from "../../model/schema.js";

export const sensitivityRequest = requestSchema("sensitivity", {
  ...FILTER,
  /** The other pass marks to try. The quartiles of the graded scores, if absent. */
  thresholds: nonEmptyList(amount).optional(),
});

export type SensitivityRequest = z.input<typeof sensitivityRequest>;
