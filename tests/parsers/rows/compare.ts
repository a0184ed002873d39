// Reads the same data from memory and from files, so that a test can compare the two.
import { basename, sep } from "node:path";
import type { InputOptions } from "../../../src/parsers/input.js";
import { InputError, type Warning } from "../../../src/model/problems.js";
import { WarningLog } from "../../../src/model/warning-log.js";
import { readInputs } from "../../../src/node/read-inputs.js";
import { readRows } from "../../../src/parsers/rows/read-rows.js";
import { type RowTables } from "../../../src/parsers/rows/row-tables.js";
import { folder, type Tree } from "../../support/files.js";

export type Tables = Record<string, object[]>;

export interface Settings extends InputOptions {
  holdsStreams?: boolean;
  parents?: string[];
}

export async function fromRows(tables: RowTables, settings: Settings = {}) {
  const { holdsStreams, parents, ...options } = settings;
  const log = new WarningLog();
  const { runs, logs, streams } = await readRows({ name: "study", ...tables }, options, log, {
    holdsStreams,
    parents,
  });
  return { runs: runs.map(({ run }) => run), logs, streams, warnings: log.list() };
}

/** Every place is given as the rows would name it: `outcomes, row 2` for `…/outcomes.jsonl, line 2`. */
export async function fromFolder(path: string, settings: Settings = {}) {
  const { holdsStreams = false, parents, ...options } = settings;
  const asRows = (text: string): string =>
    text
      .replaceAll(path + sep, "")
      .replaceAll(path, "study")
      .replaceAll(".jsonl, line", ", row")
      .replace(/\.(jsonl?|csv)\b/g, "");
  const log = new WarningLog();
  const { runs, logs, streams } = await readInputs([{ path, ...options }], log, {
    holdsStreams: () => holdsStreams,
    parents,
  }).catch((error: Error) => {
    error.message = asRows(error.message);
    throw error;
  });
  for (const record of [...(streams?.episodes ?? []), ...(streams?.totals ?? [])]) {
    record.place = asRows(record.place);
  }
  const warningText = asRows(JSON.stringify(log.list())).replaceAll(`${basename(path)}/`, "");
  const warnings = JSON.parse(warningText) as Warning[];
  return { runs: runs.map(({ run }) => run), logs, streams, warnings };
}

export const fromFiles = (tree: Tree, settings: Settings = {}) =>
  fromFolder(folder(tree), settings);

/** Saves each table as JSON Lines, with a bigint as its digits. */
export function fromJson(tables: Tables, settings: Settings = {}) {
  const toLine = (row: object): string =>
    JSON.stringify(row, (_, value) => (typeof value === "bigint" ? String(value) : value));
  const files = Object.entries(tables).map(([key, rows]) => [
    `${key}.jsonl`,
    rows.map(toLine).join("\n"),
  ]);
  return fromFiles(Object.fromEntries(files), settings);
}

/** What a reading gives, or the message with which it refuses. Any other error is thrown on. */
export async function resultOrRefusal<T>(reading: Promise<T>): Promise<T | string> {
  try {
    return await reading;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** Makes any attempt to change a value throw. */
export function frozen<T>(value: T): T {
  if (typeof value === "object" && value !== null) {
    Object.values(value).forEach(frozen);
    Object.freeze(value);
  }
  return value;
}
