// A system against its baseline, on these tasks and on tasks of their kind.
import type { Scope } from "../../engine/scope.js";
import { groupBy, sumBy } from "../../model/collections.js";
import type { Cluster } from "../../stats/bootstrap.js";
import type { Interval } from "../../stats/conventions.js";
import { banerjeeInterval, crossedVariance } from "../../stats/crossed-difference.js";
import { randomStream } from "../../stats/random.js";
import { bootstrapRunsAndClusters } from "../../stats/two-way-bootstrap.js";
import { usesBootstrap } from "../shared/bootstrap-intervals.js";
import { varies } from "./cell-summary.js";
import { differenceOf, groundsOf, widened, type Difference } from "./run-differences.js";
import { scoreOrZero, type BaselinePair, type StreamRun } from "./stream-cells.js";
import { pairObstacles, scoreObstacles } from "./stream-obstacles.js";
import type { Pending } from "./test-family.js";

export interface BaselineComparison extends Difference {
  baseline: string;
  /** It differs from `order` where the baseline was not run in that. */
  baselineOrder: string;
  /**
   * Bootstrap over both runs and tasks, or whole templates. It is widened to hold the interval over
   * runs and, unless the plan asks for a bootstrap, a t interval over both. Absent for totals.
   */
  interval?: Interval;
}

/** With fewer tasks or templates, the bootstrap over them may be too narrow. */
const ENOUGH_CLUSTERS = 20;

export function compareWithBaseline(
  pair: BaselinePair,
  statelessBaseline: boolean,
  scope: Scope,
): Pending<BaselineComparison> {
  const { cell, baselineCell } = pair;
  const difference = differenceOf(cell, baselineCell, scope);
  const result = {
    ...difference,
    baseline: baselineCell.system,
    baselineOrder: baselineCell.order,
    interval: intervalWithTasks(pair, difference, scope),
  };
  const obstacles = [
    ...pairObstacles(pair, statelessBaseline),
    ...scoreObstacles([cell, baselineCell]),
  ];
  return { result, grounds: groundsOf(difference, obstacles) };
}

/** It needs episodes, two runs a side, and two tasks or templates. */
function intervalWithTasks(
  { cell, baselineCell }: BaselinePair,
  { difference, welchInterval, cautiousInterval }: Difference,
  scope: Scope,
): Interval | undefined {
  const runs = [...cell.runs, ...baselineCell.runs];
  if (Math.min(cell.runs.length, baselineCell.runs.length) < 2) return undefined;
  if (runs.some(({ episodes }) => !episodes)) return undefined;
  const clusters = taskClustersOf(runs);
  if (clusters.length < 2) return undefined;

  const system = cell.runs.map((run) => pointsByCluster(run, clusters));
  const baseline = baselineCell.runs.map((run) => pointsByCluster(run, clusters));
  const resampled = resampleRunsAndTasks(system, baseline, scope);
  // Resampling a few runs or templates understates their noise.
  const overBoth = usesBootstrap(scope)
    ? undefined
    : banerjeeInterval(difference, crossedVariance(system, baseline));
  const interval = widened(resampled, cautiousInterval ?? welchInterval, overBoth);
  // An interval with no width would read as certainty.
  const { points } = runs[0]!;
  return varies([points + interval[0], points + interval[1]]) ? interval : undefined;
}

function pointsByCluster(
  { episodes, direction }: StreamRun,
  clusters: readonly number[][],
): Cluster[] {
  return clusters.map((tasks) => ({
    sum: direction * 100 * sumBy(tasks, (task) => scoreOrZero(episodes![task])),
    size: tasks.length,
  }));
}

function resampleRunsAndTasks(system: Cluster[][], baseline: Cluster[][], scope: Scope): Interval {
  const { options, warn } = scope;
  const sizes = system[0]!.map(({ size }) => size);
  if (usesBootstrap(scope) && sizes.length < ENOUGH_CLUSTERS) {
    warn(
      "few-units",
      `A bootstrap interval over runs and tasks rests on fewer than ${ENOUGH_CLUSTERS} tasks or ` +
        "templates, and may be too narrow. The default interval, without --bootstrap, allows for that.",
    );
  }
  const sumsOf = (run: Cluster[]): number[] => run.map(({ sum }) => sum);
  return bootstrapRunsAndClusters(
    system.map(sumsOf),
    baseline.map(sumsOf),
    sizes,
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
