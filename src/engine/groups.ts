// Sorts attempts into groups by their levels of some keys.
import { InputError, type Warn } from "../model/problems.js";
import type { Run } from "../model/run.js";
import { compareNaturally, count } from "../model/text.js";
import { checkKeys, levelOf, type Attempt, type Selector } from "./filter.js";

/** A level of each key. */
export type Group = Record<string, string>;

/** Which part of the data a result is about. */
export interface Slice {
  group: Group;
  scoring?: string;
}

/**
 * The groups, in the order of their levels. An attempt that lacks a level of some key is left out,
 * with a warning that names the request by `label`.
 */
export function partition<Item extends Attempt>(
  attempts: readonly Item[],
  keys: readonly string[],
  label: string,
  warn: Warn,
): { group: Group; members: Item[] }[] {
  const groups = new Map<string, { levels: string[]; members: Item[] }>();
  const leftOutByKey = new Map<string, number>();
  for (const attempt of attempts) {
    const levels = keys.map((key) => levelOf(attempt, key));
    const emptyKey = keys[levels.indexOf(undefined)];
    if (emptyKey !== undefined) {
      leftOutByKey.set(emptyKey, (leftOutByKey.get(emptyKey) ?? 0) + 1);
      continue;
    }
    const id = JSON.stringify(levels);
    if (!groups.has(id)) groups.set(id, { levels: levels as string[], members: [] });
    groups.get(id)!.members.push(attempt);
  }
  for (const [key, leftOut] of leftOutByKey) {
    warn(
      "empty-level",
      "Attempts with no level of a key that they are grouped by were left out. Fill in their " +
        "cells, or list the levels to keep in where.",
      `${label} (${count(leftOut, "attempt")} with no ${key})`,
    );
  }
  const sorted = [...groups.values()].sort((a, b) => compareLevels(a.levels, b.levels));
  return sorted.map(({ levels, members }) => ({
    group: Object.fromEntries(keys.map((key, index) => [key, levels[index]!])),
    members,
  }));
}

/** The first level that differs decides. */
function compareLevels(a: readonly string[], b: readonly string[]): number {
  const index = a.findIndex((level, index) => level !== b[index]);
  return index < 0 ? 0 : compareNaturally(a[index]!, b[index]!);
}

/** The groups of the selected attempts, each with the selector that keeps it. */
export function groupSelectors(
  keys: readonly string[],
  runs: readonly Run[],
  selects: Selector,
  place: string,
  label: string,
  warn: Warn,
): { group: Group; selects: Selector }[] {
  checkKeys(keys, runs, place);
  const selected = runs.flatMap(attemptsOf).filter(({ run, revision }) => selects(run, revision));
  const groups = partition(selected, keys, label, warn);
  if (groups.length === 0) {
    throw new InputError(
      place,
      "no attempt matches all of its conditions.",
      "Check its where and by.",
    );
  }
  return groups.map(({ group, members }) => {
    const inGroup = new Set(members.map(({ run, revision }) => revision ?? run));
    return { group, selects: (run, revision) => inGroup.has(revision ?? run) };
  });
}

function attemptsOf(run: Run): Attempt[] {
  return run.kind === "counts" ? [{ run }] : run.revisions.map((revision) => ({ run, revision }));
}
