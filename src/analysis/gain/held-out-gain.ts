import { inSplit } from "../../engine/splits.js";
import type { SeedAndBest } from "../../engine/seed-and-best.js";
import { pairScores } from "../shared/paired-scores.js";
import type { HeldOutGain } from "./gain-result.js";
import type { ScoredRun } from "./scored-run.js";

/** On the first held-out split that both were scored on, and whose tasks the editor was never shown. */
export function heldOutGainOf(
  { grader, scorebook }: ScoredRun,
  { seed, best }: SeedAndBest,
  splits: readonly string[],
): HeldOutGain | undefined {
  const { run, direction } = grader;
  const shown = run.sameTasks === false ? [] : run.revisions.flatMap((r) => r.shown ?? r.targets);
  for (const split of splits) {
    if (shown.some((task) => inSplit(run, task, split))) continue;
    const tasks = [...run.tasks.keys()].filter((task) => inSplit(run, task, split));
    const paired = pairScores(scorebook.meritsOf(seed), scorebook.meritsOf(best), tasks, direction);
    if (paired) return { split, ...paired };
  }
  return undefined;
}
