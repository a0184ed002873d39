import { pFromLog, TAIL, type Interval } from "./conventions.js";
import { logTiltedProbability, rangeOfSum, sumAround, tiltForMean } from "./convolution.js";
import { logMoment, tiltedMean, type Discrete } from "./discrete.js";
import { solveIncreasing } from "./roots.js";

export interface ExactTest {
  /** P(S ≥ observed) under the null. */
  p: number;
  /** The θ at which the tilted mean of S is the observed sum. Absent if S can't vary. */
  oddsRatio?: number;
  /** Both tails inverted at 2.5%. An unbounded end is 0 or Infinity. */
  interval: Interval;
}

/**
 * The exact conditional test of a common odds ratio θ, for a sum S of independent counts with
 * known nulls. With Bernoulli nulls it is the Poisson-binomial test, and with hypergeometric ones
 * it is R's `mantelhaen.test(exact = TRUE)`.
 *
 * @example exactTest([bernoulli(0.5), bernoulli(0.5)], 2).p // 0.25
 */
export function exactTest(nulls: readonly Discrete[], observed: number): ExactTest {
  const [min, max] = rangeOfSum(nulls);
  if (observed < min || observed > max) throw new RangeError("The observed sum is impossible.");
  if (min === max) return { p: 1, interval: [0, Infinity] };

  const sum = sumAround(nulls, observed);
  const estimate = tiltForMean(nulls, observed);
  const start = Number.isFinite(estimate) ? estimate : 0;
  const logTail = Math.log(TAIL);
  const lower = (t: number): number => logTiltedProbability(sum, t, observed, max) - logTail;
  const upper = (t: number): number => logTail - logTiltedProbability(sum, t, min, observed);
  return {
    p: tailOf(sum, nulls, observed),
    oddsRatio: Math.exp(estimate),
    interval: [
      observed === min ? 0 : Math.exp(solveIncreasing(lower, start)),
      observed === max ? Infinity : Math.exp(solveIncreasing(upper, start)),
    ],
  };
}

/** The p of that test alone: P(S ≥ observed). */
export function upperTail(nulls: readonly Discrete[], observed: number): number {
  const [min, max] = rangeOfSum(nulls);
  if (observed > max) return 0;
  return observed <= min ? 1 : tailOf(sumAround(nulls, observed), nulls, observed);
}

/** The one-sided upper limit of θ: above it, a sum this small has a chance of less than `tail`. */
export function upperLimit(nulls: readonly Discrete[], observed: number, tail: number): number {
  const [min, max] = rangeOfSum(nulls);
  if (observed === max) return Infinity;
  const sum = sumAround(nulls, observed);
  const excess = (t: number): number =>
    Math.log(tail) - logTiltedProbability(sum, t, min, observed);
  return Math.exp(solveIncreasing(excess, tiltForMean(nulls, Math.max(min + 0.5, observed))));
}

function tailOf(sum: Discrete, nulls: readonly Discrete[], observed: number): number {
  // The window covers the tail that lies beyond the observed sum, seen from the null mean.
  const logP =
    observed > tiltedMean(nulls, 0)
      ? logMoment(sum, 0, observed)
      : Math.log1p(-Math.exp(logMoment(sum, 0, sum.min, observed - 1)));
  return pFromLog(logP);
}
