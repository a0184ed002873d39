import type { Origin } from "../../engine/attempts.js";
import { sameScore } from "../../model/scores.js";

/** Gives a task's score on the child minus that on the parent, signed so that positive is better. */
export function changesOf({ revision, scorebook }: Origin): (task: number) => number {
  const before = scorebook.meritsOf(revision.parent);
  const after = scorebook.meritsOf(revision.child!);
  return (task) => (sameScore(after[task]!, before[task]!) ? 0 : after[task]! - before[task]!);
}

/** Whether the headline comes from the scores: some run is graded, and every revision has its scores. */
export function areGraded(items: readonly { origin?: Origin }[]): boolean {
  return (
    items.every(({ origin }) => origin) && items.some(({ origin }) => origin!.scorebook.graded)
  );
}
