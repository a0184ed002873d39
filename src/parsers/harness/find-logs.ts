// Tells which harness wrote a file or a folder, and reads it.
import { eachJsonLine, isObject, readJson, type JsonObject } from "../../io/json.js";
import { baseName, join, type Source } from "../../io/source.js";
import { InputError } from "../../model/problems.js";
import { openAccount } from "../log-account.js";
import { harborLogs, jobsIn, refuseJobSummary } from "./harbor.js";
import type { HarnessLog, JsonHarness, LogContext, RowReader } from "./harness-log.js";
import { inspectEval, inspectJson } from "./inspect-ai.js";
import { benchmarkOf, reconcileSamplesFiles } from "./lm-eval-totals.js";
import { lmEvalReader } from "./lm-eval.js";
import { promptfoo, promptfooReader } from "./promptfoo.js";
import { sweBenchInstances, sweBenchRun } from "./swe-bench.js";
import { terminalBench } from "./terminal-bench.js";

/** Terminal-Bench goes before SWE-bench, because its results also have `resolved_ids`. */
const JSON_HARNESSES: JsonHarness[] = [
  inspectJson,
  promptfoo,
  terminalBench,
  sweBenchRun,
  sweBenchInstances,
  refuseJobSummary,
];

export const HARNESS_NAMES =
  "lm-evaluation-harness, Inspect, SWE-bench, Terminal-Bench, Harbor or promptfoo";

const LOG_FILE = /\.(eval|jsonl?)$/i;
const PACKED_LOG = /(^samples_.*\.jsonl|\.eval)\.(gz|bz2|xz|zst|zip)$/i;
const SKIPPED_FOLDER = /^([._]|node_modules$)/;

/** No harness nests its files this deep, and the limit stops links that go in circles. */
const DEEPEST = 8;

/** Reads one part of a folder. It may pass over a part that can't be read, and return undefined. */
export type Attempt = <Part>(
  read: (context: LogContext) => Promise<Part>,
) => Promise<Part | undefined>;

/** How a folder is gone through. */
export interface FolderReading {
  /** Without it, the first part that can't be read refuses the folder. */
  attempt?: Attempt;
  /** Is given each log within the attempt that read it, so that it may refuse that part. */
  use?: (log: HarnessLog, context: LogContext) => void;
}

interface Scan extends Required<FolderReading> {
  source: Source;
  logs: HarnessLog[];
  filesFound: number;
  /** For each file, the number of logs in it, or undefined if it can't be read. */
  logsPerFile: (number | undefined)[];
}

/** Every log in a folder. A file that is no log is passed over, but a broken one is refused. */
export async function logsInFolder(
  source: Source,
  folder: string,
  context: LogContext,
  { attempt = (read) => read(context), use = () => {} }: FolderReading = {},
): Promise<HarnessLog[]> {
  const scan: Scan = { source, attempt, use, logs: [], filesFound: 0, logsPerFile: [] };
  await scanFolder(scan, folder, 0);
  if (scan.logs.length > 0 && scan.filesFound > 0) accountForFiles(scan, folder, context);
  return scan.logs;
}

async function scanFolder(scan: Scan, folder: string, depth: number): Promise<void> {
  const { source, attempt } = scan;
  const listing = await attempt(() => Promise.resolve(source.list(folder)));
  if (!listing) return;
  const job = await addLogs(scan, (context) => harborLogs(source, folder, context));
  let folders = listing.folders.filter((name) => !SKIPPED_FOLDER.test(name));
  if (job?.length === 0) {
    const logs = await scanFiles(scan, folder, listing.files);
    // The folders of a Terminal-Bench run hold its trials' files, which its log already covers.
    if (logs.some(({ harness }) => harness === "terminal-bench")) {
      folders = folders.filter((name) =>
        source.list(join(folder, name)).files.includes("results.json"),
      );
    }
  } else {
    folders = (await attempt(() => Promise.resolve(jobsIn(source, folder)))) ?? [];
  }
  if (depth === DEEPEST) return;
  for (const name of folders) await scanFolder(scan, join(folder, name), depth + 1);
}

