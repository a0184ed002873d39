// Scores from after a run answer for its gain only where the seed and the best share a task.
import { InputError } from "../model/problems.js";
import type { Run } from "../model/run.js";
import { quote } from "../model/text.js";
import type { Dataset } from "./dataset.js";
import { scoredTasks, seedAndBestOf } from "./seed-and-best.js";
import type { Subject } from "./subject.js";
import { withoutSplits } from "./without-splits.js";

export function checkPaired({ subjects, heldOut, splitsAfterRuns, log }: Dataset): void {
  if (splitsAfterRuns.length === 0) return;
  for (const subject of subjects) {
    const lack = lackIn(subject, heldOut);
    if (lack === undefined) continue;
    refuseIfAllHeldOut(subject.run, heldOut, lack);
    log.about(subject.run.name)(
      "held-out-unpaired",
      "The held-out scores can't give the gain. Score both the seed and the best on the same " +
        "held-out tasks.",
      lack,
    );
  }
}

/** The gain would turn to the run's own test split, which its loop must have selected on. */
function refuseIfAllHeldOut(run: Run, heldOut: readonly string[], lack: string): void {
  if (run.kind === "counts") return;
  if (run.tasks.some(({ split }) => split === undefined || !heldOut.includes(split))) return;
  throw new InputError(
    `the held-out scores of ${quote(run.name)}`,
    `${lack}.`,
    "Score both the seed and the best on the same held-out tasks.",
  );
}

function lackIn(subject: Subject, heldOut: readonly string[]): string | undefined {
  const { run, scorebook } = subject;
  if (run.kind === "counts" || !scorebook || !run.tasks.at(-1)?.afterRun) return undefined;
  const pair = seedAndBestOf(withoutSplits(subject, heldOut));
  if ("reason" in pair || pair.seed === pair.best) return undefined;
  const laterTasksOf = (agent: string): number[] =>
    scoredTasks(scorebook, agent).filter((task) => run.tasks[task]!.afterRun);
  const seedTasks = new Set(laterTasksOf(pair.seed));
  const bestTasks = laterTasksOf(pair.best);
  if (seedTasks.size === 0) return `the seed, ${quote(pair.seed)}, has none`;
  if (bestTasks.length === 0) return `the best, ${quote(pair.best)}, has none`;
  return bestTasks.some((task) => seedTasks.has(task)) ? undefined : "the two share no task";
}
