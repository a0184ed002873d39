import type { Cluster } from "./bootstrap.js";
import type { Interval } from "./conventions.js";
import { sum } from "./libraries.js";
import { skewedMeanInterval } from "./skewed-mean.js";

/** The mean over all units of the clusters. */
export function meanOverUnits(clusters: readonly Cluster[]): number {
  return sum(clusters.map((cluster) => cluster.sum)) / sum(clusters.map(({ size }) => size));
}

/** How far each cluster's sum lies from what `centre` would give it. Rounding error counts as 0. */
export function clusterResiduals(clusters: readonly Cluster[], centre: number): number[] {
  return clusters.map((cluster) => {
    const expected = centre * cluster.size;
    const residual = cluster.sum - expected;
    return Math.abs(residual) <= 1e-11 * Math.abs(expected) ? 0 : residual;
  });
}

/**
 * The cluster-robust standard error of the mean over units (Liang and Zeger, 1986), as R's
 * `sandwich::vcovCL` gives it. Undefined unless two clusters differ in their means.
 *
 * @example clusteredStandardError([{ sum: 1, size: 1 }, { sum: 3, size: 1 }]) // 1
 */
export function clusteredStandardError(clusters: readonly Cluster[]): number | undefined {
  const residuals = clusterResiduals(clusters, meanOverUnits(clusters));
  const squares = sum(residuals.map((residual) => residual ** 2));
  if (clusters.length < 2 || squares === 0) return undefined;
  const units = sum(clusters.map(({ size }) => size));
  return Math.sqrt((clusters.length / (clusters.length - 1)) * squares) / units;
}

/**
 * `skewedMeanInterval` for units that lie in clusters. Each cluster counts by how far leaving it out
 * would move the mean (Tukey's jackknife), so clusters of one unit give that interval itself.
 */
export function clusteredMeanInterval(clusters: readonly Cluster[]): Interval | undefined {
  if (clusters.length < 2) return undefined;
  const centre = meanOverUnits(clusters);
  const units = sum(clusters.map(({ size }) => size));
  const influences = clusterResiduals(clusters, centre).map(
    (residual, index) => ((clusters.length - 1) * residual) / (units - clusters[index]!.size),
  );
  const interval = skewedMeanInterval(influences);
  const shift = centre - sum(influences) / clusters.length;
  return interval && [interval[0] + shift, interval[1] + shift];
}

/**
 * How many clusters of equal size would be as informative (Kish, 1965).
 *
 * @example effectiveClusters([{ sum: 0, size: 1 }, { sum: 0, size: 3 }]) // 1.6
 */
export function effectiveClusters(clusters: readonly Cluster[]): number {
  const sizes = clusters.map(({ size }) => size);
  return sum(sizes) ** 2 / sum(sizes.map((size) => size ** 2));
}
