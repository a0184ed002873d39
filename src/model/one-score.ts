// A run whose agents have one score each, and no tasks. A score is kept as the outcome of a task that
// stands for a whole evaluation, so repeats, splits and lineage work as they do in any other run.
import type { FullRun, Run } from "./run.js";
import { digitsToTellApart } from "./scores.js";

export const UNNAMED_METRIC = "score";

/** The id of the whole evaluation on a split. No output shows it. */
export function wholeEvaluationId(split: string | undefined): string {
  return split === undefined ? "(whole)" : `(whole) ${split}`;
}

export function hasOneScore(run: Run): boolean {
  if (run.kind === "counts") return false;
  // If nothing was ever scored, only the name of the score shows what kind of run it is.
  return run.tasks.length > 0 ? run.tasks.every((task) => task.whole) : run.metric !== undefined;
}

/** What it takes to print a run's scores. */
export interface OneScoreScale {
  metric: string;
  /** The significant digits that show how its scores differ. */
  digits: number;
}

export function oneScoreScale({ metric = UNNAMED_METRIC, agents }: FullRun): OneScoreScale {
  const scores = [...agents.values()].flatMap(({ outcomes }) => [...outcomes.score]);
  return { metric, digits: digitsToTellApart(scores.filter(Number.isFinite)) };
}
