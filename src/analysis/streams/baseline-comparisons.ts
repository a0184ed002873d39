import { groupBy, sumBy } from "../../model/collections.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import { allAmong } from "../../stats/pass-at-k.js";
import { isSignificant } from "../../stats/power.js";
import { randomStream } from "../../stats/random.js";
import { student, tInterval, twoSidedP, welch } from "../../stats/t-test.js";
import { bootstrapRunsAndClusters } from "../../stats/two-way-bootstrap.js";
import { absences, type Absent, type Scope } from "../../engine/quantity.js";
import { scoresOf, type Cell, type CellKey } from "./stream-cells.js";
import { ONE_RUN } from "./variance.js";

/** One cell's mean minus another's, in points, with runs as the units. */
export interface Difference extends CellKey {
  runs: [own: number, other: number];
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

export function differenceOf(own: Cell, other: Cell, alpha: number): Difference {
  const a = scoresOf(own);
  const b = scoresOf(other);
  const test = welch(a, b);
  const pooled = student(a, b);
  const p = test && twoSidedP(test);
  const reason =
    !test && (Math.min(a.length, b.length) < 2 ? ONE_RUN : "Neither side's runs vary.");
  return {
    system: own.system,
    order: own.order,
    group: own.group,
    runs: [a.length, b.length],
    difference: mean(a) - mean(b),
    ...(test && {
      welchInterval: tInterval(test),
      p,
      studentP: twoSidedP(pooled!),
      cautiousP: twoSidedP({ ...test, df: Math.min(a.length, b.length) - 1 }),
      significant: isSignificant(p!, alpha),
    }),
    smallestP: Math.min(1, 2 * allAmong(a.length, a.length + b.length, a.length)),
    ...absences({ p: reason, studentP: reason, welchInterval: reason }),
  };
}

export function compareWithBaseline(
  own: Cell,
  base: Cell,
  { options, warn }: Scope,
): BaselineComparison {
  const difference = {
    ...differenceOf(own, base, options.alpha),
    baseline: base.system,
    baselineOrder: base.order,
  };
  const runs = [...own.runs, ...base.runs];
  if (Math.min(...difference.runs) < 2 || runs.some(({ episodes }) => !episodes)) return difference;
  const templateOf = (task: number): string | number => {
    const episode = runs
      .map(({ episodes }) => episodes![task])
      .find((one) => one?.template !== undefined);
    return episode ? JSON.stringify([episode.group, episode.template]) : task;
  };
  const clusters = [...groupBy(runs[0]!.episodes!.keys(), templateOf).values()];
  const sumsOf = (cell: Cell): number[][] =>
    cell.runs.map(({ episodes }) =>
      clusters.map((tasks) => 100 * sumBy(tasks, (task) => episodes![task]?.score || 0)),
    );
  if (clusters.length < 2) return difference;
  if (clusters.length < 20)
    warn(
      "few-units",
      "A bootstrap interval over runs and tasks rests on fewer than 20 tasks or templates, and may be too narrow. Treat it as a rough guide.",
    );
  const resampled = bootstrapRunsAndClusters(
    sumsOf(own),
    sumsOf(base),
    clusters.map(({ length }) => length),
    options.resamples,
    randomStream(options.seed, "streams.interval"),
  );
  const interval = widened(resampled, difference.welchInterval);
  // No width would read as certainty.
  return interval[1] - interval[0] > 1e-9 ? { ...difference, interval } : difference;
}

/** Resampling a few runs understates their noise, so a bootstrap interval is stretched to hold Welch's. */
export function widened([low, high]: Interval, overRuns: Interval | undefined): Interval {
  return overRuns ? [Math.min(low, overRuns[0]), Math.max(high, overRuns[1])] : [low, high];
}
