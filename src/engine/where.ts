// Matches a plan's `where` against rows of any kind: a run's attempts, or a stream's episodes.
import { InputError } from "../model/problems.js";
import { quote, suggest } from "../model/text.js";

export type Level = string | number | boolean;

/** Keeps the attempts that match every key. A list of levels matches any of them. */
export type Where = Record<string, Level | Level[]>;

/** What a filter must know of the rows that it chooses among. */
export interface Filterable<Row> {
  /** What a message calls one row. */
  noun: string;
  levelOf: (row: Row, key: string) => string | undefined;
  /** The levels that the rows have. It refuses a key that none of them has. */
  levelsOf: (key: string, place: string) => string[];
}

/** A key or a level that no row has is an error, never an empty result. */
export function matcherFor<Row>(
  where: Where,
  rows: Filterable<Row>,
  place: string,
): (row: Row) => boolean {
  const conditions = Object.entries(where).map(([key, levels]) => {
    const spellings = [levels].flat().flatMap((level) => spellingsOf(key, level, rows, place));
    return { key, accepted: new Set<string | undefined>(spellings) };
  });
  return (row) => conditions.every(({ key, accepted }) => accepted.has(rows.levelOf(row, key)));
}

/** The data's spellings of a plan's level: a spreadsheet saves true as TRUE, and pandas 1 as 1.0. */
export function spellingsOf<Row>(
  key: string,
  level: Level,
  rows: Filterable<Row>,
  place: string,
): string[] {
  const known = rows.levelsOf(key, place);
  const wanted = String(level);
  const matches = known.filter((spelling) =>
    typeof level === "boolean" ? spelling.toLowerCase() === wanted : spelling === wanted,
  );
  if (matches.length > 0) return matches;
  const asDecimal = `${wanted}.0`;
  if (known.includes(asDecimal)) return [asDecimal];
  throw unknownLevel(rows.noun, key, wanted, known, place);
}

/** Refuses a level that no row has in just this spelling. */
export function checkExactLevel<Row>(
  key: string,
  level: string,
  rows: Filterable<Row>,
  place: string,
): void {
  const known = rows.levelsOf(key, place);
  if (!known.includes(level)) throw unknownLevel(rows.noun, key, level, known, place);
}

function unknownLevel(
  noun: string,
  key: string,
  level: string,
  known: readonly string[],
  place: string,
): InputError {
  return new InputError(place, `no ${noun} has ${key} = ${quote(level)}.`, suggest(level, known));
}
