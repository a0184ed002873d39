// Reads one of our tables, with the checks and the counts that all of them get.
import type { TableFile } from "../../io/table/cell-grid.js";
import type { Column, Row } from "../../io/table/column.js";
import { normalize, type Header, type TableSpec } from "../../io/table/header.js";
import { readTable, type RowCount } from "../../io/table/table.js";
import type { Warn } from "../../model/problems.js";
import { count, nearest, quote } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";

/** A column that is spelt much like another of the table, which is one of ours. */
interface Lookalike {
  column: Column;
  ours: Column;
  /** The rows in which only the lookalike is filled. */
  rows: number;
  firstRow?: number;
  /** A row that fills both shows that they are two columns. */
  isDistinct: boolean;
}

/** Is `readTable`, and also warns of a key that is misspelt in only some rows. */
export async function readCheckedTable<Name extends string>(
  table: TableFile,
  spec: TableSpec<Name>,
  context: ReadContext,
  start: (header: Header<Name>) => (row: Row) => void,
): Promise<RowCount> {
  let lookalikes: Lookalike[] = [];
  const rows = await readTable(table, spec, context, (header) => {
    const onRow = start(header);
    lookalikes = lookalikesIn(header);
    if (lookalikes.length === 0) return onRow;
    return (row) => {
      for (const lookalike of lookalikes) watch(lookalike, row);
      onRow(row);
    };
  });
  for (const lookalike of lookalikes) warnIfMisspelt(lookalike, table.label, context.warn);
  return rows;
}

/** Enters the rows that a table held, and those that never reached its reader. A row may hold several records. */
export function enterRows(
  account: LogAccount,
  kind: string,
  { found, blank, aboveHeader }: RowCount,
  recordsInRow = 1,
): void {
  account.found(kind, (found - blank - aboveHeader) * recordsInRow + aboveHeader);
  account.leftOut(kind, "above the header", aboveHeader);
}

function lookalikesIn({ columns, others }: Header): Lookalike[] {
  const present = Object.values(columns).filter((column) => column.present);
  return others.flatMap((column) =>
    present
      .filter((ours) => isSlip(normalize(column.header), normalize(ours.header)))
      .map((ours) => ({ column, ours, rows: 0, isDistinct: false })),
  );
}

/** Two edits make another word of a short one, as "tool" of "goal", unless they only swap letters. */
function isSlip(word: string, ours: string): boolean {
  if (nearest(word, [ours]) === undefined) return false;
  const newLetters = [...word].filter((letter) => !ours.includes(letter)).length;
  const lostLetters = [...ours].filter((letter) => !word.includes(letter)).length;
  return ours.length > 4 || newLetters + lostLetters <= 2;
}

function watch(lookalike: Lookalike, row: Row): void {
  if (lookalike.isDistinct || lookalike.column.text(row) === undefined) return;
  lookalike.isDistinct = lookalike.ours.text(row) !== undefined;
  lookalike.rows++;
  lookalike.firstRow ??= row.number;
}

function warnIfMisspelt(lookalike: Lookalike, file: string, warn: Warn): void {
  const { column, ours, rows, firstRow, isDistinct } = lookalike;
  if (isDistinct || rows === 0) return;
  warn(
    "misspelt-column",
    "Some rows lack a column, and have one that is spelt much like it. They were read as empty " +
      "there. Correct the spelling, or give the other column a name less like it.",
    `${file} (${quote(column.header)} for ${quote(ours.header)} in ${count(rows, "row")}, first in row ${firstRow})`,
  );
}
