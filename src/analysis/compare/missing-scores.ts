// A score may be missing because the agent did badly, so a claim must stand whatever it would have been.
import type { Answer, Obstacle, Verdict } from "../shared/verdict.js";
import type { TaskScores } from "./aligned-scores.js";
import { checkClaim } from "./claim-check.js";
import { extremesFavouring, type Extremes } from "./score-scale.js";

const MISSING_COULD_DECIDE: Obstacle = {
  because: "Some scores are missing, and they could change the answer.",
  remedy:
    "Score both sides on the same tasks, or count errors as failures with --errors fail. If which " +
    "scores are missing has nothing to do with the scores, give --ignore-missing.",
};

export const LEAVES_OUT_MISSING = "It leaves out missing scores, which may be the worse ones.";

/** `answerWith` is told what to take each side's missing merits for. */
export function despiteMissing(
  verdict: Verdict,
  all: readonly TaskScores[],
  direction: 1 | -1,
  answerWith: (fills: Extremes) => Answer,
): Verdict {
  if (!all.some(hasGaps)) return verdict;
  return checkClaim(verdict, MISSING_COULD_DECIDE, (favoured) =>
    answerWith(extremesFavouring(favoured, all, direction)),
  );
}

/** The merits, with `fill` for each evaluation that has no score. */
export function filled({ merits, scored, unscored }: TaskScores, fill: number): Float64Array {
  return merits.map((merit, task) => {
    if (scored[task] === 0) return fill;
    return merit + ((fill - merit) * unscored[task]!) / (scored[task]! + unscored[task]!);
  });
}

export function hasGaps({ scored, unscored }: TaskScores): boolean {
  return scored.includes(0) || unscored.some((evaluations) => evaluations > 0);
}
