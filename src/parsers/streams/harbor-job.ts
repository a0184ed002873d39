// A Harbor job as a stream. EvoArena names the later steps of a chain after its first task.
import type { Source } from "../../io/source.js";
import { distinct, groupBy } from "../../model/collections.js";
import { compareText } from "../../model/text.js";
import { harborLogs } from "../harness/harbor.js";
import { openAccount } from "../log-account.js";
import { SUPERSEDED, warnOfReruns } from "./episode-tally.js";
import { addLogEpisodes, scoreLog, type ScoredLog, type Trial } from "./log-episodes.js";
import type { StreamContext } from "./stream-context.js";
import { runAt } from "./stream-origin.js";

const VERSION_SUFFIX = /-([Ee][Vv][Oo]-\d+|v-.+)$/;
const NUMBERED_VERSION = /-EVO-(\d+)$/i;
const JOB_FILES = ["config.json", "result.json"];
const KIND = "chains' steps";

/** Reads a folder of trials, and returns whether it is one. */
export async function readHarborJob(
  source: Source,
  folder: string,
  context: StreamContext,
): Promise<boolean> {
  const logs = await harborLogs(source, folder, context);
  if (logs.length === 0) return false;
  const place = source.label(folder);
  const isJob = source.list(folder).files.some((name) => JOB_FILES.includes(name));
  const name = runAt(context.disk.namesAlong(place));
  const named = logs.map((log) => {
    const trials = asSteps(scoreLog(log, context), isJob, context);
    return { log, trials, ...name };
  });
  addLogEpisodes(named, place, context);
  return true;
}

/** EvoArena's trials, as the steps of their chains. Any other trials stay as they are. */
function asSteps({ log, trials }: ScoredLog, isJob: boolean, context: StreamContext): Trial[] {
  if (!holdsChains(trials)) return trials;
  const account = openAccount(context, log.file);
  account.found(KIND, trials.length);
  const byTask = [...groupBy(trials, ({ task }) => task).values()];
  const onlyLatest = holdsReruns(byTask, isJob);

  const steps: Trial[] = [];
  let superseded = 0;
  for (const repeats of byTask) {
    const earlier = onlyLatest ? repeats.sort(byStart).splice(0, repeats.length - 1) : [];
    superseded += earlier.length;
    for (const trial of repeats) {
      const chain = trial.task.replace(VERSION_SUFFIX, "");
      steps.push({ ...trial, chain, step: stepOf(trial.task) });
      account.used(KIND);
    }
  }
  account.leftOut(KIND, SUPERSEDED, superseded);
  warnOfReruns(log.file, superseded, context.warn);
  return steps;
}

/** A name such as `risc-v-emulator` is no version, unless another task has the same start. */
function holdsChains(trials: readonly Trial[]): boolean {
  const tasks = distinct(trials.map(({ task }) => task));
  const chains = new Set(tasks.map((task) => task.replace(VERSION_SUFFIX, "")));
  return chains.size < tasks.length || tasks.some((task) => NUMBERED_VERSION.test(task));
}

/**
 * EvoArena starts its trials one by one, and a rerun goes into the same folder. A job, by contrast,
 * gives every task the same number of attempts. Without times, no trial is the latest.
 */
function holdsReruns(byTask: readonly Trial[][], isJob: boolean): boolean {
  const repeated = byTask.filter((repeats) => repeats.length > 1);
  const areTimed = repeated.flat().every(({ startedAt }) => startedAt !== undefined);
  const areEven = byTask.every((repeats) => repeats.length === byTask[0]!.length);
  return areTimed && !(isJob && areEven);
}

function byStart(a: Trial, b: Trial): number {
  return compareText(a.startedAt ?? "", b.startedAt ?? "");
}

/** The task without a suffix is step 0, and `-EVO-0` follows it. */
function stepOf(task: string): number | undefined {
  // A token, unlike a number, doesn't say which version came first.
  if (/-v-./.test(task)) return undefined;
  const version = NUMBERED_VERSION.exec(task)?.[1];
  return version === undefined ? 0 : Number(version) + 1;
}
