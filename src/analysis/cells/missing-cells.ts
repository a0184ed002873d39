// Finds the combinations of levels that no attempt has, and that the design doesn't explain.
import type { Group } from "../../engine/groups.js";
import type { Where } from "../../engine/where.js";
import { distinct } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import { count, describeLevels, listOf } from "../../model/text.js";
import type { CellsRequest } from "./request.js";

/** A design with more combinations of levels than this is not checked. */
const MOST_CELLS = 10_000;

export function warnOfMissingCells(
  { id, emptyCells = [] }: CellsRequest,
  filledCells: readonly Group[],
  warn: Warn,
): void {
  const keys = Object.keys(filledCells[0] ?? {});
  const levelsByKey = new Map(
    keys.map((key) => [key, distinct(filledCells.map((cell) => cell[key]))]),
  );
  const size = [...levelsByKey.values()].reduce((product, levels) => product * levels.length, 1);
  if (size > MOST_CELLS) return;

  const occurs = (cell: Group, comparedKeys: readonly string[]): boolean =>
    filledCells.some((filled) => comparedKeys.every((key) => filled[key] === cell[key]));
  const nestedPairs = nestedPairsOf(levelsByKey, filledCells);
  const missing = crossLevels(levelsByKey).filter(
    (cell) =>
      !occurs(cell, keys) &&
      !emptyCells.some((where) => covers(where, cell)) &&
      nestedPairs.every((pair) => occurs(cell, pair)),
  );
  if (missing.length === 0) return;
  const names = missing.map((cell) => `(${describeLevels(cell)})`);
  warn(
    "missing-cell",
    "Add the revisions of the missing cells or, if the design leaves them out, list them under emptyCells.",
    `${id} has ${count(missing.length, "missing cell")} (${listOf(names, 3)})`,
  );
}

/** Every combination of the keys' levels. */
function crossLevels(levelsByKey: ReadonlyMap<string, string[]>): Group[] {
  let cells: Group[] = [{}];
  for (const [key, levels] of levelsByKey) {
    cells = cells.flatMap((cell) => levels.map((level) => ({ ...cell, [key]: level })));
  }
  return cells;
}

/** Where each level of one key lies within one level of another, the two were never crossed. */
function nestedPairsOf(
  levelsByKey: ReadonlyMap<string, string[]>,
  filledCells: readonly Group[],
): [inner: string, outer: string][] {
  const pairs: [string, string][] = [];
  for (const [inner, innerLevels] of levelsByKey) {
    for (const outer of levelsByKey.keys()) {
      const combinations = filledCells.map((cell) => JSON.stringify([cell[inner], cell[outer]]));
      if (new Set(combinations).size === innerLevels.length) pairs.push([inner, outer]);
    }
  }
  return pairs;
}

function covers(where: Where, cell: Group): boolean {
  return Object.entries(where).every(([key, levels]) =>
    [levels].flat().some((level) => String(level) === cell[key]),
  );
}
