// The hidden folders that output is written to first, and the clearing of those that a kill left.
import { createHash } from "node:crypto";
import { lstatSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { threadId } from "node:worker_threads";

const PREFIX = ".directedness-";

const HOST = createHash("sha256").update(hostname()).digest("hex").slice(0, 8);

/** Names this thread among all that may share a disk. */
export const WRITER = `${HOST}-${process.pid}-${threadId}`;

/** A folder of release 0.1.0 doesn't name its writer. */
const STAGING_NAME = /^\.directedness-(?:(?<writer>[0-9a-f]{8}-\d+-\d+)-)?[A-Za-z0-9]{6}$/;

/** No write takes this long. Age is all that can be known of a writer on another machine. */
const LONGEST_WRITE_MILLISECONDS = 60 * 60 * 1000;

export function makeStaging(parent: string): string {
  return mkdtempSync(join(parent, `${PREFIX}${WRITER}-`));
}

export function clearAbandoned(parent: string): void {
  for (const name of readdirSync(parent)) {
    const match = STAGING_NAME.exec(name);
    if (!match) continue;
    const folder = join(parent, name);
    const writer = match.groups!.writer;
    try {
      if (writer === undefined ? holdsOnlyStages(folder) : isGone(writer, folder)) {
        rmSync(folder, { recursive: true, force: true });
      }
    } catch {
      // It is another user's, or another writer is clearing it. Neither hinders this write.
    }
  }
}

function holdsOnlyStages(folder: string): boolean {
  return readdirSync(folder).every((name) => name === "new" || name === "old");
}

/** Whether the writer that made this folder has ended. */
export function isGone(writer: string, folder: string): boolean {
  // Writing is synchronous, so a folder in this thread's name is from an earlier process with its id.
  if (writer === WRITER) return true;
  const changed = lstatSync(folder, { throwIfNoEntry: false })?.mtimeMs;
  if (changed !== undefined && Date.now() - changed > LONGEST_WRITE_MILLISECONDS) return true;
  const [host, pid] = writer.split("-");
  return host === HOST && !isRunning(Number(pid));
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
