export type Interval = [low: number, high: number];

/** What a 95% interval leaves on each side. */
export const TAIL = 0.025;

/** What a one-sided 95% limit leaves beyond it. */
export const ONE_SIDED_TAIL = 0.05;

/** p-values and e-values stay between this and its inverse, so that none is 0 or infinite. */
const TINY = 1e-300;

export function pFromLog(logP: number): number {
  return Math.min(1, expWithinRange(logP));
}

export function expWithinRange(log: number): number {
  return Math.min(1 / TINY, Math.max(TINY, Math.exp(log)));
}

/** Sums closer than this are tied. It scales with the data, so rescaling changes no count. */
export function tieTolerance(sumOfMagnitudes: number): number {
  return 1e-11 * sumOfMagnitudes;
}
