// What the simulators share.
import type * as z from "zod";
import { numberFrom, wholeNumberFrom } from "../model/schema.js";
import type { RunBuilder, RunHeader } from "../model/run-builder.js";
import type { Random } from "../stats/random.js";

type NumberOption = z.ZodDefault<z.ZodNumber>;

export function number(min: number, max: number, value: number, help: string): NumberOption {
  return numberFrom(min, max).default(value).describe(help);
}

export function whole(min: number, max: number, value: number, help: string): NumberOption {
  return wholeNumberFrom(min, max).default(value).describe(help);
}

export const ratio = (value: number, help: string): NumberOption => number(1e-6, 1e6, value, help);
export const chance = (value: number, help: string): NumberOption => number(0, 1, value, help);

/** A chance whose odds have been multiplied. */
export function withOdds(rate: number, factor: number): number {
  return (rate * factor) / (1 - rate + rate * factor);
}

export function pick<T>(items: readonly T[], random: Random): T {
  return items[Math.floor(random.uniform() * items.length)]!;
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const keyed = items.map((item) => ({ item, key: random.uniform() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/** Padded, so that ids sort in their order. */
export function numbered(prefix: string, index: number, total: number): string {
  return `${prefix}-${String(index + 1).padStart(String(total).length, "0")}`;
}

/** Adds tasks that take their categories in turn, and returns their indexes. */
export function addTasks(
  builder: RunBuilder,
  prefix: string,
  total: number,
  categories: number,
  split?: string,
): number[] {
  return Array.from({ length: total }, (_, i) => {
    const task = builder.task(numbered(prefix, i, total));
    Object.assign(builder.tasks[task]!, {
      category: numbered("category", i % categories, categories),
      split,
    });
    return task;
  });
}

/** The note records every setting, and so the true effects. */
export function simulatedHeader(name: string, options: object): RunHeader {
  const settings = Object.entries(options).map(([key, value]) => `${key} ${value}`);
  const note = `Simulated, with these true values: ${settings.join(", ")}.`;
  return { name, format: "tables", draw: "random", simulated: true, repeatsOrdered: true, note };
}
