import { InputError } from "../../model/problems.js";
import { count } from "../../model/text.js";
import type { Reading, TableFile, VisitRow } from "./cell-grid.js";
import type { Row } from "./column.js";
import {
  bindHeader,
  headerFit,
  missingColumns,
  type Header,
  type TableContext,
  type TableSpec,
} from "./header.js";

/** A row that might be the header, with how well it would serve. */
interface Candidate {
  reading: Reading;
  row: Row;
  missing: string[];
  found: number;
}

/** How many rows a table held, without its header. The rest went to the table's reader. */
export interface RowCount {
  found: number;
  blank: number;
  /** Rows that hold something, such as a title, above the header. */
  aboveHeader: number;
}

/**
 * Streams a table in any form. `start` sees the header and returns what to do with each row. The
 * header row, and a CSV's delimiter, are found by looking for the columns that `spec` requires.
 */
export async function readTable<Name extends string>(
  table: TableFile,
  spec: TableSpec<Name>,
  context: TableContext,
  start: (header: Header<Name>) => (row: Row) => void,
): Promise<RowCount> {
  const file = table.label;
  const rows: RowCount = { found: 0, blank: 0, aboveHeader: 0 };
  await table.open(context.warn, async (readings) => {
    const { reading, row } = findHeader(readings, file, spec, context);
    warnOfRowsAbove(row, reading, file, context);
    const headerRow = hasRowNames(row, reading) ? { ...row, cells: ["", ...row.cells] } : row;
    const header = bindHeader(file, headerRow, reading.decimalComma, spec, context);
    const onRow = checkingWidth(start(header), headerRow, essentialWidth(header, spec), file);
    await reading.each(belowHeader(onRow, headerRow, rows));
  });
  return rows;
}

function findHeader(
  readings: Reading[],
  file: string,
  spec: TableSpec,
  context: TableContext,
): Candidate {
  const candidates = readings.flatMap((reading) =>
    reading.rows
      .filter((row) => !isBlank(row.cells))
      .map((row): Candidate => ({ reading, row, ...headerFit(row.cells, spec, context) })),
  );
  if (candidates.length === 0) {
    throw new InputError(file, "the file is empty.", "Restore it, or give it a header and rows.");
  }
  const header = candidates.reduce((best, next) => (fitsBetter(next, best) ? next : best));
  if (header.missing.length > 0) throw missingColumns(file, header.missing, header.row.cells);
  return header;
}

function fitsBetter(candidate: Candidate, best: Candidate): boolean {
  if (candidate.missing.length !== best.missing.length) {
    return candidate.missing.length < best.missing.length;
  }
  if (candidate.found !== best.found) return candidate.found > best.found;
  // Of two delimiters for the same row, the one that splits it further is the likelier.
  const isSameRow = candidate.row.number === best.row.number;
  return isSameRow && candidate.row.cells.length > best.row.cells.length;
}

/** A title is one cell. More than that above the header could be data. */
function warnOfRowsAbove(
  header: Row,
  reading: Reading,
  file: string,
  { warn }: TableContext,
): void {
  const couldBeData = (row: Row): boolean => row.cells.filter(isFilled).length > 1;
  if (!reading.rows.some((row) => row.number < header.number && couldBeData(row))) return;
  warn(
    "rows-above-header",
    "The rows above the header went unread. If there is data there, move it below the header.",
    `${file} (header in row ${header.number})`,
  );
}

/** R's write.table numbers the rows in a first column, and gives that column no header cell. */
function hasRowNames(header: Row, reading: Reading): boolean {
  const body = reading.rows.filter((row) => row.number > header.number && !isBlank(row.cells));
  const isNumbered = ({ cells }: Row, index: number): boolean =>
    cells.length === header.cells.length + 1 && cells[0] === `${index + 1}`;
  // A delimiter at the end of each row also makes one cell too many, but an empty one.
  return body.every(isNumbered) && body.some((row) => row.cells.at(-1) !== "");
}

/** How many cells a row needs to reach every column that it may not stop short of. */
function essentialWidth<Name extends string>(header: Header<Name>, spec: TableSpec<Name>): number {
  const names = spec.required.concat(spec.essential ?? []);
  return Math.max(...names.map((name) => header.columns[name].index)) + 1;
}

/** Counts every row, and passes on those below the header that hold anything. */
function belowHeader(onRow: VisitRow, header: Row, rows: RowCount): VisitRow {
  return (row, ended) => {
    if (row.number === header.number) return;
    rows.found++;
    if (isBlank(row.cells)) rows.blank++;
    else if (row.number < header.number) rows.aboveHeader++;
    else onRow(row, ended);
  };
}

function checkingWidth(
  onRow: (row: Row) => void,
  header: Row,
  leastWidth: number,
  file: string,
): VisitRow {
  const width = header.cells.findLastIndex(isFilled) + 1;
  return (row, ended) => {
    // Some writers drop empty cells at the end of a row, but so does a cut-off file.
    if (row.cells.length !== width) checkWidth(row, width, ended ? leastWidth : width, file);
    onRow(row);
  };
}

function isFilled(cell: string): boolean {
  return cell.trim() !== "";
}

function isBlank(cells: string[]): boolean {
  return !cells.some(isFilled);
}

function checkWidth({ cells, number }: Row, width: number, least: number, file: string): void {
  if (cells.length >= least && isBlank(cells.slice(width))) return;
  throw new InputError(
    `${file}, row ${number}`,
    `it has ${count(cells.length, "cell")} where the header has ${width}.`,
    cells.length < width
      ? "If the file is cut off, restore it; otherwise complete the row, or delete it."
      : "Put quotes around any cell that holds the delimiter, or give the column a header.",
  );
}
