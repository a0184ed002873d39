// Which of the tasks that are given as held out are really the run's own. Only their ids can tell.
import { groupBy } from "../../model/collections.js";
import type { FullRun } from "../../model/run.js";
import { likenessOf, mayBeRetyped, withoutFloatNotation } from "../tables/spellings.js";

const DIGITS = /^\d+$/;

export function tasksUsedBy(run: FullRun, ids: readonly string[]): Set<string> {
  const runIds = run.tasks.map(({ id }) => id);
  if (!arePositions(ids)) return foundAmong(ids, [...runIds, ...runIds.map(withoutSet)]);

  // Every set that is numbered by position has a task 0, so only the very same numbers mean one set.
  for (const set of groupBy(runIds, setOf).values()) {
    if (set.length !== ids.length) continue;
    const shared = foundAmong(ids, set.map(withoutSet));
    if (shared.size === ids.length) return shared;
  }
  // GEPA's bare ids are positions too, but another system's may be names.
  return run.format === "gepa" ? new Set() : foundAmong(ids, runIds);
}

/** An id also counts as found if a tool may have retyped it. */
function foundAmong(ids: readonly string[], known: readonly string[]): Set<string> {
  const alike = groupBy(known, likenessOf);
  const isFound = (id: string): boolean =>
    alike.get(likenessOf(id))?.some((other) => other === id || mayBeRetyped(id, other)) ?? false;
  return new Set(ids.filter(isFound));
}

/** The set's name comes first in ids such as `val/7` and `gsm8k/7`. */
function setOf(id: string): string {
  return id.slice(0, id.indexOf("/") + 1);
}

function withoutSet(id: string): string {
  return id.slice(setOf(id).length);
}

/** Whether the ids count up from 0 or 1 without a gap, and so only number the rows of a set. */
function arePositions(ids: readonly string[]): boolean {
  const plain = ids.map(withoutFloatNotation);
  if (!plain.every((id) => DIGITS.test(id))) return false;
  const numbers = [...new Set(plain.map(Number))].sort((a, b) => a - b);
  return numbers[0]! <= 1 && numbers.at(-1) === numbers[0]! + numbers.length - 1;
}
