// Counts: a 2×2 table for each revision, as every report writes them.
import { baseName } from "../../io/source.js";
import type { Format } from "../format.js";
import { holds, tableOf } from "../tables/table-names.js";

export const counts: Format<"counts"> = {
  name: "counts",
  looksLike: "a counts.csv",

  detect(at) {
    if (at.kind === "folder") return holds(at, "counts") ? {} : undefined;
    return at.given ? { lastResort: true } : undefined;
  },

  async read(at, source, context) {
    const { readCountsFolder, readGivenTable } = await import("../tables/read-entry.js");
    if (at.kind === "folder") return readCountsFolder(source, at.path, context);
    // A file comes here only if the user named this format, since `tables` claims it first.
    return readGivenTable(source, at.path, context, { isCounts: true });
  },

  wants: (path) => tableOf(baseName(path)) !== undefined,
};
