// Takes a folder or a file of tables to the reader that its tables call for.
import type { Source } from "../../io/source.js";
import { tableAt } from "../../io/table/table-forms.js";
import type { Run } from "../../model/run.js";
import { readCounts } from "../counts/read-counts.js";
import type { ReadContext } from "../parser.js";
import { readParents } from "./parents.js";
import { tableOf } from "./specs.js";
import { readStudy } from "./study.js";
import { tablesInFolder, tablesInWorkbook, type TableSet } from "./table-set.js";

export function readTableFolder(
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<Run[]> {
  return readTableSet(tablesInFolder(source, folder, context.warn), source, folder, context);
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
): Promise<Run[]> {
  if (tableOf(file) === "counts") return readCounts(tableAt(source, file), source.name, context);
  if (/\.xlsx$/i.test(file)) {
    return readTableSet(await tablesInWorkbook(source, file, context.warn), source, "", context);
  }
  if (await isHarnessLog(source, file)) return [];
  return readCounts(tableAt(source, file), file.replace(/\.\w+$/, ""), context);
}

/** A workbook that the walk came across may have none of the tables, and then holds no run. */
export async function readLooseWorkbook(
  source: Source,
  path: string,
  context: ReadContext,
): Promise<Run[]> {
  const set = await tablesInWorkbook(source, path, context.warn);
  if (Object.keys(set.tables).length === 0) return [];
  const folder = path.split("/").slice(0, -1).join("/");
  return readTableSet(set, source, folder, context);
}

async function isHarnessLog(source: Source, file: string): Promise<boolean> {
  if (!/\.(eval|jsonl?)$/i.test(file)) return false;
  const { logInFile } = await import("../harness/find.js");
  // Whoever goes on to use the log reads it again, and gives its warnings then.
  return (await logInFile(source, file, () => {})) !== undefined;
}

async function readTableSet(
  set: TableSet,
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<Run[]> {
  const { counts, revisions, outcomes } = set.tables;
  if (counts && !revisions && !outcomes) return readCounts(counts, set.name, context);
  if (counts) {
    context.warn(
      "unused-file",
      `${counts.label} was not read. The full tables beside it were used.`,
    );
  }
  if (!revisions && context.parents) return [await readParents(set, source, folder, context)];
  return readStudy(set, source, folder, context);
}
