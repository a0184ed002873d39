// How scores move along the stream, position by position.
import { groupBy } from "../../model/collections.js";
import type { StatisticalOptions } from "../../model/options.js";
import { mean } from "../../stats/libraries.js";
import { isSignificant } from "../../stats/power.js";
import { randomStream } from "../../stats/random.js";
import { trendTest } from "../../stats/trend.js";
import { runningSums } from "../shared/running-sums.js";
import type { Obstacle } from "../shared/verdict.js";
import {
  isBaseline,
  keyOf,
  scoreOrZero,
  sequenceOf,
  type CellKey,
  type CellRuns,
} from "./stream-cells.js";
import { scoreObstacles, asOneObstacle } from "./stream-obstacles.js";
import type { Judged, Pending } from "./test-family.js";

export interface LearningCurve extends CellKey {
  runs: number;
  isBaseline: boolean;
  /** The mean of the first k tasks, at index k − 1, in points. */
  cumulative: number[];
}

/** Whether tasks get easier or harder along the stream, for a system that learns nothing. */
export interface Curriculum extends CellKey, Judged {
  window: number;
  /** The mean of the last `window` tasks, from that position on, in points. */
  trailing: number[];
  /** Templates where given, and otherwise tasks. */
  units: number;
  byTemplate: boolean;
  /** The fitted change from the first position to the last, in points, signed so that positive is better. This and the test are absent with fewer than three units. */
  trend?: number;
  p?: number;
  monteCarloError?: number;
  enumerated?: boolean;
  /** By `p` alone, unadjusted, and so no verdict. Absent with one run. */
  significant?: boolean;
}

type Trend = Pick<Curriculum, "trend" | "p" | "monteCarloError" | "enumerated" | "significant">;

/** A cell's mean score and its template at each position. */
interface ByPosition {
  runs: number;
  direction: 1 | -1;
  points: number[];
  templates: (string | undefined)[];
  /** Whether the runs have different templates at some position. */
  isMixed: boolean;
}

const SINGLE_STREAM: Obstacle = {
  because: "In one run, a trend in the tasks can't be told from a drift in that run.",
  remedy: "Give the baseline at least two runs of every task, in that order.",
};

const MIXED_SEQUENCES: Obstacle = {
  because: "The runs of one order met their tasks in different sequences.",
  remedy: "Give each sequence its own name in the order column.",
};

const NO_TEMPLATES: Obstacle = {
  because: "Neighbouring tasks may be variants of one template, which would pass for a trend.",
  remedy: "Give a template column; a task that is like no other has a template of its own.",
};

const FEW_TEMPLATES: Obstacle = {
  because: "A trend needs three templates or tasks that lie at different places in the stream.",
  remedy: "Give a stream with more of them.",
};

export function learningCurveOf(cell: CellRuns): LearningCurve | undefined {
  const stream = byPosition(cell);
  if (!stream) return undefined;
  return {
    ...keyOf(cell),
    runs: stream.runs,
    isBaseline: isBaseline(cell),
    cumulative: runningSums(stream.points).map((sum, position) => sum / (position + 1)),
  };
}

export function curriculumOf(
  cell: CellRuns,
  widestWindow: number,
  options: StatisticalOptions,
): Pending<Curriculum> | undefined {
  const stream = byPosition(cell);
  if (!stream) return undefined;
  const { points, templates } = stream;
  // A window as long as the stream would leave no curve.
  const window = points.length > widestWindow ? widestWindow : Math.ceil(points.length / 3);
  const units = [...groupBy(points.keys(), (position) => templates[position] ?? position).values()];
  const result = {
    ...keyOf(cell),
    window,
    units: units.length,
    byTemplate: templates.some((template) => template !== undefined),
    trailing: trailingMeans(points, window),
    ...trendOf(stream, units, options),
  };
  const obstacle = asOneObstacle([...trendObstacles(result, stream), ...scoreObstacles([cell])]);
  return { result, grounds: obstacle ?? { p: result.p!, answer: "yes" } };
}

function trendObstacles({ byTemplate, p }: Curriculum, { runs, isMixed }: ByPosition): Obstacle[] {
  const obstacles: Obstacle[] = [];
  if (runs < 2) obstacles.push(SINGLE_STREAM);
  if (isMixed) obstacles.push(MIXED_SEQUENCES);
  else if (!byTemplate) obstacles.push(NO_TEMPLATES);
  if (p === undefined) obstacles.push(FEW_TEMPLATES);
  return obstacles;
}

/** Only the runs that have every task count, since a gap would shift the later positions. */
function byPosition({ runs }: CellRuns): ByPosition | undefined {
  const sequences = runs
    .map(sequenceOf)
    .filter((sequence, run) => sequence.length === runs[run]!.tasks);
  const [first] = sequences;
  if (!first) return undefined;
  const agreed = first.map(({ template }, position) =>
    sequences.every((sequence) => sequence[position]!.template === template),
  );
  return {
    runs: sequences.length,
    direction: runs[0]!.direction,
    points: first.map(
      (_, position) => 100 * mean(sequences.map((sequence) => scoreOrZero(sequence[position]))),
    ),
    // Where runs differ in their sequence, a position has no one template.
    templates: first.map(({ template }, position) => (agreed[position] ? template : undefined)),
    isMixed: agreed.includes(false),
  };
}

function trailingMeans(points: readonly number[], window: number): number[] {
  const sums = runningSums(points);
  return sums.slice(window - 1).map((sum, start) => (sum - (sums[start - 1] ?? 0)) / window);
}

/** `units` holds the positions of each template or task. The test moves whole units. */
function trendOf(
  { runs, direction, points }: ByPosition,
  units: readonly number[][],
  { resamples, seed, alpha }: StatisticalOptions,
): Trend | undefined {
  const meanPositions = units.map((positions) => mean(positions));
  if (units.length < 3 || new Set(meanPositions).size < 2) return undefined;
  const meanPoints = units.map((positions) => mean(positions.map((position) => points[position]!)));
  // A small template's mean is noisier than a large one's, so only those of one size change places.
  const sizes = units.map((positions) => positions.length);
  const random = randomStream(seed, "streams.trend");
  const test = trendTest(meanPositions, meanPoints, resamples, random, sizes);
  return {
    trend: direction * test.slope * (points.length - 1),
    p: test.p,
    monteCarloError: test.monteCarloError,
    enumerated: test.enumerated,
    significant: runs > 1 ? isSignificant(test.p, alpha) : undefined,
  };
}
