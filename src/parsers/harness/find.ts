import { InputError, type Warn } from "../../model/problems.js";
import { eachJsonLine, isObject, readJson } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import { readBytes } from "../../io/whole-file.js";
import { harbor } from "./harbor.js";
import { inspectEval, inspectJson } from "./inspect.js";
import { isLmEvalRow, lmEvalEntry } from "./lm-eval.js";
import type { Entry, JsonHarness, Log } from "./log.js";
import { promptfoo } from "./promptfoo.js";
import { sweBenchInstances, sweBenchRun } from "./swe-bench.js";
import { terminalBench } from "./terminal-bench.js";

/** Terminal-Bench goes before SWE-bench, whose `resolved_ids` it has too. */
const JSON_HARNESSES: JsonHarness[] = [
  inspectJson,
  promptfoo,
  terminalBench,
  sweBenchRun,
  sweBenchInstances,
];

export const HARNESS_NAMES =
  "lm-evaluation-harness, Inspect, SWE-bench, Terminal-Bench, Harbor or promptfoo";

/** Deeper than any harness nests its files, and an end to links that go in circles. */
const DEEPEST = 8;

/** Every log in a folder. Other files are passed over, but a broken one is not. */
export async function logsInFolder(
  source: Source,
  folder: string,
  warn: Warn,
  depth = 0,
): Promise<Log[]> {
  const job = await harbor(source, folder, warn);
  if (job) return [job];
  const { files, folders } = source.list(folder);
  const logs: Log[] = [];
  for (const name of files.filter((file) => /\.(eval|jsonl?)$/i.test(file))) {
    const log = await logInFile(source, join(folder, name), warn);
    if (log) logs.push(log);
  }
  // Below a Terminal-Bench run are its trials' own files.
  if (depth === DEEPEST || logs.some(({ harness }) => harness === "terminal-bench")) return logs;
  for (const name of folders.filter((own) => !/^([._]|node_modules$)/.test(own))) {
    logs.push(...(await logsInFolder(source, join(folder, name), warn, depth + 1)));
  }
  return logs;
}

/** Undefined if the file is whole, but no harness's. */
export async function logInFile(
  source: Source,
  path: string,
  warn: Warn,
): Promise<Log | undefined> {
  const file = source.label(path);
  if (/\.eval$/i.test(path)) {
    const { openZip } = await import("../../io/zip.js");
    // A zip on the disk is opened by its path, so the source is told of it, in case it keeps hashes.
    if (source.onDisk) await source.read([path], async () => {});
    const zip = await openZip(file, source.onDisk ? undefined : await readBytes(source, path));
    return inspectEval(zip, warn).finally(() => zip.close());
  }
  if (/\.jsonl$/i.test(path)) return lmEvalLog(source, path, warn);
  let log: Log | undefined;
  await readJson(source, [path], warn, (json) => {
    for (const harness of JSON_HARNESSES) if (isObject(json)) log ??= harness(json, file);
  });
  return log;
}

async function lmEvalLog(source: Source, path: string, warn: Warn): Promise<Log | undefined> {
  const file = source.label(path);
  const entries: Entry[] = [];
  let isLog: boolean | undefined;
  await source.read([path], (_, bytes) =>
    eachJsonLine(bytes, file, warn, (row, line) => {
      if ((isLog ??= isLmEvalRow(row))) entries.push(lmEvalEntry(row, file, line));
    }),
  );
  if (isLog === undefined)
    throw new InputError(file, "the file is empty.", "Restore or delete it.");
  return isLog ? { file, harness: "lm-evaluation-harness", entries } : undefined;
}
