// Why a test of streams may have no verdict, and what would give it one.
import type { Episode } from "../../model/stream-data.js";
import type { Obstacle } from "../shared/verdict.js";
import { hasScore, type BaselinePair, type CellRuns } from "./stream-cells.js";

export const SINGLE_RUN: Obstacle = {
  because: "One run can't show how much runs vary.",
  remedy: "Give each system at least two runs in that order, and better five.",
};

export const CONFOUNDED_ORDER: Obstacle = {
  because: "With one run an order, order and run noise are confounded.",
  remedy: "Run each order at least twice, and better five times.",
};

export const IDENTICAL_RUNS: Obstacle = {
  because: "Neither side's runs vary, so they can't show how large a chance difference may be.",
  remedy: "Add runs with other seeds, until their scores differ.",
};

export const SINGLE_CHAIN: Obstacle = {
  because: "One chain can't show how much chains vary.",
  remedy: "Score both systems on more chains.",
};

export const CUT_AT_THRESHOLD: Obstacle = {
  because: "Chains cut graded scores at the pass threshold, which leaves no variation to test.",
  remedy:
    "Give --pass-at (passAt in a plan) a score that a chain's steps reach in some runs and not " +
    "in others.",
};

export const CONSTANT_MEASURE: Obstacle = {
  because: "Neither side's runs vary in that measure, as where no chain is ever solved.",
  remedy: "Add runs, or chains that are solved in some runs and not in others.",
};

const OTHER_ORDER: Obstacle = {
  because: "The baseline was run in another order, which may itself change a score.",
  remedy:
    "Run the baseline in the same orders or, if no task can affect its score on another, give " +
    "--stateless-baseline (statelessBaseline in a plan).",
};

const FLATTERING_ZEROS: Obstacle = {
  because: "A task without a score counts as 0, which is not the worst score here.",
  remedy: "Give each such task the score that a failure gets, or leave its run out.",
};

/** What stands in the way of comparing a system with its baseline, by any measure. */
export function pairObstacles(
  { cell, baselineCell }: BaselinePair,
  statelessBaseline: boolean,
): Obstacle[] {
  const obstacles: Obstacle[] = [];
  if (Math.min(cell.runs.length, baselineCell.runs.length) < 2) obstacles.push(SINGLE_RUN);
  if (cell.order !== baselineCell.order && !statelessBaseline) obstacles.push(OTHER_ORDER);
  return obstacles;
}

/** A run that lacks tasks would gain by it if other scores are worse than 0. */
export function scoreObstacles(cells: readonly CellRuns[]): Obstacle[] {
  const episodes = cells.flatMap(({ runs }) => runs.flatMap((run) => run.episodes ?? []));
  const zeroIsWorst = !episodes.filter(hasScore).some(isWorseThanZero);
  return zeroIsWorst || episodes.every(hasScore) ? [] : [FLATTERING_ZEROS];
}

function isWorseThanZero({ score, lowerIsBetter }: Episode): boolean {
  return lowerIsBetter ? score > 0 : score < 0;
}

/** Several obstacles as one, so that following its remedy removes them all. */
export function asOneObstacle(obstacles: readonly Obstacle[]): Obstacle | undefined {
  if (obstacles.length === 0) return undefined;
  return {
    because: obstacles.map(({ because }) => because).join(" "),
    remedy: obstacles.map(({ remedy }) => remedy).join(" "),
  };
}
