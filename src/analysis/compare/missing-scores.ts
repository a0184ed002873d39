// A score may be missing because the agent did badly, so a verdict must stand whatever it would have been.
import { cantTell, type Answer, type Obstacle, type Verdict } from "../shared/verdict.js";
import type { TaskScores } from "./aligned-scores.js";

/** What a missing merit is taken to be on each side. */
export interface Fills {
  a: number;
  b: number;
}

const MISSING_COULD_DECIDE: Obstacle = {
  because: "Some scores are missing, and they could change the answer.",
  remedy:
    "Score both sides on the same tasks, or count errors as failures with --errors fail. If which " +
    "scores are missing has nothing to do with the scores, give --ignore-missing.",
};

/** `answerWith` is asked twice: with all that is missing in favour of A, and then of B. */
export function despiteMissing(
  verdict: Verdict,
  all: readonly TaskScores[],
  direction: 1 | -1,
  answerWith: (fills: Fills) => Answer,
): Verdict {
  if (verdict.answer === "cant-tell" || !all.some(hasGaps)) return verdict;
  const [worst, best] = meritRange(all, direction);
  const answers = [
    verdict.answer,
    answerWith({ a: best, b: worst }),
    answerWith({ a: worst, b: best }),
  ];
  if (answers.every((answer) => answer === verdict.answer)) return verdict;
  const findsNone = answers.every((answer) => answer === "no-evidence" || answer === "ruled-out");
  return findsNone ? { answer: "no-evidence" } : cantTell(MISSING_COULD_DECIDE);
}

/** The merits, with `fill` for each evaluation that has no score. */
export function filled({ merits, scored, unscored }: TaskScores, fill: number): Float64Array {
  return merits.map((merit, task) => {
    if (scored[task] === 0) return fill;
    return merit + ((fill - merit) * unscored[task]!) / (scored[task]! + unscored[task]!);
  });
}

function hasGaps({ scored, unscored }: TaskScores): boolean {
  return scored.includes(0) || unscored.some((evaluations) => evaluations > 0);
}

/** Scores that all lie from 0 to 1 could be anywhere there. Others are bounded by those seen. */
function meritRange(all: readonly TaskScores[], direction: 1 | -1): [number, number] {
  let worst = Infinity;
  let best = -Infinity;
  for (const { merits } of all) {
    for (const merit of merits) {
      if (merit < worst) worst = merit;
      if (merit > best) best = merit;
    }
  }
  const unitWorst = Math.min(0, direction);
  const unitBest = Math.max(0, direction);
  return worst >= unitWorst && best <= unitBest ? [unitWorst, unitBest] : [worst, best];
}
