import { TAIL, tieTolerance, type Interval } from "./conventions.js";
import { mean, normalCdf, normalQuantile, quantiles, sum } from "./libraries.js";
import { PER_WORD, type Random } from "./random.js";

export type BootstrapMethod = "percentile" | "bca";

export interface BootstrapInterval {
  interval: Interval;
  /** The method used: percentile where BCa was asked for but isn't defined. */
  method: BootstrapMethod;
  /** Every resample was equal, so the interval has no width. */
  constant: boolean;
}

/**
 * Up to this many values, one random word picks four of them: two from a table of all pairs, and
 * two more by its remaining bits. Beyond it, the n⁴ ways to pick would outrun the word's 32 bits.
 */
const FOUR_PER_WORD_LIMIT = 160;
const TWO_PER_WORD_LIMIT = FOUR_PER_WORD_LIMIT ** 2;

/**
 * A 95% bootstrap interval for a mean (Efron and Tibshirani, 1993, chapters 13 and 14). The values
 * are sorted first, so their order doesn't matter.
 *
 * @example bootstrapMean([1, 2, 6], "percentile", 10_000, randomStream(1, "example"))
 */
export function bootstrapMean(
  values: readonly number[],
  method: BootstrapMethod,
  resamples: number,
  random: Random,
): BootstrapInterval {
  if (values.length === 0) throw new RangeError("The bootstrap needs at least one value.");
  const sorted = values.toSorted((a, b) => a - b);
  const n = sorted.length;
  const estimate = mean(sorted);
  return intervalOf(
    sorted,
    estimate,
    method,
    () => sorted.map((value) => value - estimate),
    () => divide(resampledSums(Float64Array.from(sorted), resamples, random), n),
  );
}

/** The sum of a cluster's values, and how many they are. */
export interface Cluster {
  sum: number;
  size: number;
}

/** The same for the mean of all values, when whole clusters of them are resampled. */
export function bootstrapClusters(
  clusters: readonly Cluster[],
  method: BootstrapMethod,
  resamples: number,
  random: Random,
): BootstrapInterval {
  const sorted = clusters.toSorted((a, b) => a.sum / a.size - b.sum / b.size || a.size - b.size);
  const sums = Float64Array.from(sorted, (cluster) => cluster.sum);
  const sizes = Float64Array.from(sorted, (cluster) => cluster.size);
  const total = sum([...sums]);
  const size = sum([...sizes]);
  const influences = (): number[] => {
    const without = sorted.map((cluster) => (total - cluster.sum) / (size - cluster.size));
    const centre = mean(without);
    return without.map((value) => centre - value);
  };
  const resample = (): Float64Array => {
    const totals = new Float64Array(resamples);
    const counts = new Float64Array(resamples);
    const words = new Uint32Array(resamples);
    for (let draw = 0; draw < sorted.length; draw++) {
      addDraws(totals, sums, random.fill(words));
      addDraws(counts, sizes, words);
    }
    return totals.map((value, b) => value / counts[b]!);
  };
  return intervalOf(
    sorted.map((c) => c.sum / c.size),
    total / size,
    method,
    influences,
    resample,
  );
}

/** `influences` are the jackknife's, up to a positive factor. */
function intervalOf(
  ascending: number[],
  estimate: number,
  method: BootstrapMethod,
  influences: () => number[],
  resample: () => Float64Array,
): BootstrapInterval {
  const least = ascending[0]!;
  const greatest = ascending.at(-1)!;
  const tolerance = tieTolerance(mean(ascending.map(Math.abs)));
  if (greatest - least <= tolerance) return { interval: [least, greatest], method, constant: true };

  const means = resample();
  const adjusted =
    method === "bca" ? bcaLevels(estimate, influences(), means, tolerance) : undefined;
  const interval = quantiles(means, adjusted ?? [TAIL, 1 - TAIL]);
  return { interval, method: adjusted ? "bca" : "percentile", constant: false };
}

function divide(values: Float64Array, by: number): Float64Array {
  for (let b = 0; b < values.length; b++) values[b]! /= by;
  return values;
}

function resampledSums(values: Float64Array, resamples: number, random: Random): Float64Array {
  const n = values.length;
  const totals = new Float64Array(resamples);
  const words = new Uint32Array(resamples);
  let left = n;
  if (n <= FOUR_PER_WORD_LIMIT) {
    const pairs = pairSums(values);
    for (; left >= 4; left -= 4) addTwoDraws(totals, pairs, random.fill(words));
    for (; left >= 2; left -= 2) addDraws(totals, pairs, random.fill(words));
  } else if (n <= TWO_PER_WORD_LIMIT) {
    for (; left >= 2; left -= 2) addTwoDraws(totals, values, random.fill(words));
  }
  for (; left > 0; left--) addDraws(totals, values, random.fill(words));
  return totals;
}

function pairSums(values: Float64Array): Float64Array {
  const n = values.length;
  const sums = new Float64Array(n * n);
  for (let i = 0; i < n; i++) for (let j = 0; j < n; j++) sums[i * n + j] = values[i]! + values[j]!;
  return sums;
}

function addDraws(totals: Float64Array, table: Float64Array, words: Uint32Array): void {
  for (let b = 0; b < totals.length; b++) {
    totals[b]! += table[(words[b]! * PER_WORD * table.length) | 0]!;
  }
}

function addTwoDraws(totals: Float64Array, table: Float64Array, words: Uint32Array): void {
  const n = table.length;
  for (let b = 0; b < totals.length; b++) {
    // The word times n is the first index above its 32 bits, and the next uniform number within them.
    const word = words[b]!;
    const rest = Math.imul(word, n) >>> 0;
    totals[b]! += table[(word * n * PER_WORD) | 0]! + table[(rest * n * PER_WORD) | 0]!;
  }
}

/** The levels that correct for bias and skew. As in SciPy, a tie with the estimate counts half. */
function bcaLevels(
  estimate: number,
  influences: number[],
  means: Float64Array,
  tolerance: number,
): Interval | undefined {
  let below = 0;
  for (const value of means) {
    if (value < estimate - tolerance) below += 1;
    else if (value <= estimate + tolerance) below += 0.5;
  }
  if (below === 0 || below === means.length) return undefined;

  const bias = normalQuantile(below / means.length);
  const moment = (power: number): number => sum(influences.map((value) => value ** power));
  const acceleration = moment(3) / (6 * moment(2) ** 1.5);
  const level = (p: number): number => {
    const z = bias + normalQuantile(p);
    return normalCdf(bias + z / (1 - acceleration * z));
  };
  return [level(TAIL), level(1 - TAIL)];
}
