import { readTextFile } from "../../io/decode.js";
import { baseName, join, type Source } from "../../io/source.js";
import type { AgentText, AgentTexts } from "../../model/agent-texts.js";
import { InputError, UnknownInputError, type Warn } from "../../model/problems.js";
import type { Run } from "../../model/run.js";
import { openAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { tables } from "../tables/format.js";
import type { Entry, FolderEntry } from "../walk.js";
import { isPiLog, logPathOf, PI_FOLDER, piLogsIn, RESULTS_FILE } from "./autoresearch-files.js";
import { buildChain, EXPERIMENTS, type ChainLog } from "./build-chain.js";
import { warnOfCutLine, type Segment } from "./experiment.js";
import { segmentsOfPiLog, splitPiLog } from "./pi-log.js";
import { segmentsOfRows } from "./results-tsv.js";
import { splitTable } from "./typed-table.js";

export async function readAutoresearch(
  at: Entry,
  source: Source,
  context: ReadContext,
): Promise<Run[]> {
  const path = logPathOf(at, source);
  const file = source.label(path);
  const name = runName(path, source, context);
  if (at.kind === "folder") warnOfOtherLogs(at, source, context.warn);

  // Another program's file must give no warning of ours.
  const warnings: Parameters<Warn>[] = [];
  const text = await readTextFile(source, path, (...warning) => warnings.push(warning));
  const isRenamed = baseName(path) !== RESULTS_FILE;
  const log = isPiLog(path) ? splitPiLog(text, file) : splitTable(text, file, isRenamed);
  if (!log) return at.kind === "file" && at.given ? readAsOurTable(at, source, context) : [];
  for (const warning of warnings) context.warn(...warning);

  const account = openAccount(context, file);
  const isTyped = "rows" in log;
  account.found(EXPERIMENTS, isTyped ? log.rows.length : log.results.length);
  if (!isTyped) {
    account.found("other lines", log.others.length);
    account.leftOut("other lines", "with no run number", log.others.length);
  }
  if (log.cutLine !== undefined) {
    account.found(EXPERIMENTS);
    account.leftOut(EXPERIMENTS, "cut off");
    warnOfCutLine(context.warn, `${file}, line ${log.cutLine}`);
  }
  const segments = isTyped
    ? segmentsOfRows(log.rows, file, context)
    : segmentsOfPiLog(log, file, context);
  return runsOf(segments, name, { file, account, isTyped }, context);
}

/** The log has no code, so an experiment's description stands for its edit. */
export async function readDescriptions(
  at: Entry,
  source: Source,
  agents: readonly string[],
): Promise<AgentTexts> {
  const path = logPathOf(at, source);
  const file = source.label(path);
  const text = await readTextFile(source, path, () => {});
  const rows = isPiLog(path) ? splitPiLog(text, file).results : splitTable(text, file, true)?.rows;
  const wanted = new Set(agents);
  const texts = new Map<string, AgentText>();
  for (const { id, description } of rows ?? []) {
    if (!wanted.has(id)) continue;
    texts.set(id, description ? { patch: description } : { reason: "Its row has no description." });
  }
  return texts;
}

function runsOf(segments: Segment[], name: string, log: ChainLog, context: ReadContext): Run[] {
  const runs = segments.flatMap((segment, index) => {
    const segmentName = segments.length > 1 ? `${name}-${index + 1}` : name;
    return buildChain(segment, segmentName, log, context) ?? [];
  });
  if (runs.length > 0) return runs;
  const form = log.isTyped
    ? "a row with the status keep"
    : 'a line with a number in "run" and the status keep';
  throw new InputError(
    log.file,
    `no experiment follows a baseline, which is ${form}.`,
    "Read the log again once the run has tried an edit, or write the run as tables.",
  );
}

/** A run is named after the project's folder, and not after the hidden one inside it. */
function runName(path: string, source: Source, { disk }: ReadContext): string {
  const above = source.name === PI_FOLDER ? disk.namesAlong(source.label("")) : [source.name];
  const folders = [...above, ...path.split("/").slice(0, -1)];
  return folders.findLast((folder) => folder !== PI_FOLDER) ?? source.name;
}

function warnOfOtherLogs(at: FolderEntry, source: Source, warn: Warn): void {
  const others = piLogsIn(at, source).slice(1);
  if (at.files.includes(RESULTS_FILE)) others.push(join(at.path, RESULTS_FILE));
  for (const path of others) {
    warn(
      "unused-file",
      "A folder has several logs of autoresearch, and only one was read. To read another, give its path.",
      source.label(path),
    );
  }
}

/** A table of counts may have any name, this one included. */
async function readAsOurTable(at: Entry, source: Source, context: ReadContext): Promise<Run[]> {
  try {
    return await tables.read(at, source, context);
  } catch (error) {
    if (!(error instanceof UnknownInputError)) throw error;
    throw new UnknownInputError(
      source.label(at.path),
      "this is no log of autoresearch, and by itself is none of our tables.",
      "autoresearch's log has a column called status, with the words keep, discard and crash.",
    );
  }
}
