import { logTiltedProbability, sumAround } from "./convolution.js";
import { logMoment, maxOf, tiltedMean, type Discrete } from "./discrete.js";
import { solveIncreasing } from "./roots.js";

/**
 * The smallest odds ratio that the one-sided exact test at level `alpha` detects with the given
 * power, or undefined if no outcome at all would be significant.
 *
 * @example detectableOddsRatio([bernoulli(0.01)], 0.05, 0.8) // 396, which turns 1% into 80%
 */
export function detectableOddsRatio(
  nulls: readonly Discrete[],
  alpha: number,
  power: number,
): number | undefined {
  const critical = criticalValue(nulls, alpha);
  if (critical === undefined) return undefined;
  const sum = sumAround(nulls, critical);
  const shortfall = (logTheta: number): number =>
    logTiltedProbability(sum, logTheta, critical, Infinity) - Math.log(power);
  return Math.exp(solveIncreasing(shortfall));
}

/** The smallest sum whose p is at most `alpha`. */
function criticalValue(nulls: readonly Discrete[], alpha: number): number | undefined {
  const sum = sumAround(nulls, tiltedMean(nulls, 0));
  let critical: number | undefined;
  let tail = 0;
  for (let s = maxOf(sum); s >= sum.min; s--) {
    tail += Math.exp(logMoment(sum, 0, s, s));
    if (!isSignificant(tail, alpha)) break;
    critical = s;
  }
  return critical;
}

/** p ≤ alpha, where an exact p of 1/20 must not miss 0.05 by a rounding error. */
export function isSignificant(p: number, alpha: number): boolean {
  return p <= alpha * (1 + 1e-10);
}
