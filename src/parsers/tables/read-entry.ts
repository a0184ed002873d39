// Takes a folder or a file of tables to the reader that its tables call for.
import { parentOf, type Source } from "../../io/source.js";
import { tableAt } from "../../io/table/table-forms.js";
import { tableStem } from "../../io/table/table-stem.js";
import type { Run } from "../../model/run.js";
import { readCounts } from "../counts/read-counts.js";
import type { ReadContext } from "../read-context.js";
import { refuseUnlessCounts, TABLES_IN_BRIEF } from "./foreign-file.js";
import { tablesInFolder, tablesInWorkbook } from "./locate-tables.js";
import { readTableSet, type TableSet } from "./read-table-set.js";
import type { LogFinder } from "./study-draft.js";
import { tableOf } from "./table-names.js";

export function readTableFolder(
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<Run[]> {
  return readTablesIn(tablesInFolder(source, folder, context.warn), source, folder, context);
}

/** Reads a folder's counts, whatever other tables lie beside them. */
export function readCountsFolder(
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<Run[]> {
  const { name, tables } = tablesInFolder(source, folder, context.warn);
  return readCounts(tables.counts!, name, context);
}

/** A file that the user named is a workbook of tables, or counts. A harness's log holds no run. */
export async function readGivenTable(
  source: Source,
  file: string,
  context: ReadContext,
  { isCounts = false } = {},
): Promise<Run[]> {
  if (tableOf(file) === "counts") return readCounts(tableAt(source, file), source.name, context);
  if (/\.xlsx$/i.test(file)) {
    const set = await tablesInWorkbook(source, file, context.warn);
    if (Object.keys(set.tables).length === 0) throw set.missing("revisions", TABLES_IN_BRIEF);
    return readTablesIn(set, source, "", context, source.label(file));
  }
  if (await isHarnessLog(source, file)) return [];
  const table = tableAt(source, file);
  if (!isCounts) await refuseUnlessCounts(table, context);
  return readCounts(table, tableStem(file), context);
}

/** A workbook that the walk came across may have none of the tables, and then holds no run. */
export async function readLooseWorkbook(
  source: Source,
  path: string,
  context: ReadContext,
): Promise<Run[]> {
  const set = await tablesInWorkbook(source, path, context.warn);
  if (Object.keys(set.tables).length === 0) return [];
  const folder = parentOf(path);
  return readTablesIn(set, source, folder, context, source.label(path));
}

export async function isHarnessLog(source: Source, file: string): Promise<boolean> {
  if (!/\.(eval|jsonl?)$/i.test(file)) return false;
  const { logsInFile } = await import("../harness/find-logs.js");
  // Whoever goes on to use the log reads it again, and gives its warnings then.
  return (await logsInFile(source, file, { warn: () => {}, accounts: [] })).length > 0;
}

/** Tables that lie in a folder can name harness logs by their paths from there. */
function readTablesIn(
  set: TableSet,
  source: Source,
  folder: string,
  context: ReadContext,
  place = source.label(folder),
): Promise<Run[]> {
  const findLogs: LogFinder = async (row) => {
    // Few studies name logs, so the harnesses' readers are loaded only for those that do.
    const { locateLogs } = await import("./locate-logs.js");
    return locateLogs(row, source, folder, context);
  };
  return readTableSet(set, { place, findLogs }, context);
}
