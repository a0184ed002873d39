// A Harbor job as a stream. EvoArena names the later steps of a chain after its first task.
import type { Source } from "../../io/source.js";
import type { Episode } from "../../model/stream-data.js";
import { compareNaturally } from "../../model/text.js";
import { harborLogs } from "../harness/harbor.js";
import { scoresOf, type ScoredEvaluation } from "../harness/log-scores.js";
import type { StreamContext } from "./stream-context.js";
import { runAt } from "./stream-origin.js";

const VERSION_SUFFIX = /-(EVO-\d+|v-.+)$/;

type Trial = Pick<ScoredEvaluation, "task" | "score" | "repeat">;

/** Undefined if the folder is no job. A task's repeated trials belong to further runs. */
export async function harborEpisodes(
  source: Source,
  folder: string,
  context: StreamContext,
): Promise<Omit<Episode, "passed">[] | undefined> {
  const { warn, metrics, disk } = context;
  const [log] = await harborLogs(source, folder, context);
  if (!log) return undefined;
  const trials = withWaitingTasks(scoresOf(log, metrics, warn).scored, log.waiting ?? []);
  trials.sort((a, b) => compareNaturally(a.task, b.task));

  const hasChains = trials.some(({ task }) => VERSION_SUFFIX.test(task));
  const hasRepeats = trials.some(({ repeat = 1 }) => repeat > 1);
  const { system, run } = runAt(disk.namesAlong(source.label(folder)));
  return trials.map(({ task, score, repeat = 1 }) => ({
    system,
    run: hasRepeats ? `${run}.${repeat}` : run,
    fallbackGroup: "tasks",
    task,
    score,
    place: log.file,
    chain: hasChains ? task.replace(VERSION_SUFFIX, "") : undefined,
    step: hasChains ? stepOf(task) : undefined,
  }));
}

/** A task that was started and never finished is an episode without a score. */
function withWaitingTasks(finished: readonly Trial[], waiting: readonly string[]): Trial[] {
  const finishedTasks = new Set(finished.map(({ task }) => task));
  const unfinished = [...new Set(waiting)].filter((task) => !finishedTasks.has(task));
  return [...finished, ...unfinished.map((task) => ({ task, score: NaN }))];
}

/** The task without a suffix is step 0, and `-EVO-0` follows it. */
function stepOf(task: string): number | undefined {
  // A token, unlike a number, doesn't say which version came first.
  if (/-v-./.test(task)) return undefined;
  const version = /-EVO-(\d+)$/.exec(task)?.[1];
  return version === undefined ? 0 : Number(version) + 1;
}
