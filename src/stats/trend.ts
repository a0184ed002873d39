import { tieTolerance } from "./conventions.js";
import { mean, sum } from "./libraries.js";
import type { Random } from "./random.js";

export interface TrendTest {
  /** The slope is fitted by least squares. */
  slope: number;
  /** Two-sided. */
  p: number;
  monteCarloError: number;
  enumerated: boolean;
}

/**
 * Tests for a trend of `ys` in `xs` by permuting the `ys`, within `strata` if given. The `xs` must not all be equal.
 *
 * @example trendTest([1, 2, 3], [0, 1, 2], 10_000, randomStream(1, "example")).p // 2/6
 */
export function trendTest(
  xs: readonly number[],
  ys: readonly number[],
  resamples: number,
  random: Random,
  strata: readonly number[] = [],
): TrendTest {
  const centre = mean([...xs]);
  const x = xs.map((value) => value - centre);
  const y = [...ys];
  const statistic = (): number => x.reduce((total, value, i) => total + value * y[i]!, 0);
  const observed = statistic();
  const tolerance = tieTolerance(
    sum(x.map(Math.abs)) * y.reduce((most, value) => Math.max(most, Math.abs(value)), 0),
  );
  const swap = (i: number, j: number): void => void ([y[i], y[j]] = [y[j]!, y[i]!]);

  let atLeast = 0;
  let atMost = 0;
  let total = 0;
  const tally = (): void => {
    const value = statistic();
    atLeast += Number(value >= observed - tolerance);
    atMost += Number(value <= observed + tolerance);
    total++;
  };
  // Fisher and Yates's steps: each place may swap with itself or an earlier one of its stratum.
  const members = new Map<number | undefined, number[]>();
  const moves = y.flatMap((_, place) => {
    const places = members.get(strata[place]) ?? [];
    members.set(strata[place], places);
    const choices = places.push(place);
    return choices > 1 ? { place, places, choices } : [];
  });
  const permute = (from: number): void => {
    const move = moves[from];
    if (!move) return tally();
    for (const other of move.places.slice(0, move.choices)) {
      swap(move.place, other);
      permute(from + 1);
      swap(move.place, other);
    }
  };
  const enumerated = moves.reduce((product, { choices }) => product * choices, 1) <= resamples;
  if (enumerated) permute(0);
  // The observed order is tallied first, which makes p = (b + 1)/(B + 1).
  for (let b = 0; !enumerated && b <= resamples; b++) {
    tally();
    for (const { place, places, choices } of moves)
      swap(place, places[Math.floor(random.uniform() * choices)]!);
  }
  const tail = Math.min(atLeast, atMost) / total;
  const monteCarloError = enumerated ? 0 : 2 * Math.sqrt((tail * (1 - tail)) / resamples);
  return {
    slope: observed / sum(x.map((value) => value ** 2)),
    p: Math.min(1, 2 * tail),
    monteCarloError,
    enumerated,
  };
}
