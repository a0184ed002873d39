// A log's path is relative to the tables' folder, and may lead to a file, a folder or an archive.
import { join, type Source } from "../../io/source.js";
import { quote } from "../../model/text.js";
import { HARNESS_NAMES, logsInFile, logsInFolder } from "../harness/find-logs.js";
import type { HarnessLog } from "../harness/harness-log.js";
import type { ReadContext } from "../read-context.js";
import type { LogRow } from "./study-draft.js";

/** The logs that a row of the `agents` table in `folder` names. */
export async function locateLogs(
  row: LogRow,
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<HarnessLog[]> {
  const path = row.log.replaceAll("\\", "/");
  const logs = source.onDisk
    ? await context.disk.logsAt(source.label(folder), path, context)
    : await logsInArchive(source, folder, path, context);
  if (logs === undefined) {
    throw row.error(
      `there is no file or folder ${quote(row.log)}.`,
      "Give its path from this table's folder.",
    );
  }
  if (logs.length === 0) {
    throw row.error(
      `${quote(row.log)} holds no log of ${HARNESS_NAMES}.`,
      "Give the log with a result for each sample, not a summary.",
    );
  }
  return logs;
}

/** Undefined if nothing is at the path. */
async function logsInArchive(
  source: Source,
  folder: string,
  path: string,
  context: ReadContext,
): Promise<HarnessLog[] | undefined> {
  const names = namesInArchive(join(folder, path));
  const name = names?.at(-1);
  if (!names || name === undefined) return undefined;
  const { files, folders } = source.list(join(...names.slice(0, -1)));
  if (files.includes(name)) return logsInFile(source, join(...names), context);
  return folders.includes(name) ? logsInFolder(source, join(...names), context) : undefined;
}

/** The names along a path, with "." and ".." resolved. Undefined if it leads out of the archive. */
function namesInArchive(path: string): string[] | undefined {
  if (path.startsWith("/")) return undefined;
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === "" || name === ".") continue;
    if (name !== "..") names.push(name);
    else if (names.length > 0) names.pop();
    else return undefined;
  }
  return names;
}
