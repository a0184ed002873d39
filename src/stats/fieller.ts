import { TAIL, type Interval } from "./conventions.js";
import { mean, sampleVariance, sum, tQuantile } from "./libraries.js";

/**
 * Fieller's interval for (mean a − mean c)/(mean b − mean c), for three independent normal samples,
 * each with its own variance. Satterthwaite's degrees of freedom are taken at the estimate.
 * Undefined where the denominator can't be told from 0, so that it is unbounded, or nothing varies.
 */
export function fiellerInterval(a: number[], b: number[], c: number[]): Interval | undefined {
  const samples = [a, b, c];
  const [va, vb, vc] = samples.map((sample) => sampleVariance(sample) / sample.length) as [
    number,
    number,
    number,
  ];
  const top = mean(a) - mean(c);
  const bottom = mean(b) - mean(c);
  const parts = [va, (top / bottom) ** 2 * vb, (1 - top / bottom) ** 2 * vc];
  const df = sum(parts) ** 2 / sum(parts.map((part, i) => part ** 2 / (samples[i]!.length - 1)));
  if (!Number.isFinite(df)) return undefined;
  const k = tQuantile(1 - TAIL, df) ** 2;
  // The ratios r for which (top − r·bottom)² is at most k times its variance.
  const square = bottom ** 2 - k * (vb + vc);
  const linear = top * bottom - k * vc;
  const constant = top ** 2 - k * (va + vc);
  if (square <= 0) return undefined;
  const reach = Math.sqrt(Math.max(0, linear ** 2 - square * constant));
  return [(linear - reach) / square, (linear + reach) / square];
}
