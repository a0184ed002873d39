// The numerical libraries, behind types and clear of their traps.
import jStat from "jstat";
import { quantile } from "simple-statistics";

export { mean, sampleCorrelation, sampleSkewness, sampleVariance, sum } from "simple-statistics";

/** Two of R's type 7 quantiles, found by selection, which is faster than sorting. */
export function quantiles(values: Float64Array, levels: [number, number]): [number, number] {
  return quantile(values as unknown as number[], levels) as [number, number];
}

/** Both shapes must be positive: jStat returns NaN otherwise. */
export function betaQuantile(p: number, a: number, b: number): number {
  return jStat.beta.inv(p, a, b);
}

export function normalCdf(z: number): number {
  return jStat.normal.cdf(z, 0, 1);
}

export function normalQuantile(p: number): number {
  return jStat.normal.inv(p, 0, 1);
}

/** From the nearer tail, since 1 − cdf would lose its digits. */
export function tCdf(t: number, df: number): number {
  const tail = jStat.ibeta(df / (df + t * t), df / 2, 0.5) / 2;
  return t < 0 ? tail : 1 - tail;
}

export function tQuantile(p: number, df: number): number {
  return jStat.studentt.inv(p, df);
}

/** P(F > f). */
export function fTail(f: number, df1: number, df2: number): number {
  return jStat.ibeta(df2 / (df2 + df1 * f), df2 / 2, df1 / 2);
}

export function noncentralTCdf(t: number, df: number, shift: number): number {
  return jStat.noncentralt.cdf(t, df, shift);
}

/** Terms enough for the continued fraction to settle, wherever it is used. */
const FRACTION_TERMS = 500;

/** P(χ² > x). Beyond the mean it comes from Legendre's continued fraction, as 1 − cdf would lose it. */
export function chiSquareTail(x: number, df: number): number {
  const shape = df / 2;
  const half = x / 2;
  if (half < shape + 1) return 1 - jStat.lowRegGamma(shape, half);
  let fraction = 0;
  for (let k = FRACTION_TERMS; k >= 1; k--) {
    fraction = (k * (k - shape)) / (half + 2 * k + 1 - shape - fraction);
  }
  const density = Math.exp(shape * Math.log(half) - half - jStat.gammaln(shape));
  return density / (half + 1 - shape - fraction);
}
