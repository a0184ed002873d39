// Episodes and totals, sorted into cells: the runs of one system, in one order, on one group of tasks.
import { distinct, groupBy, sumBy } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { Episode, RunKey, RunTotal, StreamData } from "../../model/stream-data.js";
import { compareNaturally, count, listOf } from "../../model/text.js";
import { checkLevel, levelOf } from "./select-episodes.js";

export interface CellKey {
  system: string;
  order: string;
  group: string;
}

export interface StreamRun extends CellKey {
  run: string;
  /** The system that it is compared with. A baseline names itself. */
  baseline?: string;
  /** Its mean over the group's whole task list, in points. */
  points: number;
  tasks: number;
  /** By the group's task list; undefined for a task that it lacks. Absent for totals. */
  episodes?: (Episode | undefined)[];
}

export interface Cell extends CellKey {
  baseline?: string;
  runs: StreamRun[];
}

export const DEFAULT_ORDER = "default";

export const scoresOf = ({ runs }: Cell): number[] => runs.map(({ points }) => points);

export function cellsOf(runs: readonly StreamRun[]): Cell[] {
  return [
    ...groupBy(runs, ({ system, order, group }) => JSON.stringify([system, order, group])).values(),
  ].map((own) => {
    const { system, order, group, baseline } = own[0]!;
    return { system, order, group, baseline, runs: own };
  });
}

/** `baseline` is a system, or `column=value`, which gives each system a baseline of its own. */
export function runsOf(
  rows: readonly (Episode | RunTotal)[],
  listed: StreamData["tasks"],
  baseline: string | undefined,
  place: string,
  warn: Warn,
): StreamRun[] {
  const isSystem = rows.some(({ system }) => system === baseline);
  const [, key = "system", level = baseline] =
    (!isSystem && /^([^=]+)=(.*)$/.exec(baseline ?? "")) || [];
  if (level !== undefined) checkLevel(rows, key, level, place);
  const baselineOf = (row: RunKey): string | undefined =>
    key === "system" ? level : `${row.system} (${level})`;
  const systemOf = (row: RunKey): string =>
    key !== "system" && levelOf(row, key) === level ? baselineOf(row)! : row.system;

  const gaps = { runs: [] as string[], tasks: 0 };
  const runs = [...groupBy(rows, ({ group }) => group!)].flatMap(([group, own]) => {
    const tasks = distinct([
      ...own.map((row) => ("task" in row ? row.task : undefined)),
      ...listed.map((row) => (row.group === group ? row.task : undefined)),
    ]).sort(compareNaturally);
    const inGroup = [
      ...groupBy(own, (row) => JSON.stringify([systemOf(row), row.order, row.run])).values(),
    ].map((all) => {
      const first = all[0]!;
      const key = {
        system: systemOf(first),
        order: first.order,
        group,
        run: first.run,
        baseline: baselineOf(first),
      };
      const byTask = new Map<string | undefined, Episode | RunTotal>();
      for (const row of all) {
        const earlier =
          "task" in row && "task" in first
            ? byTask.get(row.task)
            : row === first
              ? undefined
              : first;
        if (earlier)
          throw new InputError(
            row.place,
            `it repeats ${earlier.place}.`,
            "Delete one, or tell them apart by run, order or group.",
          );
        byTask.set("task" in row ? row.task : undefined, row);
      }
      if (!("task" in first))
        return { ...key, points: (100 * first.successes) / first.tasks, tasks: first.tasks };
      const episodes = tasks.map((task) => byTask.get(task) as Episode | undefined);
      const lacking = episodes.filter((episode) => !episode || Number.isNaN(episode.score)).length;
      if (lacking > 0) gaps.runs.push(`${key.system} ${key.run} on ${group}`);
      gaps.tasks += lacking;
      return {
        ...key,
        points: (100 * sumBy(episodes, (episode) => episode?.score || 0)) / tasks.length,
        tasks: tasks.length,
        episodes,
      };
    });
    const sizes = [...new Set(inGroup.map((run) => run.tasks))].sort((a, b) => a - b);
    if (sizes.length > 1)
      warn(
        "missing-tasks",
        `The runs on ${group} are scored over different numbers of tasks (${listOf(sizes.map(String))}), so they may not be comparable. Give each total the length of the group's whole task list.`,
      );
    return withOrders(
      inGroup.sort(
        (a, b) => compareNaturally(a.system, b.system) || compareNaturally(a.run, b.run),
      ),
    );
  });
  if (gaps.tasks > 0) {
    warn(
      "missing-tasks",
      `${count(gaps.runs.length, "run")} (${listOf(gaps.runs.sort(), 3)}) had no score on ${count(gaps.tasks, "task")} in all, and each ` +
        "counts as a failure, with a score of 0. If a run is unfinished, finish it or leave it out.",
    );
  }
  return runs.sort(
    (a, b) =>
      compareNaturally(a.system, b.system) ||
      compareNaturally(a.order, b.order) ||
      compareNaturally(a.group, b.group),
  );
}

