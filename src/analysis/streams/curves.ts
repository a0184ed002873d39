import { groupBy } from "../../model/collections.js";
import { mean } from "../../stats/libraries.js";
import { isSignificant } from "../../stats/power.js";
import { randomStream } from "../../stats/random.js";
import { trendTest } from "../../stats/trend.js";
import type { Scope } from "../../engine/quantity.js";
import { sequenceOf, type Cell, type CellKey } from "./stream-cells.js";

export interface LearningCurve extends CellKey {
  runs: number;
  isBaseline: boolean;
  /** The mean of the first k tasks, at index k − 1, in points. */
  cumulative: number[];
}

/** Whether tasks get easier or harder along the stream, for a system that learns nothing. */
export interface Curriculum extends CellKey {
  window: number;
  /** The mean of the last `window` tasks, from that position on, in points. */
  trailing: number[];
  /** Templates where given, and otherwise tasks. */
  units: number;
  byTemplate: boolean;
  /** The fitted change from the first position to the last, in points. This and the test are absent with fewer than three units. */
  trend?: number;
  p?: number;
  monteCarloError?: number;
  enumerated?: boolean;
  /** Absent with one run. */
  significant?: boolean;
}

/** Over the runs that have every task, since a gap would shift the later positions. Undefined if none has positions. */
function byPosition({
  runs,
}: Cell): { runs: number; points: number[]; templates: (string | undefined)[] } | undefined {
  const whole = runs.map(sequenceOf).filter((sequence, i) => sequence.length === runs[i]!.tasks);
  if (!whole[0]) return undefined;
  return {
    runs: whole.length,
    points: whole[0].map((_, k) => 100 * mean(whole.map((sequence) => sequence[k]!.score || 0))),
    // Where runs differ in their sequence, a position has no one template.
    templates: whole[0].map(({ template }, k) =>
      whole.every((sequence) => sequence[k]!.template === template) ? template : undefined,
    ),
  };
}

function runningSums(values: readonly number[]): number[] {
  let total = 0;
  return values.map((value) => (total += value));
}

export function learningCurveOf(cell: Cell): LearningCurve[] {
  const own = byPosition(cell);
  const { system, order, group } = cell;
  return own
    ? [
        {
          system,
          order,
          group,
          runs: own.runs,
          isBaseline: system === cell.baseline,
          cumulative: runningSums(own.points).map((sum, k) => sum / (k + 1)),
        },
      ]
    : [];
}

export function curriculumOf(cell: Cell, widest: number, { options }: Scope): Curriculum[] {
  const own = byPosition(cell);
  if (!own) return [];
  const { points, templates } = own;
  // A window as long as the stream would leave no curve.
  const window = points.length > widest ? widest : Math.ceil(points.length / 3);
  const sums = runningSums(points);
  const units = [...groupBy(points.keys(), (k) => templates[k] ?? k).values()];
  const xs = units.map((positions) => mean(positions));
  const ys = units.map((positions) => mean(positions.map((k) => points[k]!)));
  // A small template's mean is noisier than a large one's, so only those of one size change places.
  const sizes = units.map(({ length }) => length);
  const test =
    units.length > 2 && new Set(xs).size > 1
      ? trendTest(xs, ys, options.resamples, randomStream(options.seed, "streams.trend"), sizes)
      : undefined;
  return [
    {
      system: cell.system,
      order: cell.order,
      group: cell.group,
      window,
      units: units.length,
      byTemplate: templates.some((template) => template !== undefined),
      trailing: sums.slice(window - 1).map((sum, i) => (sum - (sums[i - 1] ?? 0)) / window),
      ...(test && {
        trend: test.slope * (points.length - 1),
        p: test.p,
        monteCarloError: test.monteCarloError,
        enumerated: test.enumerated,
        significant: own.runs > 1 ? isSignificant(test.p, options.alpha) : undefined,
      }),
    },
  ];
}
