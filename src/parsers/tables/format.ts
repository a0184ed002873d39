// The project's own tables: files in a folder, or sheets in a workbook.
import { baseName, type Source } from "../../io/source.js";
import type { Detection, Format } from "../format.js";
import type { FolderEntry } from "../walk.js";
import { holds, nearTablesIn, tableOf, tableOfFolder } from "./table-names.js";

export const tables: Format<"tables"> = {
  name: "tables",
  looksLike: "tables (revisions.csv, with outcomes.csv or agents.csv)",
  // GEPA's file names are common ones, and a study's folder may well hold a run_log.json.
  triedBefore: "gepa",

  detect(at, source) {
    if (at.kind === "folder") return detectFolder(at, source);
    return at.given || mayBeWorkbook(baseName(at.path)) ? { lastResort: true } : undefined;
  },

  async read(at, source, context) {
    const { readTableFolder, readGivenTable, readLooseWorkbook } = await import("./read-entry.js");
    if (at.kind === "folder") return readTableFolder(source, at.path, context);
    if (at.given) return readGivenTable(source, at.path, context);
    return readLooseWorkbook(source, at.path, context);
  },

  wants: (path) => tableOf(baseName(path)) !== undefined,

  needsFolder(fileName) {
    const table = tableOf(fileName);
    // Counts may have any other name, and release 0.1.0 took them under that of the probe.
    return table !== undefined && table !== "counts" && table !== "probe";
  },
};

function detectFolder(at: FolderEntry, source: Source): Detection | undefined {
  if (holds(at, "revisions") || holds(at, "outcomes") || holds(at, "agents")) return {};
  if (at.folders.includes("revisions") && tableOfFolder(source, at.path, "revisions")) return {};
  // Tables in a form that isn't read are claimed, so that the refusal can name them. Either of
  // these names alone may be anything's.
  const nearTables = nearTablesIn(at, []);
  const isNear = (name: string): boolean => nearTables.some(({ table }) => table === name);
  const mayHoldStudy = (file: string): boolean =>
    mayBeWorkbook(file) && !nearTables.some(({ name }) => name === file);
  if (!isNear("revisions") || !isNear("outcomes") || at.files.some(mayHoldStudy)) return undefined;
  return { lastResort: true };
}

function mayBeWorkbook(fileName: string): boolean {
  return /\.xlsx$/i.test(fileName) && !tableOf(fileName);
}
