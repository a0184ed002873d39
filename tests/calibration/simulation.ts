// What the scenarios' simulators share. They are kept apart from the product's own simulators,
// so that one mistake can't be made on both sides.
import type { RunBuilder } from "../../src/model/run-builder.js";
import type { Random } from "../../src/stats/random.js";

export const RUN_HEADER = { name: "r", format: "tables", simulated: false, repeatsOrdered: true };
export const RESAMPLES = 999;

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function average(values: number[]): number {
  return sum(values) / values.length;
}

/** The rate whose odds are `factor` times those of this one. */
export function withOdds(rate: number, factor: number): number {
  return (rate * factor) / (1 - rate + rate * factor);
}

/** Adds tasks and returns their indexes. The ids have equal lengths, so they sort in that order. */
export function addTasks(builder: RunBuilder, count: number): number[] {
  return times(count, (task) => builder.task(`t${100 + task}`));
}

export function shuffled<T>(values: T[], random: Random): T[] {
  const keyed = values.map((value) => ({ value, key: random.uniform() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ value }) => value);
}
