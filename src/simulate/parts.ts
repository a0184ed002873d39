// What the simulators share.
import type { RunBuilder, RunHeader } from "../model/run-builder.js";
import type { Random } from "../stats/random.js";

/** A chance whose odds have been multiplied. */
export function withOdds(rate: number, factor: number): number {
  return (rate * factor) / (1 - rate + rate * factor);
}

/** What multiplies the odds that a failure is repaired, by how near it lies to what the editor was shown. */
export function oddsFactor(
  isTarget: boolean,
  sharesCategory: boolean,
  { oddsRatio, spreadOddsRatio }: { oddsRatio: number; spreadOddsRatio: number },
): number {
  if (isTarget) return oddsRatio;
  return sharesCategory ? spreadOddsRatio : 1;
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
