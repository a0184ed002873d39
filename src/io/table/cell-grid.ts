import { InputError, type Warn } from "../../model/problems.js";
import type { Source } from "../source.js";
import type { Row } from "./column.js";

/** `ended` is false for a last row without a line end, which may have been cut off. */
export type VisitRow = (row: Row, ended: boolean) => void;

/** One way to read a table. CSV offers one for each delimiter. */
export interface Reading {
  /** The first rows, among which the header is looked for. */
  rows: Row[];
  decimalComma: boolean;
  /** Whether the form has a missing value of its own, so that the text NA can be a name. */
  typed?: boolean;
  /** Whether the first cells of the header and of the next row are in quotes, as R writes them. */
  quoted?: boolean;
  /** No more cells than this are filled. Absent where the table is in memory already. */
  mostCells?: number;
  /** Streams every row. */
  each(onRow: VisitRow): Promise<void> | void;
}

/** A table in any form, as rows of text. */
export interface TableFile {
  label: string;
  open(warn: Warn, use: (readings: Reading[]) => Promise<void>): Promise<void>;
}

/** Makes a table of a file in one form. */
export type Form = (source: Source, path: string) => TableFile;

/** The header must be among this many rows at a table's start. */
export const HEAD_ROWS = 30;

/** A table that is already in memory. */
export function readingOf(rows: Row[]): Reading {
  return {
    rows: rows.slice(0, HEAD_ROWS),
    decimalComma: false,
    each: (onRow) => rows.forEach((row) => onRow(row, true)),
  };
}

/** Typed values as CSV would hold them, so that every form goes through the same checks. */
export function typedRow(values: readonly unknown[], label: string, number: number): Row {
  const row: Row = { cells: values.map(cellText), number };
  for (let index = 0; index < values.length; index++) {
    if (!hasLostDigits(values[index])) continue;
    const problem = `the number ${row.cells[index]} is too long to keep its digits.`;
    const cure = "If it is an id, store it as text.";
    addFault(row, index, () => new InputError(`${label}, row ${number}`, problem, cure));
  }
  return row;
}

export function addFault(row: Row, index: number, refusal: () => InputError): void {
  row.faults ??= new Map();
  row.faults.set(index, refusal);
}

export function isFilled(cell: string | undefined): boolean {
  return cell !== undefined && cell.trim() !== "";
}

export function isBlank(cells: readonly string[]): boolean {
  return !cells.some(isFilled);
}

function hasLostDigits(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(hasLostDigits);
  return Number.isInteger(value) && !Number.isSafeInteger(value);
}

function cellText(value: unknown): string {
  if (value === null || value === undefined || Number.isNaN(value)) return "";
  if (typeof value === "string") return value.normalize();
  if (Array.isArray(value)) return value.map(cellText).join("|");
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? "";
  if (typeof value !== "object") return (value as number | bigint | boolean).toString();
  return JSON.stringify(value, (_, item: unknown) => (typeof item === "bigint" ? `${item}` : item));
}
