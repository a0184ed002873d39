// A child's change from its parent, in the unit of its run.
import { UNNAMED_METRIC } from "../model/one-score.js";
import type { GridScale, SplitChange } from "../model/task-grid.js";
import { count } from "../model/text.js";
import { moveBetween } from "./grid-reader.js";
import { points, printable, scoreChange, smallChange } from "./number-text.js";

/** A metric's name keeps its case, since it is the log's own. */
export function scoreNameOf({ oneScore }: Pick<GridScale, "oneScore">): string {
  return !oneScore || oneScore.metric === UNNAMED_METRIC ? "Score" : printable(oneScore.metric);
}

/** The child less its parent: in points under `scale.passFail`, and else in the score's own unit. */
export function sizeOf(change: SplitChange, scale: GridScale): number {
  const { tasks, before, after, better, worse } = change;
  if (scale.passFail) return (100 * (better - worse)) / tasks;
  return moveBetween(before!, after!, scale) === 0 ? 0 : after! - before!;
}

/** Where lower is better, a sign alone would mislead. */
export function sizeText(change: SplitChange, scale: GridScale): string {
  const size = sizeOf(change, scale);
  if (scale.passFail) return `${points(size)} points`;
  const text = scale.oneScore ? smallChange(size) : scoreChange(size);
  if (!scale.lowerIsBetter || size === 0) return text;
  return `${text} (${size < 0 ? "better" : "worse"})`;
}

/** A sentence for each split. */
export function changeSentences(changes: readonly SplitChange[], scale: GridScale): string[] {
  if (changes.length === 0) return ["Net change: no task was evaluated on both."];
  return changes.map((change) => {
    const { split, better, worse } = change;
    const lead = split === undefined ? "Net change" : `Net change on ${split}`;
    const tasks = count(change.tasks, "task");
    const size = sizeText(change, scale);
    return scale.passFail
      ? `${lead}: ${better} repaired and ${worse} broken of ${tasks}, or ${size}.`
      : `${lead}: ${size} in score, better on ${better} and worse on ${worse} of ${tasks}.`;
  });
}
