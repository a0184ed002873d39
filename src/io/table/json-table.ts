import { InputError, type Warn } from "../../model/problems.js";
import { readText } from "../decode.js";
import { eachJsonLine, isObject, notJson, parseJson, type JsonObject } from "../json.js";
import type { Source } from "../source.js";
import { checkLines } from "../text-lines.js";
import { cellText, readingOf, type Form, type Reading } from "./cell-grid.js";
import type { Row } from "./column.js";

const STARTS_AS_JSON_LINES = /^\s*\{.*\}\s*\n\s*\{/;

/** In JSON Lines, a row's number is its line. */
export const jsonLines: Form = (source, path) => ({
  label: source.label(path),
  open: async (warn, use) => use([await linesReading(source, path, warn)]),
});

/** In JSON, rows are the records, counted from 1. */
export const json: Form = (source, path) => ({
  label: source.label(path),
  open: async (warn, use) => use([await jsonReading(source, path, warn)]),
});

/** The file is read twice, first for its keys, so that it is never held whole. */
async function linesReading(source: Source, path: string, warn: Warn): Promise<Reading> {
  const label = source.label(path);
  const eachRecord = (visit: (record: JsonObject, line: number) => void): Promise<void> =>
    source.read([path], (_, bytes) => eachJsonLine(bytes, label, warn, visit));

  await source.read([path], (_, bytes) => checkLines(source, path, bytes));
  const seenKeys = new Set<string>();
  await eachRecord((record) => {
    for (const key of Object.keys(record)) seenKeys.add(key);
  });
  const keys = [...seenKeys];
  return {
    rows: [{ cells: keys, number: 0 }],
    decimalComma: false,
    each: (onRow) => eachRecord((record, line) => onRow(rowOf(record, keys, label, line), true)),
  };
}

async function jsonReading(source: Source, path: string, warn: Warn): Promise<Reading> {
  const label = source.label(path);
  let text = "";
  await source.read([path], async (_, bytes) => {
    text = await readText(bytes, label, warn);
  });
  const parsed = parseJson(text, label);
  if (parsed === undefined) {
    // JSON Lines is often saved as .json.
    if (STARTS_AS_JSON_LINES.test(text)) return linesReading(source, path, warn);
    throw notJson(text, label);
  }
  const records = recordsOf(parsed);
  if (!records) {
    throw new InputError(
      label,
      "it is no table.",
      "Save it as a list of objects, one for each row.",
    );
  }
  const keys = [...new Set(records.flatMap((record) => Object.keys(record)))];
  const rows = records.map((record, index) => rowOf(record, keys, label, index + 1));
  return readingOf([{ cells: keys, number: 0 }, ...rows]);
}

/** Records needn't share their keys: R leaves out those that are NA. */
function rowOf(record: JsonObject, keys: string[], label: string, number: number): Row {
  const valueAt = (key: string): unknown => (Object.hasOwn(record, key) ? record[key] : undefined);
  return { cells: keys.map((key) => cellText(valueAt(key), label, number)), number };
}

/** Reads a list of records, or any other layout that pandas and R write. Undefined if it is none. */
function recordsOf(value: unknown): JsonObject[] | undefined {
  if (Array.isArray(value)) return value.every(isObject) ? value : undefined;
  if (!isObject(value)) return undefined;
  const { columns, data } = value;
  if (Array.isArray(columns) && Array.isArray(data)) return recordsOfSplit(columns, data);

  // pandas' `table` layout has one list of records, beside a schema.
  const lists = Object.values(value).filter((member) => Array.isArray(member));
  if (lists.length === 1 && lists[0]!.every(isObject)) return lists[0];

  // pandas' `index` layout has each record under its row number.
  const isIndexed = Object.entries(value).every(([key, row]) => /^\d+$/.test(key) && isObject(row));
  return isIndexed ? (Object.values(value) as JsonObject[]) : recordsOfColumns(value);
}

/** pandas' `split` layout has the names of the columns, and a list of values for each row. */
function recordsOfSplit(names: unknown[], rows: unknown[]): JsonObject[] | undefined {
  const isWhole = (row: unknown): row is unknown[] =>
    Array.isArray(row) && row.length === names.length;
  if (!rows.every(isWhole)) return undefined;
  return rows.map((row) =>
    Object.fromEntries(names.map((name, index) => [String(name), row[index]])),
  );
}

/** Each column is a list, or a map from a row's index to its value. */
function recordsOfColumns(table: JsonObject): JsonObject[] | undefined {
  const isColumn = (member: unknown): boolean => typeof member === "object" && member !== null;
  if (!Object.values(table).every(isColumn)) return undefined;
  const columns = Object.entries(table) as [string, JsonObject][];
  const indexes = Object.keys(columns[0]?.[1] ?? {});
  if (columns.some(([, column]) => Object.keys(column).length !== indexes.length)) return undefined;
  return indexes.map((index) =>
    Object.fromEntries(columns.map(([name, column]) => [name, column[index]])),
  );
}
