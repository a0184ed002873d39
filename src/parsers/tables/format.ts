// The project's own tables: files in a folder, or sheets in a workbook.
import { baseName } from "../../io/source.js";
import type { Format } from "../format.js";
import { holds, nearTablesIn, tableOf, tableOfFolder } from "./table-names.js";

export const tables: Format<"tables"> = {
  name: "tables",
  looksLike: "tables (revisions.csv, with outcomes.csv or agents.csv)",
  // GEPA's file names are common ones, and a study's folder may well hold a run_log.json.
  triedBefore: "gepa",

  detect(at, source) {
    if (at.kind === "folder") {
      const isStudy = holds(at, "revisions") || holds(at, "outcomes") || holds(at, "agents");
      const isDataset = (name: string): boolean =>
        /^revisions$/i.test(name) && tableOfFolder(source, at.path, name) !== undefined;
      return isStudy || at.folders.some(isDataset) ? {} : undefined;
    }
    const name = baseName(at.path);
    const mayBeWorkbook = /\.xlsx$/i.test(name) && !tableOf(name);
    return at.given || mayBeWorkbook ? { lastResort: true } : undefined;
  },

  async read(at, source, context) {
    const { readTableFolder, readGivenTable, readLooseWorkbook } = await import("./read-entry.js");
    if (at.kind === "folder") return readTableFolder(source, at.path, context);
    if (at.given) return readGivenTable(source, at.path, context);
    return readLooseWorkbook(source, at.path, context);
  },

  wants: (path) => tableOf(baseName(path)) !== undefined,

  whyLeftOut(at) {
    // Either name alone may be anything's, but together they are a study.
    const nearTables = nearTablesIn(at, []);
    const revisions = nearTables.find(({ table }) => table === "revisions");
    const outcomes = nearTables.find(({ table }) => table === "outcomes");
    if (!revisions || !outcomes) return undefined;
    return `${revisions.name} and ${outcomes.name} are named like tables, but are not read. ${revisions.advice}`;
  },

  needsFolder(fileName) {
    const table = tableOf(fileName);
    return table !== undefined && table !== "counts";
  },
};
