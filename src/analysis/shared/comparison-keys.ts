import * as z from "zod";
import { margin, MEASURE, nonViable, type Request } from "../../engine/request.js";
import type { Where } from "../../engine/where.js";
import type { Given } from "../../model/options.js";
import { names } from "../../model/schema.js";

/** The keys that a hypothesis and a paired analysis share. */
export const COMPARISON = {
  ...MEASURE,
  /** The revisions with the same levels of these keys are one unit, and are compared with each other. */
  pairedBy: names,
  /** The units themselves, if absent. */
  clusterBy: names.optional(),
  /** `none` asks for the estimate alone. Two-sided, if absent. */
  alternative: z.enum(["greater", "less", "two-sided", "none"]).optional(),
  margin,
  nonViable,
};

export type ComparisonRequest = Request & Given<typeof COMPARISON>;

export interface Term {
  weight: number;
  where: Where;
}

export type ContrastRequest = ComparisonRequest & { contrast: Term[] };
