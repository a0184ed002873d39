// Tells which harness wrote a file or a folder, and reads it.
import { isObject, readJson } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import type { Warn } from "../../model/problems.js";
import { harborLogs } from "./harbor.js";
import type { HarnessLog, JsonHarness, LogContext } from "./harness-log.js";
import { inspectEval, inspectJson } from "./inspect-ai.js";
import { lmEvalLog } from "./lm-eval.js";
import { promptfoo } from "./promptfoo.js";
import { sweBenchInstances, sweBenchRun } from "./swe-bench.js";
import { terminalBench } from "./terminal-bench.js";

/** Terminal-Bench goes before SWE-bench, because its results also have `resolved_ids`. */
const JSON_HARNESSES: JsonHarness[] = [
  inspectJson,
  promptfoo,
  terminalBench,
  sweBenchRun,
  sweBenchInstances,
];

export const HARNESS_NAMES =
  "lm-evaluation-harness, Inspect, SWE-bench, Terminal-Bench, Harbor or promptfoo";

const LOG_FILE = /\.(eval|jsonl?)$/i;
const SKIPPED_FOLDER = /^([._]|node_modules$)/;

/** No harness nests its files this deep, and the limit stops links that go in circles. */
const DEEPEST = 8;

/** Every log in a folder. A file that is no log is passed over, but a broken one is refused. */
export async function logsInFolder(
  source: Source,
  folder: string,
  context: LogContext,
  depth = 0,
): Promise<HarnessLog[]> {
  const job = await harborLogs(source, folder, context);
  if (job.length > 0) return job;
  const { files, folders } = source.list(folder);
  const logs: HarnessLog[] = [];
  for (const name of files) {
    if (!LOG_FILE.test(name)) continue;
    logs.push(...(await logsInFile(source, join(folder, name), context)));
  }
  // The folders of a Terminal-Bench run hold its trials' files, which its log already covers.
  if (depth === DEEPEST || logs.some(({ harness }) => harness === "terminal-bench")) return logs;
  for (const name of folders) {
    if (SKIPPED_FOLDER.test(name)) continue;
    logs.push(...(await logsInFolder(source, join(folder, name), context, depth + 1)));
  }
  return logs;
}

/** A log for each agent in the file. None if the file is whole, but no harness wrote it. */
export async function logsInFile(
  source: Source,
  path: string,
  { warn }: LogContext,
): Promise<HarnessLog[]> {
  const log = await logInFile(source, path, warn);
  return log ? [log] : [];
}

function logInFile(source: Source, path: string, warn: Warn): Promise<HarnessLog | undefined> {
  if (/\.eval$/i.test(path)) return logInZip(source, path, warn);
  if (/\.jsonl$/i.test(path)) return lmEvalLog(source, path, warn);
  return logInJson(source, path, warn);
}

async function logInZip(source: Source, path: string, warn: Warn): Promise<HarnessLog | undefined> {
  const { openZipIn } = await import("../../io/zip.js");
  const zip = await openZipIn(source, path);
  try {
    return await inspectEval(zip, warn);
  } finally {
    zip.close();
  }
}

async function logInJson(
  source: Source,
  path: string,
  warn: Warn,
): Promise<HarnessLog | undefined> {
  let log: HarnessLog | undefined;
  await readJson(source, [path], warn, (json) => {
    if (!isObject(json)) return;
    for (const harness of JSON_HARNESSES) log ??= harness(json, source.label(path));
  });
  return log;
}
