// The keys and levels by which a plan chooses among attempts.
import { distinct } from "../model/collections.js";
import { InputError } from "../model/problems.js";
import type { FullRun, Revision, Run } from "../model/run.js";
import { quote, suggest } from "../model/text.js";
import { matcherFor, spellingsOf, type Filterable, type Level, type Where } from "./where.js";

/** A run that is only counts has no revisions to choose among, and stands as one attempt. */
export interface Attempt {
  run: Run;
  revision?: Revision;
}

export type Selector = (run: Run, revision?: Revision) => boolean;

/** The keys that are read straight from a revision. */
const FIELDS = ["step", "parent", "child", "goal", "viable", "kept"] as const;

export function selectorFor(where: Where, runs: readonly Run[], place: string): Selector {
  const matches = matcherFor(where, attemptsIn(runs), place);
  return (run, revision) => matches({ run, revision });
}

/** A plan's level, as the attempts spell it. It refuses one that no attempt has. */
export function spellingOf(key: string, level: Level, runs: readonly Run[], place: string): string {
  return spellingsOf(key, level, attemptsIn(runs), place)[0]!;
}

function attemptsIn(runs: readonly Run[]): Filterable<Attempt> {
  return {
    noun: "attempt",
    levelOf,
    levelsOf: (key, place) => levelsOf(key, runs, place),
  };
}

/** An attempt's level of a key, which is one of our fields or a factor. */
export function levelOf({ run, revision }: Attempt, key: string): string | undefined {
  if (key === "run") return run.name;
  if (!revision || run.kind === "counts") return undefined;
  if (key === "target") return joinedIds(run, revision.targets);
  if (key === "shown") return joinedIds(run, revision.shown ?? revision.targets);
  const field = FIELDS.find((name) => name === key);
  return field ? revision[field]?.toString() : revision.factors?.get(key);
}

function joinedIds(run: FullRun, tasks: readonly number[]): string | undefined {
  return tasks.map((task) => run.tasks[task]!.id).join("|") || undefined;
}

/** The levels that the attempts have. It refuses a key that none of them has. */
export function levelsOf(key: string, runs: readonly Run[], place: string): string[] {
  if (key === "run") return runs.map((run) => run.name);
  const levels = runs.flatMap((run) => {
    if (run.kind === "counts") {
      throw new InputError(
        place,
        `the run ${quote(run.name)} is only counts, which don't hold each attempt's ${key}.`,
        "Give the logs that the counts came from.",
      );
    }
    return run.revisions.map((revision) => levelOf({ run, revision }, key));
  });
  const known = distinct(levels);
  if (known.length > 0) return known;
  const keys = ["run", "target", "shown", ...FIELDS, ...factorsOf(runs)];
  if (keys.includes(key)) {
    throw new InputError(place, `no attempt has any ${key}.`, "Fill in that column.");
  }
  throw new InputError(place, `attempts have no ${quote(key)}.`, suggest(key, keys));
}

/** Refuses a key that no attempt has. */
export function checkKeys(keys: readonly string[], runs: readonly Run[], place: string): void {
  for (const key of keys) levelsOf(key, runs, place);
}

export function factorsOf(runs: readonly Run[]): string[] {
  const names = new Set<string>();
  for (const run of runs) {
    if (run.kind === "counts") continue;
    for (const { factors } of run.revisions) {
      for (const name of factors?.keys() ?? []) names.add(name);
    }
  }
  return [...names].sort();
}
