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
  return new TiltedSum(tiltAround(terms, centre)).plus(terms).untilted();
}

/** A finite log θ that centres the sum on `centre`, or just inside its range. */
export function tiltAround(terms: readonly Discrete[], centre: number): number {
  const [min, max] = rangeOfSum(terms);
  const tilt = tiltForMean(terms, Math.min(max - 0.5, Math.max(min + 0.5, centre)));
  return Number.isFinite(tilt) ? tilt : 0;
}

/** The distribution of a sum of counts that are all tilted by θ. It starts as the sum of none. */
export class TiltedSum {
  constructor(
    private readonly logTheta: number,
    private readonly min = 0,
    private readonly chances = Float64Array.of(1),
    /** The log of the null mean of θ to the sum, which the tilt has divided by. */
    private readonly logScale = 0,
  ) {}

  plus(terms: readonly Discrete[]): TiltedSum {
    const { logTheta, chances } = this;
    const [min, max] = rangeOfSum(terms);
    let current = new Float64Array(chances.length + max - min);
    let next = new Float64Array(current.length);
    let low = 0;
    let high = chances.length - 1;
    let { logScale } = this;
    current.set(chances);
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
    return new TiltedSum(logTheta, this.min + min + low, current.slice(low, high + 1), logScale);
  }

  chanceOf(value: number): number {
    return this.chances[value - this.min] ?? 0;
  }

  /** The distribution under the null, on the values that this one covers. */
  untilted(): Discrete {
    const { logTheta, min, chances, logScale } = this;
    return { min, logP: chances.map((p, i) => Math.log(p) + logScale - (min + i) * logTheta) };
  }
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
