// The tasks of one split that an attempt was shown, repaired and broke.
import type { TaskMark } from "../../../model/task-grid.js";
import { compareNaturally } from "../../../model/text.js";
import { moveBetween, resultOf, type Move } from "../../grid-reader.js";
import { printable } from "../../number-text.js";
import { element, linkButton } from "../dom.js";
import { changeOn, type Entry } from "./explored-run.js";
import { namedList } from "./named-list.js";

interface NamedTask {
  task: string;
  detail: string;
  /** Whether the heat map has a row for it. */
  hasRow: boolean;
}

export function taskListsOf(
  entry: Entry,
  split: string | undefined,
  pickTask: (task: string) => void,
): HTMLElement[] {
  const { passFail } = entry.run.data.scale;
  const lists = new Map([
    ["Shown", markedTasks(entry, split, ({ shown }) => shown)],
    ["Targets not shown", markedTasks(entry, split, ({ target, shown }) => target && !shown)],
    ["Controls", markedTasks(entry, split, ({ target, shown }) => !target && !shown)],
    [passFail ? "Repaired" : "Better", movedTasks(entry, split, 1)],
    [passFail ? "Broken" : "Worse", movedTasks(entry, split, -1)],
  ]);
  const itemOf = ({ task, detail, hasRow }: NamedTask): HTMLElement => {
    const name = hasRow ? linkButton(printable(task), () => pickTask(task)) : printable(task);
    return element("span", {}, name, detail && ` ${detail}`);
  };
  const named = [...lists]
    .filter(([, tasks]) => tasks.length > 0)
    .map(([title, tasks]) =>
      namedList(
        title,
        tasks.map((task) => () => itemOf(task)),
      ),
    );
  return [...named, ...unnamedCounts(entry, split)];
}

function markedTasks(
  { run, revision, agent }: Entry,
  split: string | undefined,
  belongs: (mark: TaskMark) => boolean,
): NamedTask[] {
  const { tasks, scale, separateTasks } = run.data;
  return (revision?.marks ?? []).filter(belongs).flatMap((mark) => {
    const index = tasks.findIndex(({ id }) => id === mark.task);
    if (tasks[index]?.split !== split) return [];
    const { before, after, source, target, shown } = mark;
    const result = resultOf(mark, scale) + (source ? ` in the ${source}` : "");
    const facts = target && shown ? ["target", result] : [result];
    if (before !== undefined && after !== undefined) {
      facts.push(`${run.scoreText(before)} to ${run.scoreText(after)}`);
    }
    const hasRow = !separateTasks && !Number.isNaN(run.valuesOf(agent)?.[index] ?? NaN);
    return { task: mark.task, detail: `(${facts.join(", ")})`, hasRow };
  });
}

/** The largest change comes first. */
function movedTasks(
  { run, revision, agent }: Entry,
  split: string | undefined,
  move: Move,
): NamedTask[] {
  const before = run.valuesOf(revision?.parent);
  const after = run.valuesOf(agent);
  if (!before || !after) return [];
  const { tasks, scale } = run.data;
  const sizeOf = (task: number): number => Math.abs(after[task]! - before[task]!);
  return [...tasks.keys()]
    .filter((task) => tasks[task]!.split === split)
    .filter((task) => moveBetween(before[task]!, after[task]!, scale) === move)
    .sort((a, b) => sizeOf(b) - sizeOf(a) || compareNaturally(tasks[a]!.id, tasks[b]!.id))
    .map((task) => ({
      task: tasks[task]!.id,
      detail: scale.passFail
        ? ""
        : `(${run.scoreText(before[task]!)} to ${run.scoreText(after[task]!)})`,
      hasRow: true,
    }));
}

/** Of a very large run, the results hold the counts but not every agent's tasks. */
function unnamedCounts(entry: Entry, split: string | undefined): HTMLElement[] {
  const { run, revision, agent } = entry;
  const change = changeOn(entry, split);
  if (!change || (run.valuesOf(agent) && run.valuesOf(revision!.parent))) return [];
  const [better, worse] = run.data.scale.passFail ? ["repaired", "broken"] : ["better", "worse"];
  const text =
    `${change.better} ${better} and ${change.worse} ${worse}. The run is too large for the ` +
    "results to name them, but the command show does.";
  return [element("p", {}, text)];
}
