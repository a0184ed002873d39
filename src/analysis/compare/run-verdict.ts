// The verdict on two configurations, and how many runs would give one where these are too few.
import { reachAt } from "../../stats/crossed-difference.js";
import { twoSidedP } from "../../stats/t-test.js";
import { allowedP, survivesSkew } from "../shared/skew-allowance.js";
import { cantTell, type Obstacle, type Verdict } from "../shared/verdict.js";
import { upperBoundOf, withRuns, type RunTest } from "./run-test.js";

export interface RunStandards {
  alpha: number;
  margin?: number;
  /** How much of each side's mean may be luck. It is infinite where that can't be known. */
  luck: { a: number; b: number };
  /** An agent has one score, so the remedies speak of no tasks. */
  oneScore?: boolean;
  /** Of the side that has fewer. */
  runs: number;
}

/** Of three against three, even the most extreme of the 20 arrangements has a two-sided p of 0.1. */
const FEWEST_RUNS = 4;

/** In the calibration, 12 runs often missed a rare jump, and 9% of answers ruled out a true gain. */
const FEWEST_TO_RULE_OUT = 30;

/** A projection from a few runs is too rough for finer steps. */
const PROJECTED_RUNS = [4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100];

export const SCORE_HELD_OUT =
  "Score the seed and the best of each run on tasks that no loop used. Put the scores in the " +
  'run\'s folder as held-out.csv, or in its tables as the split "test".';

const ONE_RUN: Obstacle = {
  because: "One run can't show how a configuration's runs vary.",
  remedy:
    `Run each configuration at least ${FEWEST_RUNS} times, with different seeds. To compare two ` +
    "runs' best agents, add #best to each run's path.",
};

const NO_VARIATION: Obstacle = {
  because: "The runs don't vary, so they can't show how much of the difference is chance.",
  remedy: "Run each configuration with different seeds.",
};

const TOO_FEW_TO_RULE_OUT: Obstacle = {
  because: "The limit is below the margin, but so few runs could all have missed a rare jump.",
  remedy: `To rule out a gain, run each configuration at least ${FEWEST_TO_RULE_OUT} times.`,
};

const FRAGILE =
  "The p is significant, but not small enough to allow for skewed results, such as a rare jump " +
  "that these few runs missed.";

const LUCK_COULD_EXPLAIN =
  "The logged scores differ, but by no more than luck could explain: a loop that tries more " +
  "candidates, has more noise or climbs more greedily logs a higher best without finding a better one.";

const EVALUATE_AGAIN =
  "Evaluate the best of each run again, and put that score in the run's folder as held-out.csv, " +
  "with the columns agent and score.";

const LUCK_UNKNOWN: Obstacle = {
  because:
    "The logged scores differ, but one score an agent can't show how much of a best is luck.",
  remedy: `${EVALUATE_AGAIN} Or give the SD of one evaluation with --noise, which is 0 if scores never vary.`,
};

export function verdictOnRuns(test: RunTest | undefined, standards: RunStandards): Verdict {
  const { runs, margin, luck } = standards;
  if (runs === 1) return cantTell(ONE_RUN);
  if (runs < FEWEST_RUNS) return cantTell(tooFewRuns(test, standards));
  if (!test) return cantTell(NO_VARIATION);

  const { estimate } = test.overRuns;
  const { isSignificant, exceedsLuck, survives } = weigh(test, standards);
  if (exceedsLuck && survives) return { answer: estimate > 0 ? "yes" : "harm" };
  if (margin !== undefined && upperBoundOf(test) + luck.a < margin) {
    return runs < FEWEST_TO_RULE_OUT ? cantTell(TOO_FEW_TO_RULE_OUT) : { answer: "ruled-out" };
  }
  if (!isSignificant) return { answer: "no-evidence" };
  if (!exceedsLuck && luck.a + luck.b === Infinity) return cantTell(LUCK_UNKNOWN);
  if (!exceedsLuck) return cantTell({ because: LUCK_COULD_EXPLAIN, remedy: scoreAnew(standards) });
  return cantTell({ because: FRAGILE, remedy: projection(test, standards) });
}

function scoreAnew({ oneScore }: RunStandards): string {
  return oneScore ? EVALUATE_AGAIN : SCORE_HELD_OUT;
}

interface Evidence {
  isSignificant: boolean;
  /** Whether it still is, without the luck of the side that leads. */
  exceedsLuck: boolean;
  /** Whether the test over runs stands under an allowance for skew. */
  survives: boolean;
}

function weigh({ overRuns, parts, lean }: RunTest, { alpha, luck }: RunStandards): Evidence {
  const side = overRuns.estimate > 0 ? 1 : -1;
  const excess = Math.abs(overRuns.estimate) - reachAt(alpha / 2, parts);
  const [survives] = survivesSkew([allowedP(twoSidedP(overRuns) / 2, side, 2, lean)], alpha);
  return {
    isSignificant: excess >= 0,
    exceedsLuck: excess >= (side === 1 ? luck.b : luck.a),
    survives: survives!,
  };
}

function tooFewRuns(test: RunTest | undefined, standards: RunStandards): Obstacle {
  const least = `Run each configuration at least ${FEWEST_RUNS} times, with different seeds.`;
  return {
    because: `${standards.runs} runs are too few to show how a configuration's runs vary.`,
    remedy: test ? `${least} ${projection(test, standards)}` : least,
  };
}

function projection(test: RunTest, standards: RunStandards): string {
  const needed = PROJECTED_RUNS.find((runs) => {
    if (runs <= standards.runs) return false;
    const { exceedsLuck, survives } = weigh(withRuns(test, runs), standards);
    return exceedsLuck && survives;
  });
  const premise = "If the difference and its spread stay as they are,";
  if (needed !== undefined) return `${premise} about ${needed} runs of each would show it.`;
  const isLogged = standards.luck.a + standards.luck.b > 0;
  const more = standards.oneScore
    ? "Evaluate each best more often too."
    : "Score the runs on more tasks too.";
  const cure = isLogged ? scoreAnew(standards) : more;
  return `${premise} even ${PROJECTED_RUNS.at(-1)} runs of each wouldn't show it. ${cure}`;
}
