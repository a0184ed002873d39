import { hashed, type Hashes } from "../io/hashed-source.js";
import type { Warn } from "../model/problems.js";
import { logInFile, logsInFolder } from "../parsers/harness/find-logs.js";
import type { HarnessLog } from "../parsers/harness/harness-log.js";
import { openInput } from "./open-source.js";

/** The logs in a file, a folder or an archive on disk. */
export async function logsAt(path: string, warn: Warn, hashes?: Hashes): Promise<HarnessLog[]> {
  const { source: opened, file } = await openInput(path, () => true);
  const source = hashed(opened, hashes);
  try {
    if (file === undefined) return await logsInFolder(source, "", warn);
    const log = await logInFile(source, file, warn);
    return log ? [log] : [];
  } finally {
    source.close();
  }
}
