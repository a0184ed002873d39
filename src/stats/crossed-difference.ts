import type { Cluster } from "./bootstrap.js";
import { TAIL, type Interval } from "./conventions.js";
import { sum, tQuantile } from "./libraries.js";
import { solveIncreasing } from "./roots.js";

/** One of the independent parts of an estimate's variance, and its degrees of freedom. */
export interface VariancePart {
  variance: number;
  df: number;
}

/** For each run, what each cluster adds to the two sides of a ratio. */
export type RunsByCluster = readonly (readonly Cluster[])[];

/** The quantiles of t lose their digits in tails smaller than this. */
const SMALLEST_TAIL = 1e-10;

/**
 * The variance of the difference of two ratios, where both the runs and the clusters are samples.
 * The sides share their clusters, and each has its own runs: at least two of both. The parts are
 * each side's runs, and what the clusters add to those. Their sum is max(Vr + Vc − V0, Vr, Vc),
 * with V0 the noise that the variances over runs and over clusters both hold.
 */
export function crossedVariance(a: RunsByCluster, b: RunsByCluster): VariancePart[] {
  const errorsOfA = errorsOf(a);
  const errorsOfB = errorsOf(b);
  const overRuns = [errorsOfA, errorsOfB].map((errors) => varianceOfTotal(errors.map(sum)));
  const totalsOfB = clusterTotals(errorsOfB);
  const overClusters = varianceOfTotal(
    clusterTotals(errorsOfA).map((total, cluster) => total - totalsOfB[cluster]!),
  );
  const noise = noiseOf(errorsOfA) + noiseOf(errorsOfB);
  const countedTwice = Math.min(noise, sum(overRuns.map(({ variance }) => variance)));
  const added = Math.max(0, overClusters.variance - countedTwice);
  return [...overRuns, { variance: added, df: overClusters.df }];
}

/**
 * Banerjee's (1961) 95% interval, in which each part has the t of its own degrees of freedom. For
 * normal values it covers at least 95%, however the true variances compare.
 *
 * @example banerjeeInterval(0, [{ variance: 1, df: 2 }]) // [-4.303, 4.303]
 */
export function banerjeeInterval(estimate: number, parts: readonly VariancePart[]): Interval {
  const reach = reachAt(TAIL, parts);
  return [estimate - reach, estimate + reach];
}

/** The two-sided p at whose level that interval ends at 0. Some part must be above 0. */
export function banerjeeP(estimate: number, parts: readonly VariancePart[]): number {
  const size = Math.abs(estimate);
  if (size === 0) return 1;
  if (size >= reachAt(SMALLEST_TAIL, parts)) return 2 * SMALLEST_TAIL;
  const tailAt = (logTail: number): number =>
    Math.min(0.5, Math.max(SMALLEST_TAIL, Math.exp(logTail)));
  const excess = (logTail: number): number => 1 - reachAt(tailAt(logTail), parts) / size;
  return 2 * tailAt(solveIncreasing(excess, Math.log(TAIL)));
}

/** How far that interval reaches on one side, if it leaves `tail` beyond. */
export function reachAt(tail: number, parts: readonly VariancePart[]): number {
  return Math.sqrt(sum(parts.map(({ variance, df }) => variance * tQuantile(tail, df) ** 2)));
}

/** What each run and cluster adds to the error of the ratio, to first order. They sum to 0. */
function errorsOf(runs: RunsByCluster): number[][] {
  const cells = runs.flat();
  const size = sum(cells.map((cell) => cell.size));
  const ratio = sum(cells.map((cell) => cell.sum)) / size;
  return runs.map((run) => run.map((cell) => (cell.sum - ratio * cell.size) / size));
}

function clusterTotals(errors: readonly number[][]): number[] {
  return errors[0]!.map((_, cluster) => sum(errors.map((run) => run[cluster]!)));
}

function varianceOfTotal(errors: readonly number[]): VariancePart {
  const df = errors.length - 1;
  return { variance: (errors.length / df) * sum(errors.map((error) => error ** 2)), df };
}

/** The variance from what neither a run's mean nor a cluster's explains. */
function noiseOf(errors: readonly number[][]): number {
  const runs = errors.length;
  const clusterMeans = clusterTotals(errors).map((total) => total / runs);
  const clusters = clusterMeans.length;
  const squares = errors.flatMap((run) => {
    const runMean = sum(run) / clusters;
    return run.map((error, cluster) => (error - runMean - clusterMeans[cluster]!) ** 2);
  });
  return (sum(squares) * runs * clusters) / ((runs - 1) * (clusters - 1));
}
