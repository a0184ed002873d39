import { SEED, textOption, type Settled } from "../../model/options.js";
import { numberFrom, oneOf, wholeNumberFrom } from "../../model/schema.js";
import type { Alternative } from "../../stats/sign-flip.js";

export const LARGEST_STUDY = 20_000;

/** These are the flags of the command `power` too. */
export const DESIGN_OPTIONS = {
  design: oneOf(["directedness", "contrast"])
    .default("directedness")
    .describe("the test to plan for"),
  size: wholeNumberFrom(1, LARGEST_STUDY)
    .optional()
    .describe("attempts, or a contrast's paired units; left out, it is solved for"),
  points: numberFrom(1e-3, 100)
    .optional()
    .describe("the effect in points; left out, the smallest detectable is solved for"),
  oddsRatio: numberFrom(1.001, 1e6)
    .optional()
    .describe("directedness: the effect as an odds ratio"),
  power: numberFrom(0.5, 0.999).default(0.8).describe("the power wanted"),
  alpha: numberFrom(0.001, 0.25).default(0.05).describe("the level of the tests"),
  baseRate: numberFrom(0.001, 0.999).optional().describe("the repair rate without any effect"),
  pilot: textOption.describe("a run to take the rates from or, for a contrast, a plan"),
  eligibleRate: numberFrom(0.01, 1)
    .optional()
    .describe("directedness: the share of attempts that are eligible; 1, or the pilot's"),
  hypothesis: textOption.describe("contrast: the pilot plan's hypothesis"),
  sd: numberFrom(1e-3, 1e3).optional().describe("contrast: the SD of a unit's contrast, in points"),
  alternative: oneOf(["greater", "two-sided"])
    .optional()
    .describe("contrast: the side; greater, or the pilot's"),
  simulations: wholeNumberFrom(100, 100_000)
    .optional()
    .describe("contrast: studies to simulate for each size; 2000"),
  seed: SEED,
};

/** Of the size, the effect and the power, any two give the third. */
export type Question = Pick<
  Settled<typeof DESIGN_OPTIONS>,
  "size" | "points" | "oddsRatio" | "power" | "alpha"
>;

/** The contrast that a study is planned for. It has either `sd` or `baseRate`. */
export interface ContrastDesign {
  /** For units whose contrast is normal. */
  sd?: number;
  /** For units that are one child a side, which repairs its target or doesn't. */
  baseRate?: number;
  alternative: Alternative;
  simulations: number;
  seed: number;
}
