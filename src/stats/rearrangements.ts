// Units of a randomization test whose arrangements are subsets or permutations.
import { sum } from "./libraries.js";
import type { Random } from "./random.js";
import type { SampledUnit, Unit } from "./randomization.js";

/** A unit that can be listed or sampled, whichever its number of arrangements allows. */
export interface Rearrangeable extends SampledUnit {
  arrangements: number;
  list(): number[];
}

/** A unit this small is cheaper to list than to sample. */
const ALWAYS_LISTED = 200;

/** Lists every unit where all the arrangements together number no more than the resamples. */
export function listedWherePossible(
  units: readonly (Unit | Rearrangeable)[],
  resamples: number,
): (Unit | SampledUnit)[] {
  const sizeOf = (unit: Unit | Rearrangeable): number =>
    "choices" in unit ? unit.choices.length : unit.arrangements;
  const listsAll = units.reduce((product, unit) => product * sizeOf(unit), 1) <= resamples;
  return units.map((unit) => {
    if ("choices" in unit || !(listsAll || unit.arrangements <= ALWAYS_LISTED)) return unit;
    const choices = unit.list().map((value) => ({ value, weight: 1, ways: 1 }));
    return { observed: unit.observed, choices };
  });
}

/** C(n, k), which may be Infinity. */
export function combinations(n: number, k: number): number {
  let ways = 1;
  for (let i = 1; i <= Math.min(k, n - k); i++) ways = (ways * (n - i + 1)) / i;
  return Math.round(ways);
}

/**
 * The mean of the chosen values minus that of the others, when as many are chosen at random.
 *
 * @example chosenMinusOthers([3], [0, 0]).list() // [-1.5, -1.5, 3]
 */
export function chosenMinusOthers(
  chosen: readonly number[],
  others: readonly number[],
): Rearrangeable {
  const values = [...chosen, ...others].sort((a, b) => a - b);
  const total = sum(values);
  const size = chosen.length;
  const differenceAt = (chosenSum: number): number =>
    chosenSum / size - (total - chosenSum) / others.length;
  const arrangements = combinations(values.length, size);
  const shuffled = Float64Array.from(values);
  return {
    observed: differenceAt(sum([...chosen])),
    nullMean: 0,
    magnitude: Math.abs(values[0]!) + Math.abs(values.at(-1)!),
    topChance: topSubsets(values, size) / arrangements || 0,
    arrangements,
    list: () => subsetSums(values, size).map(differenceAt),
    draw: (random) => differenceAt(sumOfDrawn(shuffled, size, random)),
  };
}

/** How many subsets of this size tie for the largest sum. */
function topSubsets(ascending: readonly number[], size: number): number {
  const last = ascending.at(-size)!;
  const above = ascending.filter((value) => value > last).length;
  return combinations(ascending.filter((value) => value === last).length, size - above);
}

function subsetSums(values: readonly number[], size: number): number[] {
  // Choosing nearly all is leaving out a few, which keeps the recursion shallow.
  if (2 * size > values.length) {
    const total = sum([...values]);
    return subsetSums(values, values.length - size).map((leftOut) => total - leftOut);
  }
  const sums: number[] = [];
  const extend = (from: number, left: number, partial: number): void => {
    if (left === 0) sums.push(partial);
    for (let i = from; left > 0 && i <= values.length - left; i++) {
      extend(i + 1, left - 1, partial + values[i]!);
    }
  };
  extend(0, size, 0);
  return sums;
}

/** The first steps of Fisher and Yates's shuffle, which reorders `values`. */
function sumOfDrawn(values: Float64Array, size: number, random: Random): number {
  let total = 0;
  for (let i = 0; i < size; i++) {
    swap(values, i, i + Math.floor(random.uniform() * (values.length - i)));
    total += values[i]!;
  }
  return total;
}

function swap(values: Float64Array | Uint32Array, i: number, j: number): void {
  const held = values[i]!;
  values[i] = values[j]!;
  values[j] = held;
}

/** What each of `size` holders would score with each holder's lot. */
export interface Lots {
  size: number;
  scoreOf: (holder: number, lot: number) => number;
  /** The mean over all lots of a holder's values. */
  meanOf: (holder: number) => number;
  /** No value is larger than this in size. */
  magnitude: number;
}

/** The holders' total score, when their lots are dealt out again at random. */
export function dealtAgain({ size, scoreOf, meanOf, magnitude }: Lots): Rearrangeable {
  const holders = Array.from({ length: size }, (_, holder) => holder);
  const lots = Uint32Array.from(holders);
  const arrangements = holders.reduce((product, holder) => product * (holder + 1), 1);

  const totalsFrom = (holder: number, partial: number): number[] => {
    if (holder === size) return [partial];
    return holders.slice(holder).flatMap((other) => {
      swap(lots, holder, other);
      const totals = totalsFrom(holder + 1, partial + scoreOf(holder, lots[holder]!));
      swap(lots, holder, other);
      return totals;
    });
  };
  const draw = (random: Random): number => {
    let total = 0;
    for (let holder = 0; holder < size; holder++) {
      swap(lots, holder, holder + Math.floor(random.uniform() * (size - holder)));
      total += scoreOf(holder, lots[holder]!);
    }
    return total;
  };
  return {
    observed: sum(holders.map((holder) => scoreOf(holder, holder))),
    nullMean: sum(holders.map(meanOf)),
    magnitude: size * magnitude,
    topChance: 1 / arrangements,
    arrangements,
    list: () => totalsFrom(0, 0),
    draw,
  };
}
