// Rows in memory as runs of revisions.
import { rowTable } from "../../io/table/row-table.js";
import { InputError } from "../../model/problems.js";
import type { Run } from "../../model/run.js";
import { quote } from "../../model/text.js";
import type { ReadContext } from "../read-context.js";
import { readTableSet, type TableSet } from "../tables/read-table-set.js";
import type { LogRow } from "../tables/study-draft.js";
import { TABLE_NAMES, type TableName } from "../tables/table-specs.js";
import type { RowTables } from "./row-tables.js";

/** The tables that runs are read from. Counts stand alone. */
export function runKeysOf(tables: RowTables, format: string | undefined): readonly TableName[] {
  const hasFullTables = tables.revisions !== undefined || tables.outcomes !== undefined;
  if (format === undefined) return tables.counts && !hasFullTables ? ["counts"] : TABLE_NAMES;
  if (format === "counts" && tables.counts) return ["counts"];
  if (format === "tables" && hasFullTables) return TABLE_NAMES;
  throw new InputError(
    "format",
    `these tables are not in the format ${quote(format)}.`,
    "Leave the format out, since the tables' names show it.",
  );
}

export function readRunRows(
  tables: RowTables,
  keys: readonly TableName[],
  name: string,
  context: ReadContext,
): Promise<Run[]> {
  const set: TableSet = {
    name,
    tables: {},
    missing: (table, cure) => new InputError(table, "this table is missing.", cure),
  };
  for (const key of keys) {
    const rows = tables[key];
    if (rows) set.tables[key] = rowTable(rows, key);
  }
  // Before a study, outcomes may come without revisions, but something has to give them.
  if (context.parents && !set.tables.counts && !tables.outcomes && !tables.agents) {
    throw set.missing("outcomes", "Add it, with the parents' scores.");
  }
  return readTableSet(set, { place: name, findLogs: refuseLog }, context);
}

function refuseLog(row: LogRow): never {
  throw row.error(
    `${quote(row.log)} is the path of a log, but tables in memory have no folder to find it in.`,
    "Give the log's scores as outcomes, or save the tables in a folder and give its path.",
  );
}
