import { InputError, type Warn } from "../../model/problems.js";
import { eachJsonLine, isObject, notJson, parseJson, type JsonObject } from "../json.js";
import { checkLines } from "../text-lines.js";
import type { Source } from "../source.js";
import { readText } from "../decode.js";
import type { Row } from "./column.js";
import { cellText, readingOf, type Form, type Reading } from "./cell-grid.js";

/** Records needn't share their keys: R leaves out those that are NA. */
function rowOf(record: JsonObject, keys: string[], label: string, number: number): Row {
  const own = (key: string): unknown => (Object.hasOwn(record, key) ? record[key] : undefined);
  return { cells: keys.map((key) => cellText(own(key), label, number)), number };
}

/** A row is a line. The file is read twice, first for its keys, so that it is never held whole. */
export const jsonLines: Form = (source, path) => ({
  label: source.label(path),
  open: async (warn, use) => use([await linesReading(source, path, warn)]),
});

async function linesReading(source: Source, path: string, warn: Warn): Promise<Reading> {
  const label = source.label(path);
  const each = (visit: (record: JsonObject, line: number) => void): Promise<void> =>
    source.read([path], (_, bytes) => eachJsonLine(bytes, label, warn, visit));
  await source.read([path], (_, bytes) => checkLines(source, path, bytes));
  const seen = new Set<string>();
  await each((record) => Object.keys(record).forEach((key) => seen.add(key)));
  const keys = [...seen];
  return {
    rows: [{ cells: keys, number: 0 }],
    decimalComma: false,
    each: (onRow) => each((record, line) => onRow(rowOf(record, keys, label, line), true)),
  };
}

/** A row is a record, counted from 1. */
export const json: Form = (source, path) => {
  const label = source.label(path);
  return {
    label,
    async open(warn, use) {
      let text = "";
      await source.read(
        [path],
        async (_, bytes) => void (text = await readText(bytes, label, warn)),
      );
      const parsed = parseJson(text, label);
      // JSON Lines is often saved as .json.
      if (parsed === undefined && /^\s*\{.*\}\s*\n\s*\{/.test(text)) {
        return use([await linesReading(source, path, warn)]);
      }
      if (parsed === undefined) throw notJson(text, label);
      const records = recordsOf(parsed);
      if (!records)
        throw new InputError(
          label,
          "it is no table.",
          "Save it as a list of objects, one for each row.",
        );
      const keys = [...new Set(records.flatMap((record) => Object.keys(record)))];
      const rows = records.map((record, index) => rowOf(record, keys, label, index + 1));
      return use([readingOf([{ cells: keys, number: 0 }, ...rows])]);
    },
  };
};

/** A list of records, or what pandas and R write: `split`, `table`, `index`, or a list or map a column. */
function recordsOf(value: unknown): JsonObject[] | undefined {
  if (Array.isArray(value)) return value.every(isObject) ? value : undefined;
  if (!isObject(value)) return undefined;
  const { columns, data } = value;
  if (Array.isArray(data) && Array.isArray(columns)) {
    const whole = (row: unknown): row is unknown[] =>
      Array.isArray(row) && row.length === columns.length;
    if (!data.every(whole)) return undefined;
    return data.map((row) => Object.fromEntries(columns.map((name, i) => [String(name), row[i]])));
  }
  const lists = Object.values(value).filter((item) => Array.isArray(item));
  if (lists.length === 1 && lists[0]!.every(isObject)) return lists[0];

  const entries = Object.entries(value);
  if (!entries.every(([, column]) => typeof column === "object" && column !== null))
    return undefined;
  if (entries.every(([key, row]) => /^\d+$/.test(key) && isObject(row)))
    return Object.values(value) as JsonObject[];
  const byColumn = entries as [string, JsonObject][];
  const indexes = Object.keys(byColumn[0]?.[1] ?? {});
  if (byColumn.some(([, column]) => Object.keys(column).length !== indexes.length))
    return undefined;
  return indexes.map((i) =>
    Object.fromEntries(byColumn.map(([name, column]) => [name, column[i]])),
  );
}
