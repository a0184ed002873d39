import { addDraws, aliasTable } from "./alias.js";
import { TAIL, tieTolerance, type Interval } from "./conventions.js";
import { quantiles, sum } from "./libraries.js";
import type { Random } from "./random.js";

/** A value that a unit could have had. */
export interface Choice {
  value: number;
  /** Proportional to its probability. */
  weight: number;
  /** How many distinct arrangements give it. */
  ways: number;
}

export interface Unit {
  observed: number;
  choices: Choice[];
}

/** A unit with too many arrangements to list, so that they are drawn one at a time. */
export interface SampledUnit {
  observed: number;
  nullMean: number;
  /** No value that it can take is larger than this in size. */
  magnitude: number;
  /** The chance of its largest value, or less. */
  topChance: number;
  draw(random: Random): number;
}

export interface RandomizationTest {
  /** The observed mean over units. */
  estimate: number;
  /** One-sided: the chance of a mean at least that large. */
  p: number;
  /** The standard error of `p` from sampling; 0 where all arrangements were enumerated. */
  monteCarloError: number;
  enumerated: boolean;
  nullMean: number;
  /** The central 95% of the null distribution. */
  nullBand: Interval;
  /** The p of the most extreme arrangement. Above the level, no data could have been significant. */
  smallestP: number;
}

const LARGEST_GROUP = 64;

/**
 * Tests a mean over independent units by redrawing each unit's value from its own choices. It
 * enumerates where it can; otherwise p = (b + 1)/(B + 1) (Phipson and Smyth, 2010). The order of
 * the units and of their choices doesn't matter.
 */
export function randomizationTest(
  given: readonly (Unit | SampledUnit)[],
  resamples: number,
  random: Random,
): RandomizationTest {
  if (given.length === 0) throw new RangeError("A randomization test needs at least one unit.");
  const listed = given.filter((unit) => "choices" in unit);
  const units = listed.map(({ choices }) => normalized(choices)).sort(compareUnits);
  const sampled = given.filter((unit) => "draw" in unit).sort(compareSampled);
  const observed = sum(given.map((unit) => unit.observed).sort((a, b) => a - b));
  const magnitudes = [...units.map(magnitudeOf), ...sampled.map((unit) => unit.magnitude)];
  const tolerance = tieTolerance(sum(magnitudes));
  const cutoff = observed - tolerance;

  const outcomes = units.reduce((product, unit) => product * unit.length, 1);
  const enumerated = sampled.length === 0 && outcomes <= resamples;
  const { p, band } = enumerated
    ? enumerate(units, cutoff)
    : sample(units, sampled, cutoff, resamples, random);
  const n = given.length;
  const listedMeans = units.flatMap((unit) => unit.map((c) => c.value * c.weight));
  const topChances = [
    ...units.map((unit) => topChanceOf(unit, tolerance)),
    ...sampled.map((unit) => unit.topChance),
  ];
  return {
    estimate: observed / n,
    p,
    monteCarloError: enumerated ? 0 : Math.sqrt((p * (1 - p)) / resamples),
    enumerated,
    nullMean: sum([...listedMeans, ...sampled.map((unit) => unit.nullMean)]) / n,
    nullBand: [band[0] / n, band[1] / n],
    smallestP: topChances.reduce((product, chance) => product * chance, 1),
  };
}

function magnitudeOf(ascending: readonly Choice[]): number {
  return Math.max(Math.abs(ascending[0]!.value), Math.abs(ascending.at(-1)!.value));
}

function topChanceOf(ascending: readonly Choice[], tolerance: number): number {
  const top = ascending.filter(({ value }) => value >= ascending.at(-1)!.value - tolerance);
  return sum(top.map(({ weight }) => weight));
}

function compareSampled(a: SampledUnit, b: SampledUnit): number {
  return a.observed - b.observed || a.nullMean - b.nullMean || a.magnitude - b.magnitude;
}

/** Sorted, with equal values merged and the weights made probabilities. */
function normalized(choices: Choice[]): Choice[] {
  const sorted = choices.toSorted((a, b) => a.value - b.value || a.weight - b.weight);
  const merged: Choice[] = [];
  for (const choice of sorted) {
    const last = merged.at(-1);
    if (last?.value === choice.value) {
      last.weight += choice.weight;
      last.ways += choice.ways;
    } else merged.push({ ...choice });
  }
  const total = sum(merged.map((choice) => choice.weight));
  return merged.map((choice) => ({ ...choice, weight: choice.weight / total }));
}

function compareUnits(a: Choice[], b: Choice[]): number {
  let order = a.length - b.length;
  for (let i = 0; order === 0 && i < a.length; i++) {
    order = a[i]!.value - b[i]!.value || a[i]!.weight - b[i]!.weight;
  }
  return order;
}

/** The choices of two independent units together. */
function combine(a: Choice[], b: Choice[]): Choice[] {
  const both: Choice[] = [];
  for (const x of a) {
    for (const y of b) {
      both.push({ value: x.value + y.value, weight: x.weight * y.weight, ways: x.ways * y.ways });
    }
  }
  return both;
}

function enumerate(units: Choice[][], cutoff: number): { p: number; band: Interval } {
  const totals = units.reduce(combine, [{ value: 0, weight: 1, ways: 1 }]);
  const arrangements = Math.min(1e12, sum(totals.map(({ ways }) => Math.min(1e12, ways))));
  totals.sort((a, b) => a.value - b.value);

  // Type 7 over the list of all arrangements, in which a total's share of places is its weight.
  const valueAt = (place: number): number => {
    let reached = 0;
    const found = totals.find(({ weight }) => (reached += weight * arrangements) > place + 0.5);
    return (found ?? totals.at(-1)!).value;
  };
  const quantile = (level: number): number => {
    const place = (arrangements - 1) * level;
    const low = valueAt(Math.floor(place));
    return low + (place % 1) * (valueAt(Math.ceil(place)) - low);
  };
  const tail = sum(totals.filter(({ value }) => value >= cutoff).map(({ weight }) => weight));
  return { p: Math.min(1, tail), band: [quantile(TAIL), quantile(1 - TAIL)] };
}

function sample(
  units: Choice[][],
  sampled: readonly SampledUnit[],
  cutoff: number,
  resamples: number,
  random: Random,
): { p: number; band: Interval } {
  const totals = new Float64Array(resamples);
  const words = new Uint32Array(resamples);
  // Units with few choices are drawn together, which saves most of the random words.
  for (let next = 0; next < units.length;) {
    let group = units[next++]!;
    while (next < units.length && group.length * units[next]!.length <= LARGEST_GROUP) {
      group = combine(group, units[next++]!);
    }
    addDraws(totals, aliasTable(group), random.fill(words));
  }
  for (const unit of sampled) {
    for (let b = 0; b < resamples; b++) totals[b]! += unit.draw(random);
  }
  const extreme = countAtLeast(totals, cutoff);
  return {
    p: (extreme + 1) / (resamples + 1),
    band: quantiles(totals, [TAIL, 1 - TAIL]),
  };
}

function countAtLeast(values: Float64Array, cutoff: number): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) if (values[i]! >= cutoff) count++;
  return count;
}
