import { MARGINS, STATISTICAL_OPTIONS, switchOption, type Settled } from "../../model/options.js";
import { numberFrom, oneOf } from "../../model/schema.js";

/** These mean nothing for two agents. */
export const RUN_COMPARISON_OPTIONS = {
  budget: numberFrom(1e-12, 1e15)
    .optional()
    .describe("runs: cut each to this budget, in place of the smallest run's"),
  budgetIn: oneOf(["cost", "attempts"])
    .optional()
    .describe("runs: what the budget counts; cost, where every run has it"),
  unpaired: switchOption.describe("runs: don't pair them by name"),
};

/** And this means nothing for runs. */
export const AGENT_COMPARISON_OPTIONS = {
  planned: switchOption.describe("agents: these two were named before any score was seen"),
};

export const COMPARISON_OPTIONS = {
  ...MARGINS,
  alpha: STATISTICAL_OPTIONS.alpha,
  ignoreMissing: switchOption.describe(
    "which scores are missing has nothing to do with the scores",
  ),
  ...AGENT_COMPARISON_OPTIONS,
  ...RUN_COMPARISON_OPTIONS,
};

export type ComparisonSettings = Settled<typeof COMPARISON_OPTIONS>;
