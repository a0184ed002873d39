import { logMoment, maxOf, tilted, tiltedMean, type Discrete } from "./discrete.js";
import { solveIncreasing } from "./roots.js";

/** Probabilities this far below 1 are trimmed from the ends as the sum grows. */
const NEGLIGIBLE = 1e-100;

/** The least and the greatest value that a sum of these counts can take. */
export function rangeOfSum(terms: readonly Discrete[]): [number, number] {
  let min = 0;
  let max = 0;
  for (const term of terms) {
    min += term.min;
    max += maxOf(term);
  }
  return [min, max];
}

/** The log θ at which the tilted sum has this mean. */
export function tiltForMean(terms: readonly Discrete[], mean: number): number {
  const [min, max] = rangeOfSum(terms);
  if (mean <= min) return -Infinity;
  if (mean >= max) return Infinity;
  return solveIncreasing((logTheta) => tiltedMean(terms, logTheta) - mean);
}

/**
 * The exact distribution of a sum of independent counts, on the values around `centre`. The terms
 * are tilted until their sum is centred there, convolved, and tilted back in logs, so the result
 * keeps its digits however far into a tail `centre` lies.
 *
 * @example sumAround([bernoulli(0.5), bernoulli(0.5)], 1) // the logs of ¼, ½, ¼
 */
export function sumAround(terms: readonly Discrete[], centre: number): Discrete {
  const [min, max] = rangeOfSum(terms);
  const tilt = tiltForMean(terms, Math.min(max - 0.5, Math.max(min + 0.5, centre)));
  const logTheta = Number.isFinite(tilt) ? tilt : 0;

  let current = new Float64Array(max - min + 1);
  let next = new Float64Array(max - min + 1);
  let low = 0;
  let high = 0;
  let logScale = 0;
  current[0] = 1;
  for (const term of terms) {
    const p = tilted(term, logTheta);
    logScale += logMoment(term, logTheta);
    if (p.length === 2) addCoin(current, low, high, p[0]!, p[1]!);
    else {
      next.fill(0, low, high + p.length);
      for (let y = 0; y < p.length; y++) {
        const weight = p[y]!;
        for (let i = low; i <= high; i++) next[i + y]! += weight * current[i]!;
      }
      [current, next] = [next, current];
    }
    high += p.length - 1;
    while (low < high && current[low]! < NEGLIGIBLE) low++;
    while (high > low && current[high]! < NEGLIGIBLE) high--;
  }

  const start = min + low;
  const logP = current
    .slice(low, high + 1)
    .map((p, i) => Math.log(p) + logScale - (start + i) * logTheta);
  return { min: start, logP };
}

/** The usual term, a single target, is added in place. */
function addCoin(sum: Float64Array, low: number, high: number, zero: number, one: number): void {
  let below = 0;
  for (let i = low; i <= high; i++) {
    const current = sum[i]!;
    sum[i] = zero * current + one * below;
    below = current;
  }
  sum[high + 1] = one * below;
}

/** log P(from ≤ S ≤ to) when the odds ratio is θ, for a θ that puts S within `sum`'s window. */
export function logTiltedProbability(
  sum: Discrete,
  logTheta: number,
  from: number,
  to: number,
): number {
  return logMoment(sum, logTheta, from, to) - logMoment(sum, logTheta);
}
