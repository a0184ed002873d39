// The verdict on two configurations.
import { banerjeeP } from "../../stats/crossed-difference.js";
import { isSignificant } from "../../stats/power.js";
import { twoSidedP } from "../../stats/t-test.js";
import { allowedP, survivesSkew } from "../shared/skew-allowance.js";
import { cantTell, type Obstacle, type Verdict } from "../shared/verdict.js";
import { upperBoundOf, type RunTest } from "./run-test.js";

export interface RunStandards {
  alpha: number;
  margin?: number;
  /** How much of each side's mean may be luck. It is infinite where that can't be known. */
  luck: { a: number; b: number };
}

export const SCORE_HELD_OUT =
  'Score the seed and the best of each run on tasks that no loop used, as the split "test".';

const NO_VARIATION: Obstacle = {
  because: "The runs don't vary, so they can't show how much of the difference is chance.",
  remedy: "Run each configuration with different seeds.",
};

const FRAGILE: Obstacle = {
  because:
    "The p is significant, but not small enough to allow for skewed results, such as a rare jump " +
    "that these few runs missed.",
  remedy: "Add runs of each configuration.",
};

const LUCK_COULD_EXPLAIN: Obstacle = {
  because:
    "The logged scores differ, but by no more than luck could explain: a loop that tries more " +
    "candidates, has more noise or climbs more greedily logs a higher best without finding a better one.",
  remedy: SCORE_HELD_OUT,
};

export function verdictOnRuns(test: RunTest | undefined, standards: RunStandards): Verdict {
  if (!test) return cantTell(NO_VARIATION);
  const { alpha, margin, luck } = standards;
  const { overRuns, parts, lean } = test;
  const { estimate } = overRuns;
  const isRuledOut = margin !== undefined && upperBoundOf(test) + luck.a < margin;
  if (!isSignificant(banerjeeP(estimate, parts), alpha)) {
    return { answer: isRuledOut ? "ruled-out" : "no-evidence" };
  }
  const side = estimate > 0 ? 1 : -1;
  const lead = Math.abs(estimate) - (side === 1 ? luck.b : luck.a);
  const exceedsLuck = lead > 0 && isSignificant(banerjeeP(lead, parts), alpha);
  const [survives] = survivesSkew([allowedP(twoSidedP(overRuns) / 2, side, 2, lean)], alpha);
  if (exceedsLuck && survives) return { answer: side === 1 ? "yes" : "harm" };
  if (isRuledOut) return { answer: "ruled-out" };
  return cantTell(exceedsLuck ? FRAGILE : LUCK_COULD_EXPLAIN);
}
