import { InputError, type Warn } from "../../model/problems.js";
import { readTextFile } from "../decode.js";
import { eachJsonLine, notJson, parseCells, type JsonObject } from "../json.js";
import type { Source } from "../source.js";
import { checkLines } from "../text-lines.js";
import { typedRow, type Form, type Reading } from "./cell-grid.js";
import { layoutsOf, valuesOf, type Layout } from "./json-layouts.js";

const STARTS_AS_JSON_LINES = /^\s*\{.*\}\s*\n\s*\{/;

/** In JSON Lines, a row's number is its line. */
export const jsonLines: Form = (source, path) => ({
  label: source.label(path),
  open: async (warn, use) => use([await linesReading(source, path, warn)]),
});

/** In JSON, rows are the records, counted from 1. */
export const json: Form = (source, path) => ({
  label: source.label(path),
  open: async (warn, use) => use(await jsonReadings(source, path, warn)),
});

/** The file is read twice, first for its keys, so that it is never held whole. */
async function linesReading(source: Source, path: string, warn: Warn): Promise<Reading> {
  const label = source.label(path);
  const eachRecord = (visit: (record: JsonObject, line: number) => void): Promise<void> =>
    source.read([path], (_, bytes) => eachJsonLine(bytes, label, warn, visit, parseCells));

  await source.read([path], (_, bytes) => checkLines(source, path, bytes));
  const seenKeys = new Set<string>();
  let records = 0;
  await eachRecord((record) => {
    records++;
    for (const key of Object.keys(record)) seenKeys.add(key);
  });
  const keys = [...seenKeys];
  return {
    rows: [typedRow(keys, label, 0)],
    decimalComma: false,
    typed: true,
    mostCells: records * keys.length,
    each: (onRow) =>
      eachRecord((record, line) => onRow(typedRow(valuesOf(record, keys), label, line), true)),
  };
}

async function jsonReadings(source: Source, path: string, warn: Warn): Promise<Reading[]> {
  const label = source.label(path);
  const text = await readTextFile(source, path, warn);
  const parsed = parseCells(text, label);
  if (parsed === undefined) {
    // JSON Lines is often saved as .json.
    if (STARTS_AS_JSON_LINES.test(text)) return [await linesReading(source, path, warn)];
    throw notJson(text, label);
  }
  const layouts = layoutsOf(parsed);
  if (layouts.length === 0) {
    throw new InputError(
      label,
      "it is no table.",
      "Save it as a list of objects, one for each row.",
    );
  }
  return layouts.map((layout) => layoutReading(layout, label));
}

function layoutReading({ headers, length, valuesAt }: Layout, label: string): Reading {
  return {
    rows: [typedRow(headers, label, 0)],
    decimalComma: false,
    typed: true,
    each(onRow) {
      for (let index = 0; index < length; index++) {
        onRow(typedRow(valuesAt(index), label, index + 1), true);
      }
    },
  };
}
