// Training and validation ids both count from 0, and nothing records whether they are the same
// tasks. Their scores at the same ids are the only evidence.
import type { Warn } from "../../model/problems.js";
import { count } from "../../model/text.js";
import type { Candidate, History, Proposal } from "./history.js";

/** Two different sets would hardly agree on this many failures, and on as many passes. */
export const CONVINCING_AGREEMENT = 15;

/** A score on a training task, beside the same agent's on the validation task of the same id. */
export interface ScorePair {
  training: number;
  validation: number | undefined;
}

export function isEqualPair({ training, validation }: ScorePair): boolean {
  return Object.is(training, validation) || training === validation;
}

export function parentPairs({ candidates, proposals }: History): ScorePair[] {
  return proposals.flatMap(({ parents, shown, before = [] }) =>
    before.map((training, i) => ({
      training,
      validation: candidates.get(parents[0]!)!.validation.get(shown[i]!),
    })),
  );
}

/** One for each id shown that the candidate has a validation score at. A cache keeps an id's last score. */
export function childPairs({ shown, after = [] }: Proposal, candidate: Candidate): ScorePair[] {
  const scores = new Map(after.map((score, i) => [shown[i]!, score]));
  return [...scores]
    .map(([id, training]) => ({ training, validation: candidate.validation.get(id) }))
    .filter(({ validation }) => validation !== undefined);
}

export function warnIfSameTasksLikely(history: History, warn: Warn): void {
  const pairs = parentPairs(history);
  if (pairs.some(({ training, validation }) => training !== validation)) return;
  const passes = pairs.filter(({ training }) => training >= 1).length;
  if (Math.min(passes, pairs.length - passes) < CONVINCING_AGREEMENT) return;
  warn(
    "same-tasks-likely",
    "Training and validation tasks were taken to differ, yet the parents' minibatch scores all " +
      "equal their validation scores at the same ids. If they are the same tasks, give --same-tasks.",
    `${history.label} (${count(pairs.length, "score")})`,
  );
}
