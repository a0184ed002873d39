// Gathers episodes and totals into runs, and scores each over its group's whole task list.
import { checkExactLevel } from "../../engine/where.js";
import { distinct, groupBy, sumBy } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { Episode, StreamData } from "../../model/stream-data.js";
import { compareNaturally, count, listOf } from "../../model/text.js";
import { withOrders, type UnorderedRun } from "./orders.js";
import { filterableRows, isEpisode, rowLevelOf, type StreamRow } from "./select-episodes.js";
import { hasScore, scoreOrZero, type StreamRun } from "./stream-cells.js";

/** The system that a row belongs to, and the one that it is compared with. */
type SystemsOf = (row: StreamRow) => { system: string; baseline?: string };

/** `baseline` is a system, or `column=value`, which gives each system a baseline of its own. */
export function runsOf(
  rows: readonly StreamRow[],
  listedTasks: StreamData["tasks"],
  baseline: string | undefined,
  place: string,
  warn: Warn,
): StreamRun[] {
  const systemsOf = systemsUnder(baseline, rows, place);
  const runs = [...groupBy(rows, ({ group }) => group)].flatMap(([group, groupRows]) => {
    const tasks = taskListOf(group, groupRows, listedTasks);
    const byRun = groupBy(groupRows, (row) =>
      JSON.stringify([systemsOf(row).system, row.order, row.run]),
    );
    const groupRuns = [...byRun.values()].map((runRows) => runOf(runRows, tasks, systemsOf));
    warnOfUnequalTotals(group, groupRuns, warn);
    groupRuns.sort(
      (a, b) => compareNaturally(a.system, b.system) || compareNaturally(a.run, b.run),
    );
    return withOrders(groupRuns);
  });
  runs.sort(
    (a, b) =>
      compareNaturally(a.system, b.system) ||
      compareNaturally(a.order, b.order) ||
      compareNaturally(a.group, b.group),
  );
  warnOfMissingScores(runs, warn);
  return runs;
}

function systemsUnder(
  baseline: string | undefined,
  rows: readonly StreamRow[],
  place: string,
): SystemsOf {
  if (baseline === undefined) return ({ system }) => ({ system });
  const { key, level } = parseBaseline(baseline, rows);
  checkExactLevel(key, level, filterableRows(rows), place);
  if (key === "system") return ({ system }) => ({ system, baseline: level });
  // The rows with this level become a system of their own, such as "awm (off)".
  return (row) => {
    const baselineSystem = `${row.system} (${level})`;
    const system = rowLevelOf(row, key) === level ? baselineSystem : row.system;
    return { system, baseline: baselineSystem };
  };
}

/** A system's name may hold an equals sign, so it is tried first. */
function parseBaseline(
  baseline: string,
  rows: readonly StreamRow[],
): { key: string; level: string } {
  const isSystem = rows.some(({ system }) => system === baseline);
  const match = isSystem ? null : /^([^=]+)=(.*)$/.exec(baseline);
  return match ? { key: match[1]!, level: match[2]! } : { key: "system", level: baseline };
}

/** Every task that an episode of the group has, or that a tasks table lists for it. */
function taskListOf(
  group: string,
  rows: readonly StreamRow[],
  listedTasks: StreamData["tasks"],
): string[] {
  const met = rows.filter(isEpisode).map(({ task }) => task);
  const listed = listedTasks.filter((entry) => entry.group === group).map(({ task }) => task);
  return distinct([...met, ...listed]).sort(compareNaturally);
}

function runOf(
  rows: readonly StreamRow[],
  tasks: readonly string[],
  systemsOf: SystemsOf,
): UnorderedRun {
  const first = rows[0]!;
  const identity = { ...systemsOf(first), order: first.order, group: first.group, run: first.run };
  const byTask = episodesByTask(rows);
  if (!isEpisode(first)) {
    const points = (100 * first.successes) / first.tasks;
    return { ...identity, points, tasks: first.tasks, direction: 1 };
  }
  const episodes = tasks.map((task) => byTask.get(task));
  const points = (100 * sumBy(episodes, scoreOrZero)) / tasks.length;
  const direction = first.lowerIsBetter ? -1 : 1;
  return { ...identity, points, tasks: tasks.length, direction, episodes };
}

/** A run is one total, or one episode for each task. It refuses any row beyond those. */
function episodesByTask(rows: readonly StreamRow[]): Map<string, Episode> {
  const first = rows[0]!;
  const byTask = new Map<string, Episode>();
  for (const row of rows) {
    const earlier = isEpisode(row) && isEpisode(first) ? byTask.get(row.task) : first;
    if (earlier && earlier !== row) {
      throw new InputError(
        row.place,
        `it repeats ${earlier.place}.`,
        "Delete one, or tell them apart by run, order or group.",
      );
    }
    if (isEpisode(row)) byTask.set(row.task, row);
  }
  return byTask;
}

function warnOfUnequalTotals(group: string, runs: readonly UnorderedRun[], warn: Warn): void {
  const sizes = [...new Set(runs.map((run) => run.tasks))].sort((a, b) => a - b);
  if (sizes.length < 2) return;
  warn(
    "missing-tasks",
    "A group's runs are scored over different numbers of tasks, so they may not be comparable. " +
      "Give each total the length of the group's whole task list.",
    `${group} (${listOf(sizes.map(String))})`,
  );
}

function warnOfMissingScores(runs: readonly StreamRun[], warn: Warn): void {
  for (const { system, run, order, group, episodes = [] } of runs) {
    const missing = episodes.filter((episode) => !hasScore(episode)).length;
    if (missing === 0) continue;
    warn(
      "missing-tasks",
      "A task that a run has no score for counts as not passed, with a score of 0. If a run is " +
        "unfinished, finish it or leave it out.",
      `${system} ${run} on ${group}, in ${order} (${count(missing, "task")})`,
    );
  }
}
