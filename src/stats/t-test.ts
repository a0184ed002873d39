import { pFromLog, TAIL, type Interval } from "./conventions.js";
import {
  mean,
  noncentralTCdf,
  normalCdf,
  normalQuantile,
  sampleVariance,
  tCdf,
  tQuantile,
} from "./libraries.js";

/** An estimate whose error follows Student's t. */
export interface TEstimate {
  estimate: number;
  standardError: number;
  df: number;
}

/** Undefined with fewer than two values, or with no variation. */
export function meanOf(values: readonly number[]): TEstimate | undefined {
  if (values.length < 2) return undefined;
  const standardError = Math.sqrt(varianceOfMean(values));
  return standardError > 0
    ? { estimate: mean([...values]), standardError, df: values.length - 1 }
    : undefined;
}

/** The mean of `a` minus that of `b`, with Welch's degrees of freedom, as R's `t.test`. */
export function welch(a: readonly number[], b: readonly number[]): TEstimate | undefined {
  if (a.length < 2 || b.length < 2) return undefined;
  const va = varianceOfMean(a);
  const vb = varianceOfMean(b);
  if (va + vb === 0) return undefined;
  return {
    estimate: mean([...a]) - mean([...b]),
    standardError: Math.sqrt(va + vb),
    df: (va + vb) ** 2 / (va ** 2 / (a.length - 1) + vb ** 2 / (b.length - 1)),
  };
}

/** The same difference, with one variance for both. */
export function student(a: readonly number[], b: readonly number[]): TEstimate | undefined {
  const unpooled = welch(a, b);
  if (!unpooled) return undefined;
  const df = a.length + b.length - 2;
  const squares = [a, b].reduce(
    (total, sample) => total + varianceOfMean(sample) * sample.length * (sample.length - 1),
    0,
  );
  return {
    estimate: unpooled.estimate,
    standardError: Math.sqrt((squares / df) * (1 / a.length + 1 / b.length)),
    df,
  };
}

/** The size of each of two samples at which Student's two-sided test finds a gap of `effect` SDs, as R's `power.t.test`. */
export function sizeForPower(effect: number, alpha: number, power: number): number {
  const z = normalQuantile(1 - alpha / 2);
  const normalSize = 2 * ((z + normalQuantile(power)) / effect) ** 2;
  // Guenther's correction is as good as exact here, where jStat's noncentral t is not.
  if (normalSize > 80) return Math.ceil(normalSize + z ** 2 / 4);
  const powerAt = (n: number): number => {
    const t = tQuantile(1 - alpha / 2, 2 * n - 2);
    const shift = effect * Math.sqrt(n / 2);
    if (n > 2) return 1 - noncentralTCdf(t, 2 * n - 2, Math.min(12, shift));
    // Two degrees of freedom have a closed form, and may need a shift beyond jStat's reach.
    const ratio = t / Math.hypot(t, Math.SQRT2);
    return (
      normalCdf(shift) - ratio * Math.exp(-(shift ** 2) / (t * t + 2)) * normalCdf(shift * ratio)
    );
  };
  let size = Math.max(2, Math.floor(normalSize));
  while (size < 200 && powerAt(size) < power) size++;
  return size;
}

export function tInterval({ estimate, standardError, df }: TEstimate): Interval {
  const reach = tQuantile(1 - TAIL, df) * standardError;
  return [estimate - reach, estimate + reach];
}

export function twoSidedP({ estimate, standardError, df }: TEstimate): number {
  return pFromLog(Math.log(2 * tCdf(-Math.abs(estimate) / standardError, df)));
}

/** Two one-sided tests (Schuirmann, 1987). A small p says that the truth is within ±margin. */
export function equivalenceP({ estimate, standardError, df }: TEstimate, margin: number): number {
  return pFromLog(Math.log(tCdf((Math.abs(estimate) - margin) / standardError, df)));
}

/** Exactly 0 for equal values, whose mean may differ from them by rounding. */
function varianceOfMean(values: readonly number[]): number {
  return values.every((value) => value === values[0])
    ? 0
    : sampleVariance([...values]) / values.length;
}
