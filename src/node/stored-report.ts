import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The folder of a report, which is given as that folder or as its results.json. */
export function reportFolderOf(path: string): string {
  return /\.json$/i.test(path) ? dirname(path) : path;
}

/** The text of one of a stored report's files, if it is there. */
export function storedText(report: string, name: string): string | undefined {
  const file = join(reportFolderOf(report), name);
  return existsSync(file) ? readFileSync(file, "utf8") : undefined;
}
