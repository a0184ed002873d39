import { groupBy } from "../model/collections.js";
import type { FoundRun } from "./discover.js";

/** Splits a place into the folders that lead to it, and its own name. */
export type PartsOfPlace = (place: string) => string[];

/** Renames runs that share a name, after the parts of their places that tell them apart. */
export function separateNames(
  runs: readonly FoundRun[],
  partsOf: PartsOfPlace = (place) => place.split("/"),
): void {
  for (const namesakes of groupBy(runs, ({ run }) => run.name).values()) {
    if (namesakes.length === 1) continue;
    const paths = namesakes.map(({ place }) => partsOf(place));
    const start = firstDifference(paths);
    for (const [index, { run }] of namesakes.entries()) {
      const parts = paths[index]!.slice(start);
      if (parts.at(-1) !== run.name) parts.push(run.name);
      run.name = parts.join("/");
    }
  }
}

/** The first depth at which the paths differ. If the first path has none, its last part stands in. */
function firstDifference(paths: readonly string[][]): number {
  const first = paths[0]!;
  const depth = first.findIndex((part, i) => paths.some((path) => path[i] !== part));
  return depth < 0 ? first.length - 1 : depth;
}
