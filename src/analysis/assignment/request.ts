import * as z from "zod";
import { FILTER, level, requestSchema } from "../../engine/request.js";
import { SEED, switchOption, type Settled } from "../../model/options.js";
import { names, nonEmptyList, text, wholeNumberFrom } from "../../model/schema.js";

export const CONTROLS = ["same-category", "other-category"] as const;

const GIVE_CONTROLS = {
  error: `Give ${CONTROLS.join(", ")} or both, or just none. A plan gives a list, as in [none].`,
};

const controls = z
  .array(z.enum([...CONTROLS, "none"], GIVE_CONTROLS), GIVE_CONTROLS)
  .min(1)
  .refine((arms) => arms.length === 1 || !arms.includes("none"), GIVE_CONTROLS);

/**
 * These are the flags of the command `assign` too. None but the seed has a default, since a plan that
 * was locked without a key must keep its hash and its sheet.
 */
export const DRAW_OPTIONS = {
  targets: wholeNumberFrom(1, 100_000).optional().describe("targets to draw for each parent"),
  units: wholeNumberFrom(1, 100_000)
    .optional()
    .describe("targets to draw in all, shared among the parents: the size that power gives"),
  controls: controls
    .optional()
    .describe(`the control arms: ${CONTROLS.join(", ")} or none; both, if left out`),
  factors: z
    .record(z.string(), nonEmptyList(level), { error: "Give factors, each with its levels." })
    .optional()
    .describe("a factor of yours, to cross with every arm"),
  withoutReplacement: switchOption.describe("draw no target twice for one parent"),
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
