// A Harbor job is a folder, with a `<task>__<random>` folder for each trial.
import { readJson } from "../../io/json.js";
import { baseName, join, type Source } from "../../io/source.js";
import { InputError } from "../../model/problems.js";
import { compareText, count, listOf } from "../../model/text.js";
import { openAccount } from "../log-account.js";
import { isJobSummary, isStillOpen, reconcileJob, statedMeanOfTrials } from "./harbor-totals.js";
import {
  isTrialResult,
  separateTasks,
  taskInFolderName,
  toHarborTrial,
  trialsByAgent,
  type HarborTrial,
} from "./harbor-trial.js";
import type { HarnessLog, JsonHarness, LogContext } from "./harness-log.js";
import { malformed, numberAt } from "./log-fields.js";
import { readTotalsFile } from "./totals-file.js";

const RESULT_FILE = "result.json";
const TRIAL_FOLDER = /^[^_].*__/;
const SET_ASIDE_TRIAL = /^_.*[^_]__[^_]/;

/** The names of a folder's folders that look like trials. */
interface TrialFolders {
  finished: string[];
  waiting: string[];
  /** Those whose names start with `_`. */
  setAside: string[];
  /** A job's name has `__` too, and it has a result of its own. */
  jobs: string[];
}

/** A log for each agent of the job. None if the folder is no job. */
export async function harborLogs(
  source: Source,
  folder: string,
  context: LogContext,
): Promise<HarnessLog[]> {
  const folders = trialFoldersIn(source, folder);
  const trials = await readTrials(source, folder, folders.finished, context);
  if (trials.length === 0) return [];
  const hasSummary = source.list(folder).files.includes(RESULT_FILE);
  const summary = hasSummary
    ? await readTotalsFile(source, join(folder, RESULT_FILE), context)
    : undefined;

  const { finished, waiting, setAside } = folders;
  const file = source.label(folder);
  const account = openAccount(context, file);
  account.found("trials", finished.length + waiting.length + setAside.length);
  account.leftOut("trials", `without ${RESULT_FILE}`, waiting.length);
  account.leftOut("trials", "whose folder starts with _", setAside.length);
  if (!isStillOpen(summary)) reconcileJob(account, summary, trials, waiting.length);

  const agents = [...trialsByAgent(trials)].sort(([a], [b]) => compareText(a, b));
  return agents.map(([model, agentTrials]) => ({
    file,
    harness: "harbor",
    model: model || undefined,
    evaluations: agentTrials,
    account,
    recordKind: "trials",
    stated: () => ({ mean: statedMeanOfTrials(summary, agentTrials, trials) }),
    waiting: waitingTasks(waiting, trials),
    unfinished: whyUnfinished(waiting, summary, trials.length),
  }));
}

/** The jobs that lie in a folder, whether or not trials lie beside them. */
export function jobsIn(source: Source, folder: string): string[] {
  return trialFoldersIn(source, folder).jobs;
}

/** A job's summary is met as a file only if it is given alone, or if no trial has a result. */
export const refuseJobSummary: JsonHarness = (json, file) => {
  if (!isJobSummary(json)) return undefined;
  throw new InputError(
    file,
    "it is a Harbor job's summary, and no trial's result was read with it.",
    "Give the job's folder, with its trials in it.",
  );
};

function trialFoldersIn(source: Source, folder: string): TrialFolders {
  const found: TrialFolders = { finished: [], waiting: [], setAside: [], jobs: [] };
  for (const name of source.list(folder).folders) {
    if (SET_ASIDE_TRIAL.test(name)) found.setAside.push(name);
    if (!TRIAL_FOLDER.test(name)) continue;
    const { files, folders } = source.list(join(folder, name));
    if (folders.some((inner) => isTrialFolder(source, join(folder, name, inner))))
      found.jobs.push(name);
    else if (files.includes(RESULT_FILE)) found.finished.push(name);
    else found.waiting.push(name);
  }
  return found;
}

function isTrialFolder(source: Source, path: string): boolean {
  return TRIAL_FOLDER.test(baseName(path)) && source.list(path).files.includes(RESULT_FILE);
}

/** In the order in which they started. None if no folder's result is a trial's. */
async function readTrials(
  source: Source,
  folder: string,
  names: readonly string[],
  { warn }: LogContext,
): Promise<HarborTrial[]> {
  if (names.length === 0) return [];
  const trials: HarborTrial[] = [];
  const strangers: string[] = [];
  const nameByPath = new Map(names.map((name) => [join(folder, name, RESULT_FILE), name]));
  try {
    await readJson(source, [...nameByPath.keys()], warn, (result, path) => {
      if (isTrialResult(result)) trials.push(toHarborTrial(result, nameByPath.get(path)!));
      else strangers.push(source.label(path));
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The job is named first, since all of it goes unread.
    throw new InputError(source.label(folder), "a trial's result can't be read.", error.message);
  }
  if (trials.length > 0 && strangers.length > 0) throw malformed(strangers.sort()[0]!, "task_name");
  separateTasks(trials);
  return trials.sort(
    (a, b) => compareText(a.startedAt ?? "", b.startedAt ?? "") || compareText(a.folder, b.folder),
  );
}

/** A finished trial of the same task gives the whole of a name that the folder cuts short. */
function waitingTasks(waiting: readonly string[], trials: readonly HarborTrial[]): string[] {
  const wholeNames = new Map(trials.map(({ folder, task }) => [taskInFolderName(folder), task]));
  return waiting.map(taskInFolderName).map((name) => wholeNames.get(name) ?? name);
}

function whyUnfinished(
  waiting: readonly string[],
  summary: unknown,
  finished: number,
): string | undefined {
  if (waiting.length > 0) {
    return `${count(waiting.length, "trial")} without ${RESULT_FILE}: ${listOf(waiting, 3)}`;
  }
  const planned = numberAt(summary, "n_total_trials") ?? 0;
  return isStillOpen(summary) && finished < planned
    ? `${finished} of ${planned} trials`
    : undefined;
}
