import { guard } from "./table/formula-guard.js";

/** Text stays text in a spreadsheet; numbers keep all their digits; null and undefined are empty. */
export type Value = string | number | boolean | null | undefined;

export function csvLine(values: readonly Value[]): string {
  return `${csvCells(values)}\n`;
}

/** A part of a line. */
export function csvCells(values: readonly Value[]): string {
  return values.map(csvCell).join(",");
}

function csvCell(value: Value): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = guard(value);
  // Other delimiters are quoted too, since a spreadsheet may be set to split at them.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export type CsvColumn<Row> = [header: string, valueOf: (row: Row) => Value];

/** A table with its `required` columns, and those `optional` ones that hold anything. */
export function csvTable<Row>(
  rows: readonly Row[],
  required: readonly CsvColumn<Row>[],
  optional: readonly CsvColumn<Row>[] = [],
): string {
  const used = optional.filter(([, valueOf]) => rows.some((row) => valueOf(row) !== undefined));
  const columns = [...required, ...used];
  const lines = rows.map((row) => csvLine(columns.map(([, valueOf]) => valueOf(row))));
  return csvLine(columns.map(([header]) => header)) + lines.join("");
}
