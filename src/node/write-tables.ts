import type { Run } from "../model/run.js";
import { tableFiles } from "../parsers/tables/table-files.js";
import { writeFolder } from "./write-folder.js";

/** Writes runs to the folder `out` as the project's tables, and returns the names of both. */
export function writeTables(
  runs: readonly Run[],
  out: string,
  inputs: readonly string[],
): { runs: string[]; files: string[] } {
  const files = tableFiles(runs);
  writeFolder(out, files, inputs);
  return { runs: runs.map((run) => run.name), files: [...files.keys()] };
}