/** Runs that state no order share one if they took their tasks in the same sequence. The baseline's is the default. */
function withOrders(runs: (Omit<StreamRun, "order"> & { order?: string })[]): StreamRun[] {
  const orders: Map<string, number>[] = [];
  const nameOf = new Map<object, string>();
  const isBaseline = ({ system, baseline }: (typeof runs)[number]): number =>
    Number(system === baseline);
  for (const run of runs
    .filter(({ order }) => order === undefined)
    .sort((a, b) => isBaseline(b) - isBaseline(a))) {
    const sequence = sequenceOf(run).map(({ task }) => task);
    // Only the tasks that both have can disagree, so a run with gaps keeps its order.
    const agrees = (ranks: Map<string, number>): boolean =>
      sequence
        .flatMap((task) => ranks.get(task) ?? [])
        .every((rank, i, all) => i === 0 || rank > all[i - 1]!);
    let index = orders.findIndex(agrees);
    if (index < 0) index = orders.length;
    if (sequence.length > (orders[index]?.size ?? -1))
      orders[index] = new Map(sequence.map((task, rank) => [task, rank]));
    nameOf.set(run, index === 0 ? DEFAULT_ORDER : `order-${index + 1}`);
  }
  return runs.map((run) => ({ ...run, order: run.order ?? nameOf.get(run)! }));
}

/** A run's episodes in the order in which it met them. Empty without positions. */
export function sequenceOf({ episodes = [] }: Pick<StreamRun, "episodes">): Episode[] {
  const own = episodes.filter((episode) => episode !== undefined);
  return own.every(({ position }) => position !== undefined)
    ? own.toSorted((a, b) => a.position! - b.position!)
    : [];
}

/** A name for a pooled level that no real level has. */
export const allOf = (levels: readonly string[]): string =>
  levels.includes("all") ? "(all)" : "all";

/** Each run over all groups together, for systems whose every run covers them all. Rewards beyond 0 to 1 may be on different scales, and aren't pooled. */
export function acrossGroups(runs: readonly StreamRun[]): StreamRun[] {
  const groups = distinct(runs.map(({ group }) => group));
  if (
    groups.length < 2 ||
    runs.some(({ episodes }) => episodes?.some((own) => own && (own.score < 0 || own.score > 1)))
  )
    return [];
  return [
    ...groupBy(runs, ({ system, order }) => JSON.stringify([system, order])).values(),
  ].flatMap((own) => {
    const byRun = [...groupBy(own, ({ run }) => run).values()];
    if (byRun.some((parts) => parts.length < groups.length)) return [];
    return byRun.map((parts) => {
      const tasks = sumBy(parts, (part) => part.tasks);
      const episodes = parts.every((part) => part.episodes)
        ? parts.flatMap((part) => part.episodes!)
        : undefined;
      return {
        ...parts[0]!,
        group: allOf(groups),
        points: sumBy(parts, (part) => part.points * part.tasks) / tasks,
        tasks,
        episodes,
      };
    });
  });
}