async function scanFiles(
  scan: Scan,
  folder: string,
  files: readonly string[],
): Promise<HarnessLog[]> {
  const { source, attempt } = scan;
  const isPackedOnly = (name: string): boolean =>
    PACKED_LOG.test(name) && !files.includes(name.replace(/\.\w+$/, ""));
  const names = files.filter((name) => LOG_FILE.test(name) || isPackedOnly(name));
  scan.filesFound += names.length;
  const folderLogs: HarnessLog[] = [];
  for (const name of names) {
    const logs = await addLogs(scan, (context) => logsInFile(source, join(folder, name), context));
    scan.logsPerFile.push(logs?.length);
    folderLogs.push(...(logs ?? []));
  }
  await attempt((context) => reconcileSamplesFiles(source, folder, files, context));
  return folderLogs;
}

/** Undefined if the part can't be read. */
async function addLogs(
  scan: Scan,
  read: (context: LogContext) => Promise<HarnessLog[]>,
): Promise<HarnessLog[] | undefined> {
  const logs = await scan.attempt(async (context) => {
    const partLogs = await read(context);
    for (const log of partLogs) scan.use(log, context);
    return partLogs;
  });
  scan.logs.push(...(logs ?? []));
  return logs;
}

function accountForFiles(
  { source, filesFound, logsPerFile }: Scan,
  folder: string,
  context: LogContext,
): void {
  const account = openAccount(context, source.label(folder));
  account.found("files", filesFound);
  for (const logs of logsPerFile) {
    if (logs === undefined) account.leftOut("files", "not read");
    else if (logs === 0) account.leftOut("files", "without results by task");
    else account.used("files");
  }
}

/** A log for each agent in the file. None if the file is whole, but no harness wrote it. */
export async function logsInFile(
  source: Source,
  path: string,
  context: LogContext,
): Promise<HarnessLog[]> {
  if (PACKED_LOG.test(baseName(path))) {
    throw new InputError(source.label(path), "this log is compressed.", "Unpack it where it is.");
  }
  if (/\.eval$/i.test(path)) return logsInZip(source, path, context);
  if (/\.jsonl$/i.test(path)) return logsInLines(source, path, context);
  return logsInJson(source, path, context);
}

async function logsInZip(source: Source, path: string, context: LogContext): Promise<HarnessLog[]> {
  const { openZipIn } = await import("../../io/zip.js");
  const zip = await openZipIn(source, path);
  try {
    return [await inspectEval(zip, context)];
  } finally {
    zip.close();
  }
}

async function logsInJson(
  source: Source,
  path: string,
  context: LogContext,
): Promise<HarnessLog[]> {
  let logs: HarnessLog[] | undefined;
  await readJson(source, [path], context.warn, (json) => {
    if (!isObject(json)) return;
    for (const harness of JSON_HARNESSES) logs ??= harness(json, source.label(path), context);
  });
  return logs ?? [];
}

/** The first line tells whose log it is. */
async function logsInLines(
  source: Source,
  path: string,
  context: LogContext,
): Promise<HarnessLog[]> {
  const file = source.label(path);
  const readerFor = (row: JsonObject): RowReader => {
    if ("doc_id" in row || benchmarkOf(path)) return lmEvalReader(source, path, context);
    if ("testIdx" in row && "promptIdx" in row) return promptfooReader(file, context);
    return { add() {}, finish: () => [] };
  };
  let reader: RowReader | undefined;
  await source.read([path], (_, bytes) =>
    eachJsonLine(bytes, file, context.warn, (row, line) => {
      reader ??= readerFor(row);
      reader.add(row, `${file}, line ${line}`);
    }),
  );
  if (!reader) throw new InputError(file, "the file is empty.", "Restore or delete it.");
  return reader.finish();
}
