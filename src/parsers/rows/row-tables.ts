import { checkRows, describeKind, isPlainObject, type Rows } from "../../io/table/row-table.js";
import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import { TABLE_NAMES } from "../tables/table-specs.js";

/**
 * Data in memory. Each table is an array with an object for each row, or an Arquero table, and has
 * the columns of the file of that name.
 */
export interface RowTables {
  /** Stands where a folder's name would: it names a run that the tables don't. "data" if absent. */
  name?: string;
  runs?: Rows;
  revisions?: Rows;
  outcomes?: Rows;
  agents?: Rows;
  /** For streams, its columns are `task`, and `group` or `template`. */
  tasks?: Rows;
  probe?: Rows;
  /** Scores on tasks that the loop never used, in the form of `outcomes`. */
  heldOut?: Rows;
  /** Stands alone, in place of revisions and outcomes. */
  counts?: Rows;
  episodes?: Rows;
  totals?: Rows;
  /** One bank, with a row for each task that left something in it: `task_id`, `memory_items`, `status`. */
  memories?: Rows;
  /** The columns are `site` and `action_list`. */
  trajectories?: Rows;
  /** The columns are `family_id`, `change_types`, `what_changed` and `why_changed`. */
  patches?: Rows;
  /** The columns are `site`, and `text`, which holds one workflow or a whole file of them. */
  workflows?: Rows;
}

export type TableKey = Exclude<keyof RowTables, "name">;

/** In the order in which a folder would list their files. */
export const STREAM_KEYS = [
  "episodes",
  "memories",
  "patches",
  "tasks",
  "totals",
  "trajectories",
  "workflows",
] as const satisfies readonly TableKey[];

export const TABLE_KEYS: readonly TableKey[] = [
  ...new Set([...TABLE_NAMES, ...STREAM_KEYS, "heldOut" as const]),
];

export const DEFAULT_NAME = "data";

/** Refuses unknown keys and values that are no tables, which JavaScript callers can pass. */
export function checkRowTables(tables: unknown): void {
  if (tables instanceof Promise) {
    throw new InputError(
      DEFAULT_NAME,
      "this is a promise, not a set of tables.",
      "Await it first.",
    );
  }
  if (!isPlainObject(tables) || typeof tables.columnNames === "function") {
    throw new InputError(
      DEFAULT_NAME,
      "this is not a set of tables.",
      "Give an object with a key for each table, such as { revisions, outcomes }.",
    );
  }
  const knownKeys: readonly string[] = [...TABLE_KEYS, "name"];
  for (const [key, value] of Object.entries(tables)) {
    if (!knownKeys.includes(key)) {
      throw new InputError(quote(key), "there is no table of this name.", suggest(key, knownKeys));
    }
    if (value === undefined) continue;
    if (key === "name") checkName(value);
    else checkRows(value, key);
  }
}

/**
 * The tables as they are now. Reading goes on after a call has returned, by when a caller's loop may
 * have changed them for its next call. An Arquero table can't be changed, and so needs no copy.
 */
export function snapshotOf(tables: RowTables): RowTables {
  checkRowTables(tables);
  const copies = Object.entries(tables).map(([key, rows]: [string, unknown]) => [
    key,
    Array.isArray(rows) ? rows.map(copyOfRow) : rows,
  ]);
  return Object.fromEntries(copies) as RowTables;
}

/** What is no row stays as it is, to be refused by its reader. */
function copyOfRow(row: unknown): unknown {
  if (!isPlainObject(row)) return row;
  const copy = { ...row };
  for (const [key, value] of Object.entries(copy)) {
    if (Array.isArray(value)) copy[key] = [...(value as unknown[])];
  }
  return copy;
}

function checkName(name: unknown): void {
  if (typeof name === "string" && name.trim() !== "") return;
  const problem = typeof name === "string" ? "it is empty." : `it is ${describeKind(name)}.`;
  throw new InputError("name", problem, "Give text, or leave it out.");
}
