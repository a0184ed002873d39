import type { Interval } from "../../stats/conventions.js";

/** A bound, a sign, the whole part, the decimals, an exponent and a percent sign. */
export const PRINTED =
  /^([<>≤≥]=?)?\s*([+\-−]?)(\d+|(?=\.\d))(?:\.(\d+))?(?:[eE]([+\-−]?\d+))?\s*(%?)$/;

/** A percentage stands for a fraction. */
export const scaleOf = (printed: string): number => (printed.endsWith("%") ? 100 : 1);

/**
 * Every value that could have been printed so. A count is exact.
 *
 * @example rangeOf("0.30", false) // [0.295, 0.305]
 */
export function rangeOf(printed: string, exact: boolean): Interval {
  const [, bound, sign, whole, decimals = "", exponent = "0"] = PRINTED.exec(
    printed.replaceAll("−", "-"),
  )!;
  const value = Number(`${sign}${whole}.${decimals}0e${exponent}`) / scaleOf(printed);
  if (bound) return /[<≤]/.test(bound) ? [-Infinity, value] : [value, Infinity];
  const half = exact ? 0 : (0.5 * 10 ** (Number(exponent) - decimals.length)) / scaleOf(printed);
  return [value - half, value + half];
}

/** The number as it is written, without its bound. */
export function valueOf(printed: string): number {
  return parseFloat(printed.replaceAll("−", "-").replace(/^[<>≤≥]=?/, "")) / scaleOf(printed);
}

/** Ends that meet exactly must not miss by a rounding error. */
function atMost(x: number, y: number): boolean {
  if (!Number.isFinite(x) || !Number.isFinite(y)) return x <= y;
  return x <= y || x - y <= 1e-12 * Math.min(Math.abs(x), Math.abs(y)) + 1e-300;
}

export function overlap([a, b]: Interval, [c, d]: Interval): boolean {
  return atMost(a, d) && atMost(c, b);
}

export function contains([low, high]: Interval, [innerLow, innerHigh]: Interval): boolean {
  return atMost(low, innerLow) && atMost(innerHigh, high);
}

/** The ranges of 0.021 and 0.022 overlap, but only at an end. */
export function shareMoreThanAnEnd([a, b]: Interval, [c, d]: Interval): boolean {
  return !atMost(d, a) && !atMost(b, c);
}
