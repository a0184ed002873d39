// A table of revisions as a design: each row's parent and levels, and nothing that came of it.
import type { TableFile } from "../../io/table/cell-grid.js";
import { readTable } from "../../io/table/table.js";
import { InputError, type Warn } from "../../model/problems.js";
import { REVISIONS } from "./table-specs.js";

export interface SheetRow {
  /** The rows of one target have one number, from 0. */
  unit: number;
  levels: Map<string, string>;
}

export async function readSheetRows(table: TableFile, warn: Warn): Promise<SheetRow[]> {
  const rows: SheetRow[] = [];
  const units = new Map<string | undefined, number>();
  const context = { warn, columns: new Map<string, string>(), mapped: new Set<string>() };
  await readTable(table, REVISIONS, context, ({ columns, others }) => (row) => {
    const parent = columns.parent.requiredText(row);
    const levels = new Map([["parent", parent]]);
    const enter = (key: string, level: string | undefined): void => {
      if (level !== undefined) levels.set(key, level);
    };
    enter("run", columns.run.text(row));
    enter("goal", columns.goal.id(row));
    for (const factor of others) enter(factor.header, factor.text(row));

    const target = columns.target.id(row);
    if (!units.has(target)) units.set(target, units.size);
    rows.push({ unit: units.get(target)!, levels });
  });
  if (rows.length === 0) {
    throw new InputError(table.label, "it has no rows.", "Give the file that assign wrote.");
  }
  return rows;
}
