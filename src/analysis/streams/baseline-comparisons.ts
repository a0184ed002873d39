// Differences between two cells: a system against its baseline, or an order against the default.
import { absences, type Absent } from "../../engine/absence.js";
import type { Scope } from "../../engine/scope.js";
import { groupBy, sumBy } from "../../model/collections.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import { allAmong } from "../../stats/pass-at-k.js";
import { isSignificant } from "../../stats/power.js";
import { randomStream } from "../../stats/random.js";
import { student, tInterval, twoSidedP, welch } from "../../stats/t-test.js";
import { bootstrapRunsAndClusters } from "../../stats/two-way-bootstrap.js";
import type { CellLayout } from "./cell-layout.js";
import {
  findCell,
  keyOf,
  scoreOrZero,
  scoresOf,
  type BaselinePair,
  type CellKey,
  type CellRuns,
  type StreamRun,
} from "./stream-cells.js";
import { ONE_RUN } from "./variance.js";

/** One cell's mean minus another's, in points, with runs as the units. */
export interface Difference extends CellKey {
  runs: [cell: number, other: number];
  difference: number;
  /** Welch's, as is the two-sided `p`. */
  welchInterval?: Interval;
  p?: number;
  studentP?: number;
  /** Welch's statistic on the smaller side's degrees of freedom (Hsu, 1938), which is never too small for normal scores. */
  cautiousP?: number;
  /** By `p`. Absent where there is no test. */
  significant?: boolean;
  /** The least two-sided p that permuting so few runs could give. */
  smallestP: number;
  absent?: Absent;
}

export interface BaselineComparison extends Difference {
  baseline: string;
  /** It differs from `order` where the baseline was not run in that. */
  baselineOrder: string;
  /** Bootstrap over both runs and tasks, or whole templates. Never narrower than Welch's. Absent for totals. */
  interval?: Interval;
}

export interface OrderEffect extends Difference {
  /** One of the two orders has a single run, so its effect can't be told from run noise. */
  confounded: boolean;
  /** Whether the baseline was run in this order too, which would show the order's effect without memory. */
  hasBaseline: boolean;
}

type TTests = Pick<Difference, "welchInterval" | "p" | "studentP" | "cautiousP" | "significant">;

/** With fewer tasks or templates, the bootstrap over them may be too narrow. */
const ENOUGH_CLUSTERS = 20;

export function compareWithBaseline(pair: BaselinePair, scope: Scope): BaselineComparison {
  const { cell, baselineCell } = pair;
  const comparison = {
    ...differenceOf(cell, baselineCell, scope.options.alpha),
    baseline: baselineCell.system,
    baselineOrder: baselineCell.order,
  };
  const resampled = resampleRunsAndTasks(pair, scope);
  if (!resampled) return comparison;
  const interval = widened(resampled, comparison.welchInterval);
  // An interval with no width would read as certainty.
  return interval[1] - interval[0] > 1e-9 ? { ...comparison, interval } : comparison;
}

/** Each cell against that of the same system and group in the default order. */
export function orderEffectsOf(
  cells: readonly CellRuns[],
  { allCells, defaultOrder }: CellLayout,
  alpha: number,
): OrderEffect[] {
  const effects: OrderEffect[] = [];
  for (const cell of cells) {
    if (cell.order === defaultOrder) continue;
    const defaultCell = findCell(allCells, cell.system, defaultOrder, cell.group);
    if (!defaultCell) continue;
    effects.push({
      ...differenceOf(cell, defaultCell, alpha),
      confounded: Math.min(cell.runs.length, defaultCell.runs.length) < 2,
      hasBaseline: findCell(allCells, cell.baseline, cell.order, cell.group) !== undefined,
    });
  }
  return effects;
}

/** Resampling a few runs understates their noise, so a bootstrap interval is stretched to hold Welch's. */
export function widened([low, high]: Interval, welchInterval: Interval | undefined): Interval {
  if (!welchInterval) return [low, high];
  return [Math.min(low, welchInterval[0]), Math.max(high, welchInterval[1])];
}

function differenceOf(cell: CellRuns, otherCell: CellRuns, alpha: number): Difference {
  const scores = scoresOf(cell);
  const otherScores = scoresOf(otherCell);
  const runs = scores.length;
  const otherRuns = otherScores.length;
  const tests = tTestsOf(scores, otherScores, alpha);
  const whyNoTest = Math.min(runs, otherRuns) < 2 ? ONE_RUN : "Neither side's runs vary.";
  const reason = !tests && whyNoTest;
  return {
    ...keyOf(cell),
    runs: [runs, otherRuns],
    difference: mean(scores) - mean(otherScores),
    ...tests,
    smallestP: Math.min(1, 2 * allAmong(runs, runs + otherRuns, runs)),
    ...absences({ p: reason, studentP: reason, welchInterval: reason }),
  };
}

function tTestsOf(scores: number[], otherScores: number[], alpha: number): TTests | undefined {
  const test = welch(scores, otherScores);
  if (!test) return undefined;
  const p = twoSidedP(test);
  return {
    welchInterval: tInterval(test),
    p,
    studentP: twoSidedP(student(scores, otherScores)!),
    cautiousP: twoSidedP({ ...test, df: Math.min(scores.length, otherScores.length) - 1 }),
    significant: isSignificant(p, alpha),
  };
}

/** It needs episodes, two runs a side, and two tasks or templates. */
function resampleRunsAndTasks(
  { cell, baselineCell }: BaselinePair,
  { options, warn }: Scope,
): Interval | undefined {
  const runs = [...cell.runs, ...baselineCell.runs];
  if (Math.min(cell.runs.length, baselineCell.runs.length) < 2) return undefined;
  if (runs.some(({ episodes }) => !episodes)) return undefined;
  const clusters = taskClustersOf(runs);
  if (clusters.length < 2) return undefined;
  if (clusters.length < ENOUGH_CLUSTERS) {
    warn(
      "few-units",
      `A bootstrap interval over runs and tasks rests on fewer than ${ENOUGH_CLUSTERS} tasks or ` +
        "templates, and may be too narrow. Treat it as a rough guide.",
    );
  }
  const clusterPointsOf = ({ episodes }: StreamRun): number[] =>
    clusters.map((tasks) => 100 * sumBy(tasks, (task) => scoreOrZero(episodes![task])));
  return bootstrapRunsAndClusters(
    cell.runs.map(clusterPointsOf),
    baselineCell.runs.map(clusterPointsOf),
    clusters.map((tasks) => tasks.length),
    options.resamples,
    randomStream(options.seed, "streams.interval"),
  );
}

/** The task indexes of each template. A task that no run gives a template is a cluster by itself. */
function taskClustersOf(runs: readonly StreamRun[]): number[][] {
  const clusterOf = (task: number): string | number => {
    const episodes = runs.map((run) => run.episodes![task]);
    const templated = episodes.find((episode) => episode?.template !== undefined);
    return templated ? JSON.stringify([templated.group, templated.template]) : task;
  };
  return [...groupBy(runs[0]!.episodes!.keys(), clusterOf).values()];
}
