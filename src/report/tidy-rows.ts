// Flattens nested results into rows, with a table for each list of records.
import { isObject, type JsonObject } from "../io/json.js";

export type Row = Map<string, unknown>;

/** The keys under which results hold a `[low, high]`. */
const RANGE_KEY = /(interval|band|confidenceSequence)$/i;

/** The columns that say which record a row is, and so are repeated in the rows of its lists. */
const IDENTIFYING_COLUMN = /^(id|run|scoring|cause|system|order|site|bank|group(\..*)?)$/;

interface Flattened {
  row: Row;
  lists: [name: string, records: JsonObject[]][];
}

/** The name of the table of the records themselves. Each list inside them is named by its path. */
export const TOP = "summary";

/**
 * A row of a list has its place there in `item`. A row of a list inside that repeats it as
 * `LIST.item`, with the columns that identify its owner, so that the two tables can be joined.
 */
export function rowsByTable(records: readonly object[]): Map<string, Row[]> {
  const tables = new Map<string, Row[]>();
  const addRecord = (record: object, name: string, inherited: Row): void => {
    const flattened: Flattened = { row: new Map(inherited), lists: [] };
    flatten(record, "", flattened);
    if (!tables.has(name)) tables.set(name, []);
    tables.get(name)!.push(flattened.row);

    const keys = keysOf(flattened.row, name);
    for (const [listName, items] of flattened.lists) {
      const path = name === TOP ? listName : `${name}.${listName}`;
      for (const [index, item] of items.entries()) {
        addRecord(item, path, new Map([...keys, ["item", index + 1]]));
      }
    }
  };
  for (const record of records) addRecord(record, TOP, new Map());
  return tables;
}

/** The columns of a row that the rows of its lists repeat. */
function keysOf(row: Row, tableName: string): Row {
  const keys: Row = new Map();
  for (const [column, value] of row) {
    // An analysis's own scoring and cause describe its request, and may not be those of its records.
    const identifies =
      tableName === TOP
        ? column === "id" || column.startsWith("group.")
        : IDENTIFYING_COLUMN.test(column);
    if (column === "item") keys.set(`${tableName}.item`, value);
    else if (identifies || column.endsWith(".item")) keys.set(column, value);
  }
  return keys;
}

function flatten(record: object, prefix: string, into: Flattened): void {
  for (const [key, value] of Object.entries(record)) {
    const column = prefix + key;
    if (value === undefined || (Array.isArray(value) && value.length === 0)) continue;
    if (Array.isArray(value) && value.every(isObject)) {
      into.lists.push([column, value]);
    } else if (isObject(value)) {
      // A run's or a group's result shares the row of its name.
      flatten(value, key === "result" ? prefix : `${column}.`, into);
    } else if (RANGE_KEY.test(key) && isRange(value)) {
      into.row.set(`${column}Low`, value[0] ?? -Infinity);
      into.row.set(`${column}High`, value[1] ?? Infinity);
    } else {
      // JSON has no Infinity, so results write it as null. In a table, null would mean absent.
      into.row.set(column, value === null ? Infinity : value);
    }
  }
}

function isRange(value: unknown): value is [number | null, number | null] {
  return (
    Array.isArray(value) &&
    value.length === 2 &&
    value.every((end) => end === null || typeof end === "number")
  );
}

/** The `usual` columns and every other that any row has, with null where a row lacks one. */
export function columnsOf(rows: readonly Row[], usual: readonly string[]): Map<string, unknown[]> {
  const names = new Set([...rows.flatMap((row) => [...row.keys()]), ...usual]);
  return new Map([...names].map((name) => [name, rows.map((row) => row.get(name) ?? null)]));
}
