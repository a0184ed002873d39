import { baseName, join, type Source } from "../../io/source.js";
import type { Entry, FolderEntry } from "../walk.js";

/** The table that the agent types, in the original autoresearch and its forks. */
export const RESULTS_FILE = "results.tsv";

/** pi-autoresearch's log, which newer versions keep in a hidden folder. */
export const PI_FILE = "autoresearch.jsonl";
export const PI_FOLDER = ".auto";
export const PI_FOLDER_FILE = "log.jsonl";

/** The paths of a folder's pi-autoresearch logs, with the one that newer versions write first. */
export function piLogsIn({ path, files, folders }: FolderEntry, source: Source): string[] {
  const logs: string[] = [];
  const hidden = join(path, PI_FOLDER);
  if (folders.includes(PI_FOLDER) && source.list(hidden).files.includes(PI_FOLDER_FILE)) {
    logs.push(join(hidden, PI_FOLDER_FILE));
  }
  if (path === "" && files.includes(PI_FOLDER_FILE) && source.name === PI_FOLDER) {
    logs.push(PI_FOLDER_FILE);
  }
  if (files.includes(PI_FILE)) logs.push(join(path, PI_FILE));
  return logs;
}

export function hasLogName(path: string, source: Source): boolean {
  const name = baseName(path);
  if (name === PI_FOLDER_FILE) return source.name === PI_FOLDER;
  return name === RESULTS_FILE || name === PI_FILE;
}

/** The file to read, in an entry that was claimed. */
export function logPathOf(at: Entry, source: Source): string {
  return at.kind === "file" ? at.path : piLogsIn(at, source)[0]!;
}

export function isPiLog(path: string): boolean {
  return /\.jsonl$/i.test(path);
}
