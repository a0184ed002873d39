import type { Cluster } from "./bootstrap.js";
import { TAIL, type Interval } from "./conventions.js";
import { betaQuantile, sum } from "./libraries.js";

/**
 * A 95% interval for a rate whose trials come in clusters, however alike those of a cluster are.
 * Each end allows for one unseen cluster that is all passes or all failures, as Gaffke's (2005)
 * bound does, and comes from the beta distribution with that bound's mean and variance. With one
 * trial a cluster it is Clopper and Pearson's.
 *
 * @example clusteredRateInterval([{ sum: 3, size: 3 }, { sum: 0, size: 3 }]) // [0.013, 0.987]
 */
export function clusteredRateInterval(clusters: readonly Cluster[]): Interval {
  // Sorted clusters give the same sums whatever order they came in.
  const passes = clusters.toSorted((a, b) => a.sum - b.sum || a.size - b.size);
  const failures = passes.map(({ sum: passed, size }) => ({ sum: size - passed, size }));
  return [lowerLimit(passes), 1 - lowerLimit(failures)];
}

function lowerLimit(seen: readonly Cluster[]): number {
  const passed = sum(seen.map((cluster) => cluster.sum));
  if (passed <= 0) return 0;
  const sizes = seen.map(({ size }) => size);
  // The unseen cluster is as large as the one that a trial typically lies in.
  const unseen = { sum: 0, size: sum(sizes.map((size) => size ** 2)) / sum(sizes) };
  const clusters = [...seen, unseen];
  const trials = sum(sizes) + unseen.size;
  const rate = passed / trials;
  const squares = clusters.map((cluster) => ((cluster.sum - rate * cluster.size) / trials) ** 2);
  const variance = (sum(squares) * clusters.length) / (clusters.length + 1);
  const weight = (rate * (1 - rate)) / variance - 1;
  return betaQuantile(TAIL, rate * weight, (1 - rate) * weight);
}
