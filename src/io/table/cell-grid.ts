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

/** A typed value as CSV would hold it, so that every form goes through the same checks. */
export function cellText(value: unknown, label: string, row: number): string {
  if (value === null || value === undefined || Number.isNaN(value)) return "";
  if (typeof value === "string") return value.normalize();
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) {
    throw new InputError(
      `${label}, row ${row}`,
      `the number ${value as number} is too long to keep its digits.`,
      "If it is an id, store it as text.",
    );
  }
  if (Array.isArray(value)) return value.map((item) => cellText(item, label, row)).join("|");
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? "";
  if (typeof value !== "object") return (value as number | bigint | boolean).toString();
  return JSON.stringify(value, (_, item: unknown) => (typeof item === "bigint" ? `${item}` : item));
}
