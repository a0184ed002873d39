import * as z from "zod";
import { GROUPING, level, requestSchema } from "../../engine/request.js";
import { text } from "../../model/schema.js";
import { COMPARISON } from "../shared/comparison-keys.js";

/** One measure under two levels of a factor, within paired units. */
export const pairedRequest = requestSchema("paired", {
  ...GROUPING,
  ...COMPARISON,
  factor: text,
  /** The estimate is the second minus the first. */
  levels: z.array(level, { error: "Give two levels." }).length(2),
});

export type PairedRequest = z.input<typeof pairedRequest>;
