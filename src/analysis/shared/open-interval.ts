// JSON has no Infinity, so results hold null in its place.
import type { Interval } from "../../stats/conventions.js";

/** `null` is an unbounded end. */
export type OpenInterval = [low: number, high: number | null];

export function nullIfInfinite(value: number): number | null {
  return value === Infinity ? null : value;
}

export function openInterval([low, high]: Interval): OpenInterval {
  return [low, nullIfInfinite(high)];
}
