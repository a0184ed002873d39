// Which requests take the scores that were made after a run.
import type { Dataset } from "./dataset.js";
import { scoredTasks } from "./seed-and-best.js";
import type { Subject } from "./subject.js";

/** A split that fewer of the children were scored on speaks for the chosen few alone. */
export const MOST_CHILDREN = 0.9;

/**
 * The gain is about the very agents that are scored after a run, and so is net change once nearly
 * all were. Any other request must name the split.
 */
export function asksOfLaterScores(
  { kind, split }: { id: string; kind?: string; split?: string },
  { splitsAfterRuns, subjects }: Dataset,
): boolean {
  if (split !== undefined) return splitsAfterRuns.includes(split);
  if (kind === "gain") return true;
  return kind === "net-change" && splitsAfterRuns.length > 0 && subjects.every(coversChildren);
}

function coversChildren({ grader, scorebook }: Subject): boolean {
  if (!grader || !scorebook) return true;
  const { revisions, tasks } = grader.run;
  const working = revisions.filter(
    ({ viable, child }) => viable && child !== undefined && grader.wasEvaluated(child),
  );
  const covered = working.filter(({ parent, child }) => {
    const ofParent = scorebook.meritsOf(parent);
    const isPaired = (task: number): boolean =>
      tasks[task]!.afterRun === true && !Number.isNaN(ofParent[task]);
    return scoredTasks(scorebook, child!).some(isPaired);
  });
  return covered.length >= MOST_CHILDREN * working.length;
}
