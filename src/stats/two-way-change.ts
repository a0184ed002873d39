// The mean change from parents to children, with errors clustered both by child and by task.
import { tieTolerance } from "./conventions.js";

/** One child's changes from its parent. */
export interface TaskChanges {
  /** Agents of one name share one evaluation, and so its luck. */
  parent: string;
  child: string;
  /** Distinct indexes, at least one, each beside its change. */
  tasks: ArrayLike<number>;
  changes: ArrayLike<number>;
  /** Whether the same agent is known to get the same scores again. */
  repeatable?: boolean;
}

export interface TwoWayChange {
  children: number;
  /** The tasks that any child was compared on. */
  tasks: number;
  /** Of the children's means. */
  mean: number;
  /** It is 0 where every change is the same. */
  clusteredVariance: number;
  /** The least variance that the luck of the parents' evaluations leaves. */
  luckVariance: number;
  df: number;
  /** Of the mean's sampling distribution, from whichever clusters are plainly skewed; otherwise 0. */
  skewness: number;
}

/** By the rule of three, an evaluation that shows no fluke may well have three on average. */
const UNSEEN_FLUKES = 3;

/** With fewer clusters that hold any change, the variance rests on those alone. */
const FEW_CHANGED = 10;

interface ChildSummary extends Pick<TaskChanges, "parent" | "child"> {
  mean: number;
  /** The squared standard error of that mean. */
  variance: number;
  /** The part of it that unseen flukes of the parent could make. */
  luck: number;
  changed: boolean;
}

/** By task: the changes and the children, each weighted by 1 over the child's number of tasks. */
interface TaskTotals {
  changes: Float64Array;
  weights: Float64Array;
  changed: Uint8Array;
}

/** Sums over clusters of each one's part in the error of the mean. */
interface Parts {
  clusters: number;
  /** The clusters that hold any change. */
  changed: number;
  squares: number;
  cubes: number;
}

/**
 * Two-way clustering (Cameron, Gelbach and Miller, 2011), never below either one-way variance. One
 * child gets the paired variance over its tasks. It reads each change once or twice, and keeps none.
 *
 * @example twoWayChange([{ parent: "p", child: "a", tasks: [0, 1], changes: [1, 3] }], 2).mean // 2
 */
export function twoWayChange(rows: Iterable<TaskChanges>, taskCount: number): TwoWayChange {
  const totals: TaskTotals = {
    changes: new Float64Array(taskCount),
    weights: new Float64Array(taskCount),
    changed: new Uint8Array(taskCount),
  };
  const summaries: ChildSummary[] = [];
  for (const row of rows) {
    addToTotals(totals, row);
    summaries.push(summarize(row));
  }
  const children = summaries.length;
  const mean = totalOf(summaries, (child) => child.mean) / children;

  const childParts = childPartsOf(summaries, mean);
  const taskParts = taskPartsOf(totals, children, mean);
  const byChild = oneWayVariance(childParts);
  const byTask = oneWayVariance(taskParts);
  const byCell = totalOf(summaries, (child) => child.variance) / children ** 2;
  const variance = Math.max(byChild + byTask - byCell, byChild, byTask);
  const isRounding = Math.sqrt(variance) <= tieTolerance(Math.abs(mean));

  const childrenDf = children > 1 ? dfOf(childParts) : Infinity;
  return {
    children,
    tasks: taskParts.clusters,
    mean,
    clusteredVariance: isRounding ? 0 : variance,
    luckVariance: varianceFromLuck(summaries),
    df: Math.min(childrenDf, dfOf(taskParts)),
    skewness: evidentSkewness(childParts, variance) + evidentSkewness(taskParts, variance),
  };
}

function addToTotals(totals: TaskTotals, { tasks, changes }: TaskChanges): void {
  const weight = 1 / tasks.length;
  for (let index = 0; index < tasks.length; index++) {
    const task = tasks[index]!;
    totals.changes[task]! += weight * changes[index]!;
    totals.weights[task]! += weight;
    totals.changed[task]! |= Number(changes[index] !== 0);
  }
}

function summarize({ parent, child, changes, repeatable }: TaskChanges): ChildSummary {
  const size = changes.length;
  let sum = 0;
  let squares = 0;
  let fourthPowers = 0;
  for (let index = 0; index < size; index++) {
    const change = changes[index]!;
    sum += change;
    squares += change * change;
    fourthPowers += change * change * change * change;
  }
  const mean = sum / size;
  let deviations = 0;
  for (let index = 0; index < size; index++) deviations += (changes[index]! - mean) ** 2;

  // If every change is noise, half of the squares are the parent's. A pass/fail fluke has size 1.
  const flukeSquare = squares > 0 ? fourthPowers / squares : 0;
  const luck = repeatable ? 0 : Math.min(squares / 2, UNSEEN_FLUKES * flukeSquare) / size ** 2;
  const variance = size > 1 ? deviations / (size * (size - 1)) : 0;
  return { parent, child, mean, variance, luck, changed: squares > 0 };
}

function childPartsOf(summaries: readonly ChildSummary[], mean: number): Parts {
  const parts = { clusters: 0, changed: 0, squares: 0, cubes: 0 };
  for (const child of summaries) {
    addPart(parts, (child.mean - mean) / summaries.length, Number(child.changed));
  }
  return parts;
}

function taskPartsOf(
  { changes, weights, changed }: TaskTotals,
  children: number,
  mean: number,
): Parts {
  const parts = { clusters: 0, changed: 0, squares: 0, cubes: 0 };
  for (let task = 0; task < weights.length; task++) {
    if (weights[task] === 0) continue;
    addPart(parts, (changes[task]! - mean * weights[task]!) / children, changed[task]!);
  }
  return parts;
}

function addPart(parts: Parts, part: number, changed: number): void {
  parts.clusters++;
  parts.changed += changed;
  parts.squares += part * part;
  parts.cubes += part * part * part;
}

function oneWayVariance({ clusters, squares }: Parts): number {
  return clusters < 2 ? 0 : (clusters / (clusters - 1)) * squares;
}

function dfOf({ clusters, changed }: Parts): number {
  return changed < FEW_CHANGED ? Math.min(clusters - 1, changed) : clusters - 1;
}

/** The parts' share of the mean's skewness, if theirs is beyond two of its standard errors. */
function evidentSkewness({ clusters, squares, cubes }: Parts, variance: number): number {
  const sampleSkewness = (Math.sqrt(clusters) * cubes) / squares ** 1.5;
  return Math.abs(sampleSkewness) > 2 * Math.sqrt(6 / clusters) ? cubes / variance ** 1.5 : 0;
}

/**
 * A parent that happened to have no fluke looks the same as one whose children all break a little,
 * so the clusters can't show its luck. That luck counts once for each child, less once where the
 * parent is itself one of the children.
 */
function varianceFromLuck(summaries: readonly ChildSummary[]): number {
  const families = new Map<string, { size: number; luck: number }>();
  for (const { parent, luck } of summaries) {
    const family = families.get(parent) ?? { size: 0, luck: 0 };
    families.set(parent, { size: family.size + 1, luck: family.luck + luck });
  }
  const children = new Set(summaries.map(({ child }) => child));
  let variance = 0;
  for (const [parent, { size, luck }] of families) {
    const weight = (size - Number(children.has(parent))) / summaries.length;
    variance += (weight ** 2 * luck) / size;
  }
  return variance;
}

function totalOf(
  summaries: readonly ChildSummary[],
  valueOf: (child: ChildSummary) => number,
): number {
  return summaries.reduce((total, child) => total + valueOf(child), 0);
}
