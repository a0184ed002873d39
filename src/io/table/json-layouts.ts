// The ways in which pandas and R lay a table out in JSON.
import { isObject, type JsonObject } from "../json.js";

/** An index has lost its name in JSON, so it is a first column with an empty header. */
export interface Layout {
  headers: unknown[];
  length: number;
  valuesAt: (rowIndex: number) => unknown[];
}

/** Of two ways to turn a table, one with more columns than this is not worth trying. */
const MOST_COLUMNS = 50_000;

/** The layouts that a value may be in. There are none if it is no table. */
export function layoutsOf(value: unknown): Layout[] {
  if (Array.isArray(value)) return value.every(isObject) ? [ofRecords(value)] : [];
  if (!isObject(value)) return [];
  const { columns, data, index } = value;
  if (Array.isArray(columns) && Array.isArray(data)) return ofSplit(columns, data, index);

  // pandas' `table` layout has one list of records, beside a schema.
  const members = Object.values(value);
  const lists = members.filter((member): member is unknown[] => Array.isArray(member));
  if (lists.length === 1 && lists[0]!.every(isObject)) return [ofRecords(lists[0])];
  if (lists.length === members.length) return ofLists(Object.keys(value), lists);
  return members.every(isObject) ? ofMaps(Object.keys(value), members) : [];
}

/** Records needn't share their keys: R leaves out those that are NA. */
export function valuesOf(record: JsonObject, keys: readonly string[]): unknown[] {
  return keys.map((key) => valueOf(record, key));
}

function valueOf(record: JsonObject, key: string): unknown {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

function keysOf(records: readonly JsonObject[]): string[] {
  const keys = new Set<string>();
  for (const record of records) {
    for (const key of Object.keys(record)) keys.add(key);
  }
  return [...keys];
}

function ofRecords(records: JsonObject[]): Layout {
  const headers = keysOf(records);
  return { headers, length: records.length, valuesAt: (row) => valuesOf(records[row]!, headers) };
}

/** pandas' `split` layout has the names of the columns, and a list of values for each row. */
function ofSplit(names: unknown[], rows: unknown[], index: unknown): Layout[] {
  const isWhole = (row: unknown): row is unknown[] =>
    Array.isArray(row) && row.length === names.length;
  if (!rows.every(isWhole)) return [];
  const labels = Array.isArray(index) ? index.map(asOneLabel) : [];
  const valuesAt = (row: number): unknown[] => [labels[row], ...rows[row]!];
  return [{ headers: ["", ...names], length: rows.length, valuesAt }];
}

/** The levels of an index are spelt as the other layouts spell them, lest they pass for a list of ids. */
function asOneLabel(label: unknown): unknown {
  return Array.isArray(label) ? `(${label.join(", ")})` : label;
}

/** Each column is a list. */
function ofLists(headers: string[], columns: unknown[][]): Layout[] {
  const length = columns[0]?.length ?? 0;
  if (columns.some((column) => column.length !== length)) return [];
  return [{ headers, length, valuesAt: (row) => columns.map((column) => column[row]) }];
}

/** pandas' `columns` and `index` layouts are both maps of maps, and only their keys tell which. */
function ofMaps(outerKeys: string[], maps: JsonObject[]): Layout[] {
  const innerKeys = keysOf(maps);
  const byColumn: Layout = {
    headers: ["", ...outerKeys],
    length: innerKeys.length,
    valuesAt: (row) => [innerKeys[row], ...maps.map((map) => valueOf(map, innerKeys[row]!))],
  };
  const byRow: Layout = {
    headers: ["", ...innerKeys],
    length: outerKeys.length,
    valuesAt: (row) => [outerKeys[row], ...valuesOf(maps[row]!, innerKeys)],
  };
  const isNumbered = outerKeys.every((key) => /^\d+$/.test(key));
  const layouts = isNumbered ? [byRow, byColumn] : [byColumn, byRow];
  return layouts.filter(({ headers }, rank) => rank === 0 || headers.length <= MOST_COLUMNS);
}
