// A log's path is relative to the tables' folder, and may lead to a file, a folder or an archive.
import { join, type Source } from "../../io/source.js";
import { distinct, groupBy } from "../../model/collections.js";
import { listOf, quote, suggest } from "../../model/text.js";
import { HARNESS_NAMES, logsInFile, logsInFolder } from "../harness/find-logs.js";
import type { HarnessLog } from "../harness/harness-log.js";
import type { ReadContext } from "../read-context.js";
import type { LogRow } from "./study-draft.js";

/**
 * The logs that a row of the `agents` table in `folder` names. Where it picks one agent, `onPick` is
 * given the logs of all.
 */
export async function locateLogs(
  row: LogRow,
  source: Source,
  folder: string,
  context: ReadContext,
  onPick?: (found: readonly HarnessLog[]) => void,
): Promise<HarnessLog[]> {
  const rowContext = { ...context, metrics: metricsNamedBy(row, context) };
  const logsAt = (path: string): Promise<HarnessLog[] | undefined> =>
    source.onDisk
      ? context.disk.logsAt(source.label(folder), path.replaceAll("\\", "/"), rowContext)
      : logsInArchive(source, folder, path.replaceAll("\\", "/"), rowContext);

  // A file's own name may hold a `#`, so the whole is tried first.
  const logs = await logsAt(row.log);
  const [, path, model] = /^(.+)#(.+)$/.exec(row.log) ?? [];
  if (logs === undefined && path !== undefined && model !== undefined) {
    const found = someLogs(await logsAt(path), row);
    onPick?.(found);
    return logsOfModel(model, found, row);
  }
  return logsOfOneModel(someLogs(logs, row), row);
}

/** A scoring may be named after a metric. */
function metricsNamedBy({ metric, scoring }: LogRow, { metrics }: ReadContext): readonly string[] {
  if (metric !== undefined) return [metric];
  return scoring === undefined ? metrics : [scoring, ...metrics];
}

function someLogs(logs: HarnessLog[] | undefined, row: LogRow): HarnessLog[] {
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

/** Harnesses name one model differently, so only the logs of one harness are compared. */
function logsOfOneModel(logs: HarnessLog[], row: LogRow): HarnessLog[] {
  for (const harnessLogs of groupBy(logs, ({ harness }) => harness).values()) {
    const models = distinct(harnessLogs.map(({ model }) => model));
    if (models.length < 2) continue;
    throw row.error(
      `${quote(row.log)} holds the results of several agents: ${listOf(models, 20)}.`,
      `Pick one, as in ${row.log}#${models[0]}. In an agents table, an agent may have several rows.`,
    );
  }
  return logs;
}

function logsOfModel(model: string, logs: readonly HarnessLog[], row: LogRow): HarnessLog[] {
  const picked = logs.filter((log) => log.model === model);
  if (picked.length === 0) {
    const models = distinct(logs.map((log) => log.model));
    throw row.error(`no log there is of an agent called ${quote(model)}.`, suggest(model, models));
  }
  for (const log of logs) {
    if (log.model === model) continue;
    // A log that doesn't say whose it is may be this agent's, and must not be lost in silence.
    if (log.model === undefined) {
      throw row.error(
        `${log.file} doesn't name its agent, so it may or may not be ${quote(model)}'s.`,
        "Move it away, or give each of this agent's logs a row.",
      );
    }
    log.account.leftOut(log.recordKind, "of another agent", log.evaluations.length);
  }
  return picked;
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
