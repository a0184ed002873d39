import { InputError, type Warn } from "../model/problems.js";
import type { Revision, Run } from "../model/run.js";
import { compareNaturally, count } from "../model/text.js";
import { levelOf, levelsOf, type Selector } from "./filter.js";

/** A level of each key. */
export type Group = Record<string, string>;

/** Which part of the data a result is about. */
export interface Slice {
  group: Group;
  scoring?: string;
}

export interface Attempt {
  run: Run;
  revision?: Revision;
}

/** Sorts attempts into groups, in the order of their levels. One with an empty key is left out. */
export function partition<T extends Attempt>(
  attempts: readonly T[],
  keys: readonly string[],
  subject: string,
  warn: Warn,
): { group: Group; members: T[] }[] {
  const groups = new Map<string, { levels: string[]; members: T[] }>();
  const gaps = new Map<string, number>();
  for (const attempt of attempts) {
    const levels = keys.map((key) => levelOf(key, attempt.run, attempt.revision));
    const gap = keys[levels.indexOf(undefined)];
    if (gap !== undefined) {
      gaps.set(gap, (gaps.get(gap) ?? 0) + 1);
      continue;
    }
    const id = JSON.stringify(levels);
    if (!groups.has(id)) groups.set(id, { levels: levels as string[], members: [] });
    groups.get(id)!.members.push(attempt);
  }
  for (const [key, n] of gaps) {
    warn(
      "empty-level",
      `${subject} leaves out ${count(n, "attempt")} with no ${key}. Fill it in, or filter them out with where.`,
    );
  }
  return [...groups.values()]
    .sort((a, b) =>
      a.levels.reduce((order, level, i) => order || compareNaturally(level, b.levels[i]!), 0),
    )
    .map(({ levels, members }) => ({
      group: Object.fromEntries(keys.map((key, i) => [key, levels[i]!])),
      members,
    }));
}

/** The groups of the selected attempts, each with the selector that keeps it. */
export function groupSelectors(
  keys: readonly string[],
  runs: readonly Run[],
  selects: Selector,
  place: string,
  subject: string,
  warn: Warn,
): { group: Group; selects: Selector }[] {
  for (const key of keys) levelsOf(key, runs, place);
  const attempts = runs
    .flatMap((run): Attempt[] =>
      run.kind === "counts" ? [{ run }] : run.revisions.map((revision) => ({ run, revision })),
    )
    .filter(({ run, revision }) => selects(run, revision));
  const groups = partition(attempts, keys, subject, warn);
  if (groups.length === 0) {
    throw new InputError(
      place,
      "no attempt matches all of its conditions.",
      "Check its where and by.",
    );
  }
  return groups.map(({ group, members }) => {
    const own = new Set(members.map(({ run, revision }) => revision ?? run));
    return { group, selects: (run, revision) => own.has(revision ?? run) };
  });
}
