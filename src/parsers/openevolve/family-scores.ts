// Each program's score, and the cautions about how it was measured.
import type { Warn } from "../../model/problems.js";
import { compareText, count } from "../../model/text.js";
import type { Program } from "./program-pool.js";

/** The most by which the log's four places can be off. */
export const ROUNDING = 0.00005;

export function scoresOf(programs: readonly Program[], metric: string): Map<string, number> {
  const scores = new Map<string, number>();
  const inOrder = programs.toSorted(
    (a, b) => (a.step ?? 0) - (b.step ?? 0) || compareText(a.id, b.id),
  );
  for (const { id, parent, evaluation } of inOrder) {
    const score = evaluation?.metrics.get(metric);
    if (score === undefined || (score === 0 && evaluation!.hasErrorText)) continue;
    // Rounding alone must not make a child better or worse than its parent.
    const before = parent === undefined ? undefined : scores.get(parent);
    const isTie =
      evaluation!.rounded && before !== undefined && Math.abs(score - before) <= ROUNDING;
    scores.set(id, isTie ? before : score);
  }
  return scores;
}

export function warnOfEvaluations(scored: readonly Program[], place: string, warn: Warn): void {
  const evaluations = scored.map(({ evaluation }) => evaluation!);
  const among = (some: readonly unknown[]): string =>
    `${place} (${some.length} of ${count(scored.length, "program")})`;

  const rounded = evaluations.filter((evaluation) => evaluation.rounded);
  if (rounded.length > 0) {
    warn(
      "scores-rounded",
      "Some programs are only in the log, which rounds scores to four places. One that rounds to " +
        "its parent's score counts as a tie. For exact scores, turn on evolution_trace.",
      among(rounded),
    );
  }
  const errored = evaluations.filter(({ hasErrorText }) => hasErrorText);
  if (errored.length > 0) {
    warn(
      "partial-evaluation",
      "The evaluator gave some programs a score other than 0 together with an error. It was " +
        "used, as the run used it. If it only stands for a crash, have the evaluator raise the error.",
      among(errored),
    );
  }
  // The log writes true and false as numbers, so its metrics can't be counted against the others.
  const exact = evaluations.filter((evaluation) => !evaluation.rounded && !evaluation.hasErrorText);
  const names = new Set(exact.flatMap(({ metrics }) => [...metrics.keys()]));
  const partial = exact.filter(({ metrics }) => metrics.size < names.size);
  if (partial.length > 0) {
    warn(
      "partial-evaluation",
      "Some programs lack metrics that others have, as when a cascade stops at an early stage. " +
        "Their scores may be of an easier test. To compare like with like, turn off " +
        "cascade_evaluation, or name a metric of the last stage with --metric.",
      among(partial),
    );
  }
}
