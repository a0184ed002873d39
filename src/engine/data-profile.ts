import { distinct } from "../model/collections.js";
import { hasOneScore } from "../model/one-score.js";
import type { Run } from "../model/run.js";
import { factorsOf, levelsOf } from "./filter.js";
import { hasTargets } from "./run-origin.js";
import { scoringsOf } from "./scorings.js";
import { splitsIn } from "./splits.js";

/** What a plan could ask of some data. */
export interface Profile {
  onlyCounts: boolean;
  /** Every run's agents have one score each, and no tasks. */
  oneScore: boolean;
  /** Some run's log says or implies that a lower score is better. */
  lowerByLog: boolean;
  drawStated: boolean;
  factors: { name: string; levels: string[] }[];
  splits: string[];
  scorings: string[];
  hasTargets: boolean;
  hasCategories: boolean;
}

export function profileOf(runs: readonly Run[]): Profile {
  const fullRuns = runs.filter((run) => run.kind === "outcomes");
  return {
    onlyCounts: fullRuns.length === 0,
    oneScore: runs.length > 0 && runs.every(hasOneScore),
    lowerByLog: fullRuns.some((run) => run.lowerIsBetter),
    drawStated: runs.every((run) => run.draw !== undefined),
    factors: factorsOf(fullRuns).map((name) => ({ name, levels: levelsOf(name, fullRuns, name) })),
    splits: splitsIn(runs),
    scorings: distinct(fullRuns.flatMap((run) => scoringsOf(run).names)),
    hasTargets: runs.some(hasTargets),
    hasCategories: fullRuns.some((run) => run.tasks.some((task) => task.category !== undefined)),
  };
}
