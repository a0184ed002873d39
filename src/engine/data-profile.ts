import { distinct } from "../model/collections.js";
import type { Run } from "../model/run.js";
import { splitsOf } from "./comparison.js";
import { factorsOf, levelsOf } from "./filter.js";
import { scoringsOf } from "./scorings.js";

/** What a plan could ask of some data. */
export interface Profile {
  onlyCounts: boolean;
  drawStated: boolean;
  factors: { name: string; levels: string[] }[];
  splits: string[];
  scorings: string[];
  hasTargets: boolean;
  hasCategories: boolean;
}

export function profileOf(runs: readonly Run[]): Profile {
  const full = runs.filter((run) => run.kind === "outcomes");
  return {
    onlyCounts: full.length === 0,
    drawStated: runs.every((run) => run.draw !== undefined),
    factors: factorsOf(full).map((name) => ({ name, levels: levelsOf(name, full, name) })),
    splits: distinct(full.flatMap(splitsOf)),
    scorings: distinct(full.flatMap((run) => scoringsOf(run).names)),
    hasTargets:
      full.length < runs.length ||
      full.some((run) => run.revisions.some((r) => r.targets.length > 0)),
    hasCategories: full.some((run) => run.tasks.some((task) => task.category !== undefined)),
  };
}
