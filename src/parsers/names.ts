import { groupBy } from "../model/collections.js";
import type { FoundRun } from "./discover.js";
import type { Input } from "./input.js";

/** Many programs give GEPA a folder of this name within each run's own, so it names no run. */
export const GENERIC_NAME = "gepa_state";

/** A run, with the input in which it was found. */
export type RunOfInput = FoundRun & { input?: Input };

/** Splits a place into the folders that lead to it, and its own name. */
export type PartsOfPlace = (place: string) => string[];

/** Renames runs that share a name, after the parts of their places that tell them apart. */
export function separateNames(
  runs: readonly RunOfInput[],
  partsOf: PartsOfPlace = (place) => place.split("/"),
): void {
  for (const namesakes of groupBy(runs, ({ run }) => run.name).values()) {
    if (namesakes.length === 1) {
      nameFromAbove(namesakes[0]!, partsOf);
      continue;
    }
    const paths = namesakes.map(({ place }) => partsOf(place));
    const start = firstDifference(paths);
    for (const [index, { run }] of namesakes.entries()) {
      const parts = paths[index]!.slice(start);
      if (parts.at(-1) !== run.name) parts.push(run.name);
      run.name = parts.join("/");
    }
  }
}

/** No folder above the input is used, so that a copy of the input elsewhere gives the same name. */
function nameFromAbove({ run, place, input }: RunOfInput, partsOf: PartsOfPlace): void {
  if (run.name !== GENERIC_NAME || !input) return;
  const parts = partsOf(place);
  const isInsideInput = parts.length > partsOf(input.path).length;
  if (isInsideInput && parts.at(-1) === GENERIC_NAME) run.name = parts.slice(-2).join("/");
}

/** The first depth at which the paths differ. If the first path has none, its last part stands in. */
function firstDifference(paths: readonly string[][]): number {
  const first = paths[0]!;
  const depth = first.findIndex((part, i) => paths.some((path) => path[i] !== part));
  return depth < 0 ? first.length - 1 : depth;
}
