import type * as z from "zod";
import { GROUPING, requestSchema, split } from "../../engine/request.js";
import { mapping, nonEmptyList, text } from "../../model/schema.js";

const rule = mapping({ cause: text, category: text.optional(), removed: text.optional() });

export const neutralizedRequest = requestSchema("neutralized", {
  ...GROUPING,
  rules: nonEmptyList(rule),
  split,
  /** The factor that names the category given as evidence, where no task was shown. */
  namedCategory: text.optional(),
});

export type NeutralizedRequest = z.input<typeof neutralizedRequest>;
