import { distinct } from "../model/collections.js";
import { InputError } from "../model/problems.js";
import type { Revision, Run } from "../model/run.js";
import { quote, suggest } from "../model/text.js";

export type Level = string | number | boolean;

/** Keeps the attempts that match every key. A list of levels matches any of them. */
export type Where = Record<string, Level | Level[]>;

export type Selector = (run: Run, revision?: Revision) => boolean;

const FIELDS = ["step", "parent", "child", "goal", "viable", "kept"] as const;

/** An attempt's level of a key: one of our fields, or a factor. */
export function levelOf(key: string, run: Run, revision?: Revision): string | undefined {
  if (key === "run") return run.name;
  if (!revision || run.kind === "counts") return undefined;
  if (key === "target" || key === "shown") {
    const tasks = (key === "shown" && revision.shown) || revision.targets;
    return tasks.map((task) => run.tasks[task]!.id).join("|") || undefined;
  }
  const field = FIELDS.find((name) => name === key);
  return field ? revision[field]?.toString() : revision.factors?.get(key);
}

/** A key or a level that no attempt has is an error, never an empty result. */
export function selectorFor(where: Where, runs: readonly Run[], place: string): Selector {
  const wanted = Object.entries(where).map(([key, given]) => ({
    key,
    levels: new Set<string | undefined>(
      [given].flat().flatMap((level) => spellings(key, level, runs, place)),
    ),
  }));
  return (run, revision) =>
    wanted.every(({ key, levels }) => levels.has(levelOf(key, run, revision)));
}

/** The data's spellings of a plan's level: a spreadsheet saves true as TRUE, and pandas 1 as 1.0. */
export function spellings(
  key: string,
  level: Level,
  runs: readonly Run[],
  place: string,
): string[] {
  const known = levelsOf(key, runs, place);
  const spelt = (text: string): string => (typeof level === "boolean" ? text.toLowerCase() : text);
  const exact = known.filter((text) => spelt(text) === String(level));
  const matches = exact.length > 0 ? exact : known.filter((text) => text === `${level}.0`);
  if (matches.length > 0) return matches;
  throw new InputError(
    place,
    `no attempt has ${key} = ${quote(String(level))}.`,
    suggest(String(level), known),
  );
}

export function factorsOf(runs: readonly Run[]): string[] {
  const names = new Set<string>();
  for (const run of runs) {
    if (run.kind === "counts") continue;
    for (const { factors } of run.revisions)
      for (const name of factors?.keys() ?? []) names.add(name);
  }
  return [...names].sort();
}

/** Refuses a key that the data doesn't have. */
export function levelsOf(key: string, runs: readonly Run[], place: string): string[] {
  if (key === "run") return runs.map((run) => run.name);
  const levels = runs.flatMap((run) => {
    if (run.kind === "outcomes")
      return run.revisions.map((revision) => levelOf(key, run, revision));
    throw new InputError(
      place,
      `the run ${quote(run.name)} is only counts, which don't hold each attempt's ${key}.`,
      "Give the logs that the counts came from.",
    );
  });
  const known = distinct(levels);
  if (known.length > 0) return known;
  const keys = ["run", "target", "shown", ...FIELDS, ...factorsOf(runs)];
  if (keys.includes(key))
    throw new InputError(place, `no attempt has any ${key}.`, "Fill in that column.");
  throw new InputError(place, `attempts have no ${quote(key)}.`, suggest(key, keys));
}
