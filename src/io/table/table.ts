import { InputError } from "../../model/problems.js";
import { count } from "../../model/text.js";
import type { ReadContext } from "../../parsers/parser.js";
import type { Row } from "./column.js";
import type { Reading, TableFile } from "./cell-grid.js";
import { bindHeader, headerFit, missingColumns, type Header, type TableSpec } from "./header.js";

/**
 * Streams a table in any form. `start` sees the header and returns what to do with each row. The
 * header row, and a CSV's delimiter, are found by looking for the columns that `spec` requires.
 */
export function readTable<Name extends string>(
  table: TableFile,
  spec: TableSpec<Name>,
  context: ReadContext,
  start: (header: Header<Name>) => (row: Row) => void,
): Promise<void> {
  const file = table.label;
  return table.open(context.warn, async (readings) => {
    const { reading, header } = findHeader(readings, file, spec, context);
    const bound = bindHeader(file, header, reading.decimalComma, spec, context);
    const onRow = start(bound);
    const width = header.cells.findLastIndex((cell) => cell.trim() !== "") + 1;
    const essential = [...spec.required, ...(spec.essential ?? [])];
    const needed = Math.max(...essential.map((name) => bound.columns[name].index)) + 1;

    await reading.each((row, ended) => {
      if (row.number <= header.number || isBlank(row.cells)) return;
      // Some writers drop empty cells at the end of a row, but so does a cut-off file.
      if (row.cells.length !== width) checkWidth(row, width, ended ? needed : width, file);
      onRow(row);
    });
  });
}

function isBlank(cells: string[]): boolean {
  return cells.every((cell) => cell.trim() === "");
}

function findHeader(
  readings: Reading[],
  file: string,
  spec: TableSpec,
  context: ReadContext,
): { reading: Reading; header: Row } {
  const candidates = readings.flatMap((reading) =>
    reading.rows
      .filter(({ cells }) => !isBlank(cells))
      .map((row) => ({ reading, ...row, ...headerFit(row.cells, spec, context) })),
  );
  if (candidates.length === 0) {
    throw new InputError(file, "the file is empty.", "Restore it, or give it a header and rows.");
  }
  const { reading, number, cells, missing } = candidates.reduce((best, next) => {
    const gain =
      best.missing.length - next.missing.length ||
      next.found - best.found ||
      (next.number === best.number ? next.cells.length - best.cells.length : 0);
    return gain > 0 ? next : best;
  });
  if (missing.length > 0) throw missingColumns(file, missing, cells);

  // A title is one cell. More than that above the header could be data.
  const filled = (row: Row): number => row.cells.filter((cell) => cell.trim() !== "").length;
  if (reading.rows.some((row) => row.number < number && filled(row) > 1)) {
    context.warn(
      "rows-above-header",
      `${file}: the header is in row ${number}, and the ${count(number - 1, "row")} above it ` +
        "went unread. If there is data there, move it below the header.",
    );
  }
  // R's write.table gives its row names no header cell.
  const body = reading.rows.filter((row) => row.number > number && filled(row) > 0);
  const hasRowNames =
    body.every((row, i) => row.cells.length === cells.length + 1 && row.cells[0] === `${i + 1}`) &&
    body.some((row) => row.cells.at(-1) !== "");
  return { reading, header: { cells: hasRowNames ? ["", ...cells] : cells, number } };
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
