// Flattens nested results into rows, with a table for each list of records.
import { isObject, type JsonObject } from "../io/json.js";

export type Row = Map<string, unknown>;

/** The keys under which results hold a `[low, high]`. */
const RANGE_KEY = /(interval|band|confidenceSequence)$/i;

/** The columns that say which record a row is, and so are repeated in the rows of its lists. */
const IDENTIFYING_COLUMN = /^(run|scoring|cause|system|order|site|group(\..*)?)$/;

interface Flattened {
  row: Row;
  lists: [name: string, records: JsonObject[]][];
}

/** The records' rows are under `topName`. Each list of records inside them is named by its path. */
export function rowsByTable(records: readonly object[], topName: string): Map<string, Row[]> {
  const tables = new Map<string, Row[]>();
  const addRecord = (record: object, path: string[], inherited: Row): void => {
    const flattened: Flattened = { row: new Map(inherited), lists: [] };
    flatten(record, "", flattened);
    const name = path.join(".") || topName;
    if (!tables.has(name)) tables.set(name, []);
    tables.get(name)!.push(flattened.row);

    // An analysis's own keys describe its request, and tell none of its records from another.
    const identity =
      path.length === 0
        ? []
        : [...flattened.row].filter(([column]) => IDENTIFYING_COLUMN.test(column));
    for (const [listName, items] of flattened.lists) {
      for (const [index, item] of items.entries()) {
        const position: [string, number][] = path.length === 0 ? [] : [["item", index + 1]];
        addRecord(item, [...path, listName], new Map([...identity, ...position]));
      }
    }
  };
  for (const record of records) addRecord(record, [], new Map());
  return tables;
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

/** Every column that any row has, with null where a row lacks it. */
export function columnsOf(rows: readonly Row[]): Map<string, unknown[]> {
  const names = new Set(rows.flatMap((row) => [...row.keys()]));
  return new Map([...names].map((name) => [name, rows.map((row) => row.get(name) ?? null)]));
}
