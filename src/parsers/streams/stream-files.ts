// The loose files of one folder: memories, tables and harnesses' logs.
import { join, type Source } from "../../io/source.js";
import { tableAt } from "../../io/table/table-forms.js";
import { InputError } from "../../model/problems.js";
import { logsInFile } from "../harness/find-logs.js";
import { reconcileSamplesFiles } from "../harness/lm-eval-totals.js";
import { openAccount } from "../log-account.js";
import { readEpisodeTable } from "./episode-table.js";
import { addLogEpisodes, scoreLog, type ScoredLog } from "./log-episodes.js";
import { instanceFoldersOf, runOfLog } from "./log-names.js";
import { isPatchFile, readMemoryFile, readPatchFiles } from "./memory-files.js";
import { reconcilePersonaMetrics } from "./persona-metrics.js";
import { isSideFile, mayBeHarnessFile } from "./side-files.js";
import type { StreamContext } from "./stream-context.js";
import { originOf } from "./stream-origin.js";
import { attemptPart, recordsIn, type StreamSearch } from "./stream-search.js";
import { readTau2Results, SIMULATIONS } from "./tau2-results.js";

const MAY_BE_LOG = /(\.jsonl?|samples_[^/]*\.jsonl\.gz)$/i;

/** A file of no known kind. */
export interface UnreadFile {
  path: string;
  reason: InputError;
}

export interface FilesRead {
  unread: UnreadFile[];
  /** The paths, from the files' folder, of the folders that they answer for. */
  covers: string[];
}

/** What a file turned out to be. */
type Finding =
  | { kind: "data" | "tau2" }
  | { kind: "logs"; logs: ScoredLog[] }
  | { kind: "unknown"; reason: InputError };

/** Each file's finding, by its name. A broken file has none. */
type Findings = Map<string, Finding | undefined>;

export async function readFiles(
  search: StreamSearch,
  folder: string,
  names: readonly string[],
): Promise<FilesRead> {
  const { source } = search;
  const patchPaths = names.filter(isPatchFile).map((name) => join(folder, name));
  if (patchPaths.length > 0) {
    await attemptPart(search, (context) => readPatchFiles(source, folder, patchPaths, context));
  }
  const findings: Findings = new Map();
  for (const name of names) {
    if (isPatchFile(name)) continue;
    const path = join(folder, name);
    findings.set(name, await attemptPart(search, (context) => readFile(source, path, context)));
  }
  addLogs(findings, folder, search);
  await reconcileSamplesFiles(source, folder, names, search.context);
  return {
    unread: accountForFiles(findings, folder, search),
    covers: foldersCovered(findings, source.list(folder).folders),
  };
}

/** A broken file of a known kind throws. */
async function readFile(source: Source, path: string, context: StreamContext): Promise<Finding> {
  const file = source.label(path);
  if (await readMemoryFile(source, path, context)) return { kind: "data" };
  if (/\.txt$/i.test(path)) {
    if (await reconcilePersonaMetrics(source, path, context)) return { kind: "data" };
    return ofUnknownKind(
      new InputError(file, "it holds no workflows.", "If it is a table, name it .csv."),
    );
  }
  if (!/\.eval$/i.test(path)) return readTableOrLog(source, path, context);
  const reason = new InputError(file, "it is no harness's log.", "Give one that Inspect wrote.");
  return (await readLogs(source, path, context)) ?? ofUnknownKind(reason);
}

/** A table goes first, since a table of ours may have any other column, even one of a harness's. */
async function readTableOrLog(
  source: Source,
  path: string,
  context: StreamContext,
): Promise<Finding> {
  const recordsBefore = recordsIn(context.data);
  const origin = originOf(source, path, context.disk);
  const misfit = await readEpisodeTable(tableAt(source, path), origin, context);
  if (!misfit) {
    if (recordsIn(context.data) > recordsBefore) return { kind: "data" };
    throw new InputError(source.label(path), "it has no rows.", "Restore them, or delete it.");
  }
  const logs = MAY_BE_LOG.test(path) ? await readLogs(source, path, context) : undefined;
  if (logs) return logs;
  if (/\.json$/i.test(path) && (await readTau2Results(source, path, context))) {
    return { kind: "tau2" };
  }
  // A file that is cut off or empty may well be one of the runs, so it isn't passed over.
  if (/cut off|is empty/.test(misfit.message)) throw misfit;
  return ofUnknownKind(misfit);
}

function ofUnknownKind(reason: InputError): Finding {
  return { kind: "unknown", reason };
}

async function readLogs(
  source: Source,
  path: string,
  context: StreamContext,
): Promise<Finding | undefined> {
  const logs = await logsInFile(source, path, context);
  if (logs.length === 0) return undefined;
  return { kind: "logs", logs: logs.map((log) => scoreLog(log, context)) };
}

function logsOf(finding: Finding | undefined): ScoredLog[] {
  return finding?.kind === "logs" ? finding.logs : [];
}

/** A folder's logs are named together, since several may make one run. */
function addLogs(findings: Findings, folder: string, { source, context }: StreamSearch): void {
  const logFiles = [...findings].filter(([, finding]) => finding?.kind === "logs");
  const named = logFiles.flatMap(([name, finding]) => {
    const origin = originOf(source, join(folder, name), context.disk);
    return logsOf(finding).map((scored) => ({
      ...scored,
      ...runOfLog(scored.log, origin, logFiles.length === 1),
    }));
  });
  addLogEpisodes(named, source.label(folder), context);
}

/** Returns the files that the user should hear of. A folder whose files were all read needs no account. */
function accountForFiles(
  findings: Findings,
  folder: string,
  { source, context }: StreamSearch,
): UnreadFile[] {
  const kinds = [...findings.values()].map((finding) => finding?.kind);
  if (!kinds.includes("unknown") && !kinds.includes(undefined)) return [];
  const names = [...findings.keys()];
  const isBesideResults = (name: string): boolean =>
    (kinds.includes("logs") && mayBeHarnessFile(name)) ||
    (names.length > 1 && isSideFile(name, names));

  const account = openAccount(context, source.label(folder));
  account.found("files", findings.size);
  const unread: UnreadFile[] = [];
  for (const [name, finding] of findings) {
    if (!finding) {
      account.leftOut("files", "unreadable");
    } else if (finding.kind !== "unknown") {
      account.used("files");
    } else if (isBesideResults(name)) {
      account.leftOut("files", "holding no results");
    } else {
      account.leftOut("files", "of no known kind");
      unread.push({ path: join(folder, name), reason: finding.reason });
    }
  }
  return unread;
}

/** Terminal-Bench and SWE-bench keep a folder for each task, which the run's log covers. */
function foldersCovered(findings: Findings, folders: readonly string[]): string[] {
  const all = [...findings.values()];
  if (all.some((finding) => finding?.kind === "tau2")) return [SIMULATIONS];
  const tasks = new Set(
    all
      .flatMap(logsOf)
      .filter(({ log }) => log.harness === "terminal-bench")
      .flatMap(({ trials }) => trials.map(({ task }) => task)),
  );
  const reports = [...findings.keys()].filter((name) =>
    logsOf(findings.get(name)).some(({ log }) => log.harness === "swe-bench"),
  );
  return [...folders.filter((name) => tasks.has(name)), ...reports.flatMap(instanceFoldersOf)];
}
