// A set of tables that lies in a folder or an archive, and so can name harness logs by their paths.
import type { Source } from "../../io/source.js";
import type { FullRun } from "../../model/run.js";
import type { ReadContext } from "../parser.js";
import { readFullTables, type Surroundings, type TableSet } from "./read-table-set.js";

export function inFolder(source: Source, folder: string, context: ReadContext): Surroundings {
  return {
    place: source.label(folder),
    async findLogs(row) {
      // Few studies name logs, so the harnesses' readers are loaded only for those that do.
      const { locateLogs } = await import("./locate-logs.js");
      return locateLogs(row, source, folder, context);
    },
  };
}

export function readStudy(
  set: TableSet,
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<FullRun[]> {
  return readFullTables(set, inFolder(source, folder, context), context);
}
