// A BrowserGym episode's task is only in its folder's name. These names also decide which episodes count.
import { groupBy } from "../../model/collections.js";
import { compareNaturally, compareText } from "../../model/text.js";

/** Captures the time, agent, task and seed. A number or a hash may follow, to make the name unique. */
const DEFAULT_NAME = /^(\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d)_(.+)_on_([\w-]+\..+?)_(\d+)(?:_[\da-f]+)?$/;

/** Each captures a benchmark and a task's id. The first that fits a task's name splits it. */
const TASK_NAMES = [
  /^(webarena_verified)\.\d+\.(\d+)\.\d+$/,
  /^(miniwob|workarena|weblinx)\.(.+)$/,
  /^(.+)\.(\d+)$/,
];
const ANY_TASK_NAME = /^([^.]+)\.(.+)$/;

export interface EpisodeFolder {
  name: string;
  benchmark: string;
  task: string;
  /** Absent where the folder was renamed after its task, as AWM and ReasoningBank do. */
  launch?: { time: string; agent: string; seed: string };
}

/** The episodes that count, and what became of the other folders. */
export interface EpisodeChoice {
  /** One agent's episodes on one benchmark, as a list for each time that its tasks were run. */
  repeats: EpisodeFolder[][];
  superseded: EpisodeFolder[];
}

/** Undefined if the name is no episode's. */
export function episodeFolderNamed(name: string): EpisodeFolder | undefined {
  const [, time, agent, taskName = name, seed] = DEFAULT_NAME.exec(name) ?? [];
  const patterns = time ? [...TASK_NAMES, ANY_TASK_NAME] : TASK_NAMES;
  const [, benchmark, task] = patterns.map((pattern) => pattern.exec(taskName)).find(Boolean) ?? [];
  if (!benchmark || !task) return undefined;
  if (!time || !agent || !seed) return { name, benchmark, task };
  // WorkArena draws its tasks with their seeds, and some more often than others.
  const id = benchmark === "workarena" ? `${task}#${seed}` : task;
  return { name, benchmark, task: id, launch: { time, agent, seed } };
}

/**
 * Chooses among one agent's folders on one benchmark. They make as many runs as most tasks have
 * folders, and a task with more than that was rerun.
 */
export function chooseEpisodes(folders: readonly EpisodeFolder[]): EpisodeChoice {
  const byTask = [...groupBy(folders, ({ task }) => task).values()];
  const anyIsRenamed = folders.some(({ launch }) => !launch);
  const runs = anyIsRenamed ? 1 : commonestLength(byTask);
  const repeats = Array.from({ length: runs }, (): EpisodeFolder[] => []);
  const superseded: EpisodeFolder[] = [];
  for (const taskFolders of byTask) {
    const ranked = taskFolders.toSorted(preferredFirst);
    superseded.push(...ranked.slice(runs));
    const kept = ranked.slice(0, runs).sort(bySeed);
    for (const [index, folder] of kept.entries()) repeats[index]!.push(folder);
  }
  return { repeats, superseded };
}

/** Of lengths that are equally common, the least. */
function commonestLength(lists: readonly unknown[][]): number {
  const byLength = [...groupBy(lists, ({ length }) => length)];
  byLength.sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || a - b);
  return byLength[0]![0];
}

/** A renamed folder is the one that the agent learnt from. After it comes the latest. */
function preferredFirst(a: EpisodeFolder, b: EpisodeFolder): number {
  const renamedFirst = Number(Boolean(a.launch)) - Number(Boolean(b.launch));
  return renamedFirst || compareText(b.name, a.name);
}

/** Studies of one benchmark share their seeds, so this gives their runs the same ones. */
function bySeed(a: EpisodeFolder, b: EpisodeFolder): number {
  const seedOrder = compareNaturally(a.launch?.seed ?? "", b.launch?.seed ?? "");
  return seedOrder || compareText(a.name, b.name);
}

/** A stream is taken to go by ascending id, where the ids are numbers. */
export function positionOf({ task }: EpisodeFolder): number | undefined {
  return /^\d+$/.test(task) ? Number(task) : undefined;
}

/** A study makes all its folders at once, so only times that all differ tell when tasks ran. */
export function ranOutOfOrder(run: readonly EpisodeFolder[]): boolean {
  if (run.some((folder) => !folder.launch || positionOf(folder) === undefined)) return false;
  const byId = run.toSorted((a, b) => positionOf(a)! - positionOf(b)!);
  const times = byId.map(({ launch }) => launch!.time);
  if (new Set(times).size < times.length) return false;
  return times.some((time, index) => index > 0 && time < times[index - 1]!);
}

export function repeatsASeed(folders: readonly EpisodeFolder[]): boolean {
  const draws = new Set(folders.map(({ task, launch }) => JSON.stringify([task, launch?.seed])));
  return draws.size < folders.length;
}
