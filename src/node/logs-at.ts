import { hashed } from "../io/hashed-source.js";
import { logsInFile, logsInFolder, type FolderReading } from "../parsers/harness/find-logs.js";
import type { HarnessLog } from "../parsers/harness/harness-log.js";
import type { ReadContext } from "../parsers/read-context.js";
import { openInput } from "./open-source.js";

/** The logs in a file, a folder or an archive on disk. */
export async function logsAt(
  path: string,
  context: ReadContext,
  reading: FolderReading = {},
): Promise<HarnessLog[]> {
  const { source: opened, file } = await openInput(path, () => true);
  const source = hashed(opened, context.hashes);
  try {
    if (file === undefined) return await logsInFolder(source, "", context, reading);
    const logs = await logsInFile(source, file, context);
    for (const log of logs) reading.use?.(log, context);
    return logs;
  } finally {
    source.close();
  }
}
