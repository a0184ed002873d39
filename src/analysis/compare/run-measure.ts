// What each run is worth: its best's held-out gain if every run has one, and otherwise the next best thing.
import { NEARLY_ALL } from "../../engine/seed-and-best.js";
import { hasOneScore } from "../../model/one-score.js";
import { shownOnTheWay } from "./agent-history.js";
import { commonTasks, scoredIds, scoresOn, unionOf, type TaskScores } from "./aligned-scores.js";
import type { RunMeasure } from "./comparison-result.js";
import type { CutRun } from "./equal-budget.js";

export interface MeasuredRun {
  best: TaskScores;
  /** Present where the measure is a gain. */
  seed?: TaskScores;
}

export interface Measured {
  measure: RunMeasure;
  runs: MeasuredRun[];
  /** The tasks that every score is taken on. Absent if the runs' tasks differ. */
  common?: number[];
  /** Where other runs have held-out scores, those whose best lacks them. */
  lackingHeldOut: CutRun[];
}

export function measureRuns(runs: readonly CutRun[]): Measured {
  const heldOutIds = heldOutTasks(runs);
  const onHeldOut = (run: CutRun, agent: string): TaskScores =>
    scoresOn(run.whole, agent, heldOutIds);
  const bests = runs.map((run) => onHeldOut(run, run.best));
  const lackingHeldOut = runs.filter((_, index) => !hasNearlyEvery(bests[index]!));
  if (heldOutIds.length > 0 && lackingHeldOut.length === 0) {
    const seeds = runs.map((run) => onHeldOut(run, run.seed));
    const isGain = seeds.every(hasNearlyEvery);
    return {
      measure: isGain ? "held-out-gain" : "held-out-score",
      runs: bests.map((best, index) => ({ best, seed: isGain ? seeds[index] : undefined })),
      common: sharedBy(isGain ? [...bests, ...seeds] : bests),
      lackingHeldOut,
    };
  }

  const ids = unionOf(
    runs.map(({ loop, seed, best }) => scoredIds(loop, hasOneScore(loop.run) ? best : seed)),
  );
  const logged = runs.map(({ loop, best }) => scoresOn(loop, best, ids));
  return {
    measure: "best-score",
    runs: logged.map((best) => ({ best })),
    common: sharedBy(logged),
    lackingHeldOut,
  };
}

/** Those that a seed or a best has, and that no run's loop used or showed its editor. */
function heldOutTasks(runs: readonly CutRun[]): string[] {
  const used = new Set<string>();
  const scored: string[][] = [];
  for (const { whole, loop, heldOut, seed, best } of runs) {
    for (const id of shownOnTheWay(whole.run, best)) used.add(id);
    for (const agent of [seed, best]) {
      for (const id of scoredIds(loop, agent)) used.add(id);
      scored.push(scoredIds(whole, agent).filter((id) => heldOut.has(id)));
    }
  }
  return unionOf(scored).filter((id) => !used.has(id));
}

function hasNearlyEvery({ scored }: TaskScores): boolean {
  return scored.filter((evaluations) => evaluations > 0).length >= NEARLY_ALL * scored.length;
}

function sharedBy(all: readonly TaskScores[]): number[] | undefined {
  const common = commonTasks(all);
  return common.length > 0 && all.every(hasNearlyEvery) ? common : undefined;
}
