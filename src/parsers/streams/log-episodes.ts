// A harness's logs as episodes: the scores to take, and the runs that they make.
import { distinct, groupBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import type { Episode } from "../../model/stream-data.js";
import { compareNaturally, listOf } from "../../model/text.js";
import type { HarnessLog } from "../harness/harness-log.js";
import { scoresOf, type ScoredEvaluation } from "../harness/log-scores.js";
import { keepEpisode, warnOfCrashes } from "./episode-tally.js";
import type { StreamContext } from "./stream-context.js";
import { runLabel, systemLabel, warnOfAssumedRuns, type RunName } from "./stream-origin.js";

/** These harnesses' categories are benchmarks. SWE-bench's are the repositories of one benchmark. */
const BENCHMARK_HARNESS = /^(lm-evaluation-harness|inspect)$/i;

export type Trial = Pick<
  ScoredEvaluation,
  "task" | "score" | "category" | "errored" | "startedAt"
> &
  Pick<Episode, "chain" | "step">;

/** One agent's log, under one metric. A task's repeats come in the order in which they were run. */
export interface ScoredLog {
  log: HarnessLog;
  trials: Trial[];
}

export type NamedLog = ScoredLog & RunName;

/** A trial with the log that it came from. */
interface LoggedTrial {
  trial: Trial;
  log: HarnessLog;
}

export function scoreLog(log: HarnessLog, context: StreamContext): ScoredLog {
  const filters = distinct(log.evaluations.map(({ scoring }) => scoring));
  const metrics = context.metrics.filter((name) => !filters.includes(name));
  const filter = chooseFilter(filters, log.file, context.metrics);
  const { scored, summary } = scoresOf(log, metrics, context.warn, filter);
  context.logs.push(summary);
  return { log, trials: withWaitingTasks(scored, log.waiting ?? []) };
}

/** lm-evaluation-harness scores each answer once for each filter, and an episode has one score. */
function chooseFilter(
  filters: readonly string[],
  file: string,
  wanted: readonly string[],
): string | undefined {
  if (filters.length < 2) return undefined;
  const filter = wanted.find((name) => filters.includes(name));
  if (filter !== undefined) return filter;
  throw new InputError(
    file,
    `it has several filters: ${listOf(filters, 20)}.`,
    `Name one with --metric ${[...wanted, filters[0]].join(",")}.`,
  );
}

/** A task that was started and never finished is an episode without a score. */
function withWaitingTasks(finished: readonly Trial[], waiting: readonly string[]): Trial[] {
  const finishedTasks = new Set(finished.map(({ task }) => task));
  const unfinished = distinct(waiting).filter((task) => !finishedTasks.has(task));
  return [...finished, ...unfinished.map((task) => ({ task, score: NaN }))];
}

/** Adds the episodes of one folder's logs. Logs of one name are one system, unless their models differ. */
export function addLogEpisodes(
  logs: readonly NamedLog[],
  folder: string,
  context: StreamContext,
): void {
  for (const { log, trials } of logs) {
    const crashes = trials.filter(({ errored }) => errored).length;
    warnOfCrashes(log.file, crashes, trials.length, context.warn);
  }
  const byName = groupBy(logs, ({ system, run }) => JSON.stringify([system, run]));
  for (const namesakes of byName.values()) {
    const byModel = groupBy(namesakes, ({ log }) => log.model);
    for (const [model, agentLogs] of byModel) {
      const { system, run, systemFolder } = agentLogs[0]!;
      const label = systemLabel(system, byModel.size > 1 ? model : undefined);
      addRuns(agentLogs, { system: label, run, systemFolder }, folder, context);
    }
  }
}

/** A task's repeats belong to further runs. */
function addRuns(
  logs: readonly ScoredLog[],
  { system, run, systemFolder }: RunName,
  folder: string,
  context: StreamContext,
): void {
  const trials = logs.flatMap(({ log, trials }) => trials.map((trial) => ({ trial, log })));
  trials.sort((a, b) => compareNaturally(a.trial.task, b.trial.task));
  const byTask = groupBy(trials, (logged) => JSON.stringify([groupOf(logged), logged.trial.task]));
  const tasks = [...byTask.values()];
  const hasRepeats = tasks.some((repeats) => repeats.length > 1);
  const spansLogs = (repeats: LoggedTrial[]): boolean => repeats[0]!.log !== repeats.at(-1)!.log;
  if (tasks.some(spansLogs)) warnOfAssumedRuns(folder, context.warn);

  for (const repeats of tasks) {
    for (const [index, logged] of repeats.entries()) {
      const { task, score, chain, step } = logged.trial;
      const { file, harness } = logged.log;
      const episode = {
        system,
        systemFolder,
        run: runLabel(run, index + 1, hasRepeats),
        fallbackGroup: groupOf(logged),
        task,
        score,
        place: file,
        harness,
        chain,
        step,
      };
      keepEpisode(episode, file, context);
    }
  }
}

function groupOf({ trial, log }: LoggedTrial): string {
  return (BENCHMARK_HARNESS.test(log.harness) ? trial.category : undefined) ?? "tasks";
}
