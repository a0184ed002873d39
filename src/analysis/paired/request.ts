import * as z from "zod";
import { GROUPING, level, requestSchema } from "../../engine/request.js";
import type { Level } from "../../engine/where.js";
import { text } from "../../model/schema.js";
import { COMPARISON } from "../shared/comparison-keys.js";

// An array of two tells a wrong length more plainly than a tuple, whose type it is given.
const twoLevels = z.array(level, { error: "Give two levels." }).length(2) as unknown as z.ZodType<
  [Level, Level],
  [Level, Level]
>;

/** One measure under two levels of a factor, within paired units. */
export const pairedRequest = requestSchema("paired", {
  ...GROUPING,
  ...COMPARISON,
  factor: text,
  /** The estimate is the second minus the first. */
  levels: twoLevels,
});

export type PairedRequest = z.input<typeof pairedRequest>;
