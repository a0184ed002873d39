import { checkLimit, LIMITS } from "../../model/limits.js";
import { isFilled, type TableFile } from "./cell-grid.js";
import { MISSING } from "./cell-words.js";
import type { Column, Row } from "./column.js";
import { findHeader, type FoundHeader } from "./find-header.js";
import { bindHeader, type Header, type TableContext, type TableSpec } from "./header.js";
import { RowChecks, type RowCount } from "./row-checks.js";

export type { RowCount };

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
  const rows: RowCount = { found: 0, blank: 0, aboveHeader: 0 };
  await table.open(context.warn, async (readings) => {
    const found = findHeader(readings, table.label, spec, context);
    const { reading, row } = found;
    const { header, twins } = bindHeader(table.label, row, reading, spec, context);
    const onRow = start(header);
    const scores = header.others.filter((column) => spec.isScoreHeader?.(column.header));
    await checkOutcomes(table, readings.indexOf(reading), found, scores);

    const checks = new RowChecks({ found, header, twins, spec }, rows, context.warn);
    await reading.each((next, ended) => {
      if (checks.admit(next, ended)) onRow(next);
    });
  });
  return rows;
}

/** Counting a wide table's scores is far quicker than storing them, so too many are refused early. */
async function checkOutcomes(
  table: TableFile,
  readingIndex: number,
  { reading, row: headerRow }: FoundHeader,
  scores: Column[],
): Promise<void> {
  if (scores.length === 0 || (reading.mostCells ?? 0) <= LIMITS.outcomes.most) return;
  let outcomes = 0;
  const countRow = ({ cells, number }: Row): void => {
    if (number <= headerRow.number) return;
    for (const { index } of scores) outcomes += Number(holdsValue(cells[index]));
    checkLimit("outcomes", outcomes, table.label);
  };
  // The table's warnings are given when it is really read.
  await table.open(
    () => {},
    async (readings) => readings[readingIndex]!.each(countRow),
  );
}

function holdsValue(cell = ""): boolean {
  if (cell === "0" || cell === "1") return true;
  return isFilled(cell) && !MISSING.has(cell.trim().toLowerCase());
}
