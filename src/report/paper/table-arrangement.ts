// Chooses a table's columns, joins intervals to their estimates, and puts a factor across the top.
import { groupBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import type { TableSettings } from "../../model/table-settings.js";
import { listOf, quote, suggest } from "../../model/text.js";
import { textOf, type Cell, type Table } from "../document.js";
import { columnKeysOf, isIntervalHeader, slug } from "./column-names.js";

/** A column to show, by its index in the table that the report made. */
interface Shown {
  column: number;
  /** The column of the intervals that share its cells. */
  interval?: number;
}

interface Arrangement {
  labels: number[];
  values: Shown[];
  /** The column of labels whose levels go across the top. */
  across?: number;
}

/** It throws if the settings don't fit the table. `place` names the settings. */
export function arrangementOf(table: Table, settings: TableSettings, place: string): Arrangement {
  const all = table.headers.map((_, column) => column);
  const isLabel = (column: number): boolean => column < table.labelColumns;
  const chosen = settings.columns && chosenColumns(table, settings.columns, `${place}, columns`);
  const across =
    settings.across === undefined
      ? undefined
      : acrossColumn(table, settings.across, `${place}, across`);
  const labels = (chosen?.some(isLabel) ? chosen : all).filter(
    (column) => isLabel(column) && column !== across,
  );
  const numbers = (chosen ?? all).filter((column) => !isLabel(column));
  if (across !== undefined && numbers.length === 0) {
    throw new InputError(
      `${place}, across`,
      "there is no column of numbers to put under its levels.",
      "Add one to columns, or remove across.",
    );
  }
  const isJoined = settings.intervals === "joined";
  const values = isJoined ? joined(table, numbers) : numbers.map((column) => ({ column }));
  if (isJoined && values.every((value: Shown) => value.interval === undefined)) {
    throw new InputError(
      `${place}, intervals`,
      "no column that is shown has an interval.",
      "Add an estimate to columns, or remove intervals.",
    );
  }
  const arrangement = { labels, values, across };
  checkRowsDiffer(table, arrangement, place);
  return arrangement;
}

/** The columns that an arrangement leaves out, by their names. */
export function hiddenColumns(table: Table, { labels, values, across }: Arrangement): string[] {
  const shown = [...labels, across, ...values.flatMap((value) => [value.column, value.interval])];
  return columnNamesOf(table).filter((_, column) => !shown.includes(column));
}

/** A column's header, or its key where the header recurs. */
function columnNamesOf(table: Table): string[] {
  const keys = columnKeysOf(table);
  return table.headers.map((header, column) =>
    table.headers.indexOf(header) === table.headers.lastIndexOf(header) ? header : keys[column]!,
  );
}

/** A column is named by its header, or by the last part of its macros' keys. */
function columnNamed(table: Table, name: string, place: string): number {
  const keys = columnKeysOf(table);
  const all = table.headers.map((_, column) => column);
  const exact = all.filter((column) => table.headers[column] === name);
  const matches =
    exact.length > 0
      ? exact
      : all.filter((column) => [keys[column], slug(table.headers[column]!)].includes(name));
  if (matches.length === 1) return matches[0]!;
  if (matches.length === 0) {
    const cure = suggest(name, columnNamesOf(table));
    throw new InputError(place, `the table has no column ${quote(name)}.`, cure);
  }
  const choices = [...new Set(matches.map((column) => keys[column]!))];
  throw new InputError(
    place,
    `${matches.length} columns are called ${quote(name)}.`,
    choices.length > 1 ? `Write one of: ${listOf(choices, 12)}.` : "Remove columns, to show all.",
  );
}

function chosenColumns(table: Table, names: readonly string[], place: string): number[] {
  const columns = names.map((name) => columnNamed(table, name, place));
  for (const [index, column] of columns.entries()) {
    const name = quote(names[index]!);
    if (columns.indexOf(column) < index) {
      throw new InputError(place, `${name} is listed twice.`, "List it once.");
    }
    if (column < table.labelColumns && index > 0 && columns[index - 1]! >= table.labelColumns) {
      throw new InputError(place, `${name} holds labels.`, "List it before the numbers.");
    }
  }
  return columns;
}

function acrossColumn(table: Table, name: string, place: string): number {
  const labelHeaders = table.headers.slice(0, table.labelColumns);
  const column = labelHeaders.findIndex((header) => header === name || slug(header) === name);
  if (column >= 0) return column;
  const problem = `the table has no column of labels called ${quote(name)}.`;
  throw new InputError(place, problem, suggest(name, labelHeaders));
}

function joined({ headers }: Table, columns: readonly number[]): Shown[] {
  const isInterval = (column: number): boolean => isIntervalHeader(headers[column] ?? "");
  return columns
    .filter((column) => !(isInterval(column) && columns.includes(column - 1)))
    .map((column) => ({ column, interval: isInterval(column + 1) ? column + 1 : undefined }));
}

function rowName(row: readonly Cell[], columns: readonly number[]): string {
  return JSON.stringify(columns.map((column) => textOf(row[column])));
}

/** Numbers whose labels are hidden could be taken for each other's. */
function checkRowsDiffer(table: Table, { labels, across }: Arrangement, place: string): void {
  const shown = across === undefined ? labels : [...labels, across];
  for (const alike of groupBy(table.rows, (row) => rowName(row, shown)).values()) {
    if (alike.length === 1) continue;
    const telling = table.headers
      .slice(0, table.labelColumns)
      .find((_, column) => new Set(alike.map((row) => textOf(row[column]))).size > 1);
    if (telling !== undefined) {
      throw new InputError(
        `${place}, columns`,
        `without ${quote(telling)}, some rows can't be told apart.`,
        "Add it to columns, or put it across.",
      );
    }
    if (across !== undefined) {
      const problem = "some rows have the same labels, and would share their cells.";
      throw new InputError(`${place}, across`, problem, "Remove across.");
    }
  }
}

/** The table with only these columns. `levels` are those that go across the top, in their order. */
export function arranged(table: Table, arrangement: Arrangement, levels: readonly string[]): Table {
  const { labels, values, across } = arrangement;
  const { headers, rows } = table;
  const valueHeaders = values.map(({ column, interval }) =>
    interval === undefined ? headers[column]! : `${headers[column]} [${headers[interval]}]`,
  );
  const labelHeaders = labels.map((column) => headers[column]!);
  const labelsOf = (row: readonly Cell[]): Cell[] => labels.map((column) => row[column]);
  const valuesOf = (row?: readonly Cell[]): Cell[] =>
    values.map((shown) => row && cellOf(row, shown));
  const notes = notesOnShown(table, [...labelHeaders, ...valueHeaders], arrangement);
  const base = { ...table, labelColumns: labels.length, notes };
  if (across === undefined) {
    return {
      ...base,
      headers: [...labelHeaders, ...valueHeaders],
      rows: rows.map((row) => [...labelsOf(row), ...valuesOf(row)]),
    };
  }

  const levelOf = (row: readonly Cell[]): string => textOf(row[across]);
  const lines = [...groupBy(rows, (row) => rowName(row, labels)).values()];
  const pooled = new Set(table.pooledRows?.map((index) => rows[index]));
  const spanned = levels.flatMap((level) => valueHeaders.map((header) => ({ level, header })));
  return {
    ...base,
    headers: [...labelHeaders, ...spanned.map(({ level, header }) => `${level}: ${header}`)],
    rows: lines.map((members) => [
      ...labelsOf(members[0]!),
      ...levels.flatMap((level) => valuesOf(members.find((row) => levelOf(row) === level))),
    ]),
    pooledRows: lines.flatMap((members, index) =>
      members.every((row) => pooled.has(row)) ? index : [],
    ),
    layout: { ...table.layout, spanned: [...labels.map(() => undefined), ...spanned] },
  };
}

/** Drops each sentence, such as "OR: the odds ratio.", that explains a term which no header still has. */
function notesOnShown(table: Table, shown: readonly string[], { across }: Arrangement): string[] {
  const isShown = (header: string): boolean =>
    shown.some((text) => ` ${text.replace(/[[\],]/g, " ")} `.includes(` ${header} `));
  const hidden = table.headers.filter(
    (header, column) => column !== across && !shown.includes(header) && !isShown(header),
  );
  const isNeeded = (sentence: string): boolean =>
    !hidden.some((header) => sentence.startsWith(`${header}: `));
  return table.notes
    .map((note) =>
      note
        .split(/(?<=\.) /)
        .filter(isNeeded)
        .join(" "),
    )
    .filter((note) => note !== "");
}

function cellOf(row: readonly Cell[], { column, interval }: Shown): Cell {
  if (interval === undefined || row[interval] === undefined) return row[column];
  return `${textOf(row[column])} ${textOf(row[interval])}`;
}
