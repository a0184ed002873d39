import { tieTolerance } from "./conventions.js";
import { sum } from "./libraries.js";
import type { Random } from "./random.js";

export type Alternative = "greater" | "less" | "two-sided";

export interface SignFlipTest {
  p: number;
  /** The standard error of `p` from sampling; 0 where all sign patterns were enumerated. */
  monteCarloError: number;
  enumerated: boolean;
}

/**
 * Tests whether values are centred on 0 by flipping their signs. It is exact if they are
 * independent and symmetric under the null. Two-sided is twice the smaller tail.
 *
 * @example signFlipTest([1, 2, 3], "greater", 10_000, randomStream(1, "example")).p // 1/8
 */
export function signFlipTest(
  values: readonly number[],
  alternative: Alternative,
  resamples: number,
  random: Random,
): SignFlipTest {
  const sorted = values.toSorted((a, b) => a - b);
  const tolerance = tieTolerance(sum(sorted.map(Math.abs)));
  // A zero is the same under either sign, so leaving it out changes no probability.
  const flippable = sorted.filter((value) => Math.abs(value) > tolerance);
  const enumerated = 2 ** flippable.length <= resamples;
  const totals = enumerated ? allSums(flippable) : sampledSums(flippable, resamples, random);

  const observed = sum(flippable);
  let atLeast = 0;
  let atMost = 0;
  for (const total of totals) {
    if (total >= observed - tolerance) atLeast++;
    if (total <= observed + tolerance) atMost++;
  }
  const counts = { greater: atLeast, less: atMost, "two-sided": Math.min(atLeast, atMost) };
  const extra = enumerated ? 0 : 1;
  const tail = (counts[alternative] + extra) / (totals.length + extra);
  const sides = alternative === "two-sided" ? 2 : 1;
  return {
    p: Math.min(1, sides * tail),
    monteCarloError: enumerated ? 0 : sides * Math.sqrt((tail * (1 - tail)) / resamples),
    enumerated,
  };
}

/** The sum under every sign pattern, indexed by the pattern's bits. */
function allSums(values: readonly number[]): Float64Array {
  const sums = new Float64Array(2 ** values.length);
  for (const [bit, value] of values.entries()) {
    const half = 2 ** bit;
    for (let pattern = 0; pattern < half; pattern++) {
      sums[pattern + half] = sums[pattern]! - value;
      sums[pattern]! += value;
    }
  }
  return sums;
}

/** Each byte of a random word flips eight values at once, through a table of their 256 sums. */
function sampledSums(values: readonly number[], resamples: number, random: Random): Float64Array {
  const totals = new Float64Array(resamples);
  const words = new Uint32Array(resamples);
  for (let start = 0; start < values.length; start += 8) {
    if (start % 32 === 0) random.fill(words);
    const table = allSums(values.slice(start, start + 8));
    const shift = start % 32;
    const mask = table.length - 1;
    for (let b = 0; b < resamples; b++) totals[b]! += table[(words[b]! >>> shift) & mask]!;
  }
  return totals;
}
