// The project's own tables: files in a folder, or sheets in a workbook.
import { baseName } from "../../io/source.js";
import type { Format } from "../format.js";
import { holds, tableOf } from "./table-names.js";

export const tables: Format<"tables"> = {
  name: "tables",
  looksLike: "tables (revisions.csv, with outcomes.csv or agents.csv)",
  // GEPA's file names are common ones, and a study's folder may well hold a run_log.json.
  triedBefore: "gepa",

  detect(at) {
    if (at.kind === "folder") {
      const isStudy = holds(at, "revisions") || holds(at, "outcomes") || holds(at, "agents");
      return isStudy ? {} : undefined;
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

  needsFolder(fileName) {
    const table = tableOf(fileName);
    return table !== undefined && table !== "counts";
  },
};
