// The difference between two groups of runs that were all scored on one sample of tasks.
import { ONE_SIDED_TAIL, tieTolerance } from "../../stats/conventions.js";
import { crossedVariance, reachAt, type VariancePart } from "../../stats/crossed-difference.js";
import { mean, sampleSkewness, sampleVariance, sum } from "../../stats/libraries.js";
import { meanOf, welch, type TEstimate } from "../../stats/t-test.js";
import { limitsAt, skewShare } from "../loops/method-difference.js";
import { allowedLimits, leanOf, type Lean } from "../shared/skew-allowance.js";

export interface RunTest {
  /** Welch's, or the paired t. It takes the tasks as fixed. */
  overRuns: TEstimate;
  /** Its variance, and what the choice of tasks adds. No number of runs averages the second away. */
  parts: VariancePart[];
  lean: Lean;
  /** The variance of one run of each side, or of one pair's difference. */
  runVariances: number[];
  /** Of the side that has fewer. */
  runs: number;
}

/** A row for each run, and a column for each task. */
type Grid = number[][];

/** The mean of `b` minus that of `a`. Undefined if the runs' means don't vary. */
export function testRuns(a: Grid, b: Grid, paired: boolean): RunTest | undefined {
  const first = a.map(mean);
  const second = b.map(mean);
  const differences = paired ? second.map((value, pair) => value - first[pair]!) : undefined;
  const overRuns = differences ? meanOf(differences) : welch(second, first);
  const largest = Math.max(...[...first, ...second].map(Math.abs));
  if (!overRuns || overRuns.standardError <= tieTolerance(largest)) return undefined;

  const parts = [{ variance: overRuns.standardError ** 2, df: overRuns.df }];
  if (a[0]!.length > 1) parts.push(paired ? partOfPairedTasks(a, b) : partOfTasks(a, b));
  const skewness = differences
    ? skewOfMean(differences)
    : skewShare(second, overRuns) - skewShare(first, overRuns);
  const runs = Math.min(a.length, b.length);
  const runVariances = (differences ? [differences] : [first, second]).map(sampleVariance);
  return { overRuns, parts, lean: leanOf(skewness, 2 * runs), runVariances, runs };
}

/** The test that this many runs a side would give, with the same difference and the same spread. */
export function withRuns(test: RunTest, runs: number): RunTest {
  const { runVariances } = test;
  const variance = sum(runVariances) / runs;
  const df = ((runs - 1) * sum(runVariances) ** 2) / sum(runVariances.map((one) => one ** 2));
  return {
    overRuns: { estimate: test.overRuns.estimate, standardError: Math.sqrt(variance), df },
    parts: [{ variance, df }, ...test.parts.slice(1)],
    lean: leanOf(test.lean.seen * Math.sqrt(test.runs / runs), 2 * runs),
    runVariances,
    runs,
  };
}

/**
 * The higher of two: that over runs and tasks, and that over runs alone with an allowance for skew.
 * A rare jump could hide in B's runs alone, so only one side's runs count against hidden skew.
 */
export function upperBoundOf({ overRuns, parts, lean, runs }: RunTest): number {
  const [, skewed] = allowedLimits((level) => limitsAt(overRuns, level), leanOf(lean.seen, runs));
  return Math.max(skewed!, overRuns.estimate + reachAt(ONE_SIDED_TAIL, parts));
}

function partOfTasks(a: Grid, b: Grid): VariancePart {
  const cellsOf = (grid: Grid): { sum: number; size: number }[][] =>
    grid.map((run) => run.map((value) => ({ sum: value, size: 1 })));
  return crossedVariance(cellsOf(a), cellsOf(b)).at(-1)!;
}

/** The pairs' differences are one group of runs, against a group that scores nothing. */
function partOfPairedTasks(a: Grid, b: Grid): VariancePart {
  const differences = b.map((run, pair) => run.map((value, task) => value - a[pair]![task]!));
  const zeros = a.map((run) => run.map(() => 0));
  return partOfTasks(zeros, differences);
}

function skewOfMean(values: number[]): number {
  return values.length > 2 ? sampleSkewness(values) / Math.sqrt(values.length) : 0;
}
