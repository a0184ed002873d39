import { TAIL, type Interval } from "./conventions.js";
import { mean, sampleVariance, sum, tQuantile } from "./libraries.js";

/** A mean, and the variance of that mean. */
interface Mean {
  value: number;
  variance: number;
}

/**
 * Fieller's interval for (mean a − mean c)/(mean b − mean c), for three independent normal samples,
 * each with its own variance. Satterthwaite's degrees of freedom are taken at the estimate.
 * Undefined where the denominator can't be told from 0, so that it is unbounded, or nothing varies.
 */
export function fiellerInterval(a: number[], b: number[], c: number[]): Interval | undefined {
  const meanA = meanWithVariance(a);
  const meanB = meanWithVariance(b);
  const meanC = meanWithVariance(c);
  const ratio = (meanA.value - meanC.value) / (meanB.value - meanC.value);
  const parts = [meanA.variance, ratio ** 2 * meanB.variance, (1 - ratio) ** 2 * meanC.variance];
  const sizes = [a.length, b.length, c.length];
  const df = sum(parts) ** 2 / sum(parts.map((part, i) => part ** 2 / (sizes[i]! - 1)));
  return Number.isFinite(df) ? ratioBounds(meanA, meanB, meanC, df) : undefined;
}

/**
 * The same on the smallest sample's degrees of freedom, and with `a` taken to vary at least as much
 * as `c`. Where the denominator is barely known, bounds appear mostly when `c` came out low, which
 * raises the ratio too. A small variance of `a` would then leave too little room for that error.
 */
export function cautiousFiellerInterval(
  a: number[],
  b: number[],
  c: number[],
): Interval | undefined {
  const variance = Math.max(sampleVariance(a), sampleVariance(c)) / a.length;
  if (variance + sampleVariance(b) === 0) return undefined;
  const df = Math.min(a.length, b.length, c.length) - 1;
  return ratioBounds({ value: mean(a), variance }, meanWithVariance(b), meanWithVariance(c), df);
}

function meanWithVariance(sample: number[]): Mean {
  return { value: mean(sample), variance: sampleVariance(sample) / sample.length };
}

/** The ratios r for which (top − r·bottom)² is at most t² times its variance. */
function ratioBounds(a: Mean, b: Mean, c: Mean, df: number): Interval | undefined {
  const top = a.value - c.value;
  const bottom = b.value - c.value;
  const k = tQuantile(1 - TAIL, df) ** 2;
  const square = bottom ** 2 - k * (b.variance + c.variance);
  const linear = top * bottom - k * c.variance;
  const constant = top ** 2 - k * (a.variance + c.variance);
  if (square <= 0) return undefined;
  const reach = Math.sqrt(Math.max(0, linear ** 2 - square * constant));
  return [(linear - reach) / square, (linear + reach) / square];
}
