// The limits that invert the sign-flip test: order statistics of the means of subsets (Hartigan, 1969).
import type { Cluster } from "./bootstrap.js";
import { TAIL, type Interval } from "./conventions.js";
import type { Random } from "./random.js";

export interface SubsetMeans {
  /** Sum over size for each subset that isn't empty, in ascending order. */
  ascending: Float64Array;
  /** The denominator of the test's p. It also counts empty subsets, which tie with the data. */
  arrangements: number;
}

const CLUSTERS_PER_TABLE = 8;

/**
 * Takes every subset of the clusters if they number no more than `resamples`, and otherwise draws
 * that many, with each cluster in by chance one half. The order of the clusters doesn't matter.
 */
export function subsetMeans(
  clusters: readonly Cluster[],
  resamples: number,
  random: Random,
): SubsetMeans {
  const sorted = clusters.toSorted((a, b) => a.sum - b.sum || a.size - b.size);
  const enumerated = 2 ** sorted.length <= resamples;
  const { sums, sizes } = enumerated ? allSubsets(sorted) : drawSubsets(sorted, resamples, random);
  const means = sums.map((sum, subset) => sum / sizes[subset]!);
  return {
    ascending: means.filter((_, subset) => sizes[subset]! > 0).sort(),
    arrangements: enumerated ? sums.length : resamples + 1,
  };
}

/**
 * The values beyond which each one-sided test has a p of at most `tail`. Undefined where the clusters
 * are too few for so small a p.
 */
export function subsetLimits(
  { ascending, arrangements }: SubsetMeans,
  tail: number,
): Interval | undefined {
  const mostInTail = Math.floor(tail * arrangements + 1e-9);
  if (mostInTail < 1) return undefined;
  const ties = arrangements - ascending.length;
  const beyond = Math.max(0, mostInTail - ties);
  return [ascending[beyond]!, ascending.at(-1 - beyond)!];
}

/** The p of 1 in 2⁶ is the first below 2.5%. */
export const FEWEST_FOR_INTERVAL = 6;

/**
 * The 95% interval for the mean over units, which holds each value that the two-sided sign-flip test
 * of the clusters accepts.
 *
 * @example signFlipInterval([1, 2, 3, 4, 5, 9].map((sum) => ({ sum, size: 1 })), 100, random) // [1, 9]
 */
export function signFlipInterval(
  clusters: readonly Cluster[],
  resamples: number,
  random: Random,
): Interval | undefined {
  return subsetLimits(subsetMeans(clusters, resamples, random), TAIL);
}

interface Subsets {
  sums: Float64Array;
  sizes: Float64Array;
}

/** Indexed by the bits that say which clusters are in. */
function allSubsets(clusters: readonly Cluster[]): Subsets {
  const sums = new Float64Array(2 ** clusters.length);
  const sizes = new Float64Array(sums.length);
  for (const [bit, { sum, size }] of clusters.entries()) {
    const half = 2 ** bit;
    for (let subset = 0; subset < half; subset++) {
      sums[subset + half] = sums[subset]! + sum;
      sizes[subset + half] = sizes[subset]! + size;
    }
  }
  return { sums, sizes };
}

/** Each byte of a random word picks among eight clusters at once, through a table of their subsets. */
function drawSubsets(clusters: readonly Cluster[], resamples: number, random: Random): Subsets {
  const sums = new Float64Array(resamples);
  const sizes = new Float64Array(resamples);
  const words = new Uint32Array(resamples);
  for (let start = 0; start < clusters.length; start += CLUSTERS_PER_TABLE) {
    const shift = start % 32;
    if (shift === 0) random.fill(words);
    const table = allSubsets(clusters.slice(start, start + CLUSTERS_PER_TABLE));
    const mask = table.sums.length - 1;
    for (let draw = 0; draw < resamples; draw++) {
      const subset = (words[draw]! >>> shift) & mask;
      sums[draw]! += table.sums[subset]!;
      sizes[draw]! += table.sizes[subset]!;
    }
  }
  return { sums, sizes };
}
