import type * as z from "zod";
import { FILTER, requestSchema } from "../../engine/request.js";
import { SEED, type Settled } from "../../model/options.js";
import { names, text, wholeNumberFrom } from "../../model/schema.js";

/** These are the flags of the command `assign` too. */
export const DRAW_OPTIONS = {
  targets: wholeNumberFrom(1, 100_000).describe("targets to draw for each parent"),
  /** Needed where tasks have splits, so that nothing held out is drawn. */
  split: text.optional().describe("the split to draw from"),
  seed: SEED,
};

/** All that decides a sheet of targets. */
export type Drawing = Settled<typeof DRAW_OPTIONS> & { parents: string[] };

export const assignmentRequest = requestSchema("assignment", {
  ...FILTER,
  parents: names,
  ...DRAW_OPTIONS,
  /** The plan's seed, if absent. */
  seed: SEED.unwrap().optional().describe(SEED.description!),
});

export type AssignmentRequest = z.input<typeof assignmentRequest>;
