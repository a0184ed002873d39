// Runs that are a folder with a folder for each task.
import { resolve, sep } from "node:path";
import { InputError } from "../../model/problems.js";
import type { Episode, RunKey } from "../../model/stream-data.js";
import { compareNaturally, listOf } from "../../model/text.js";
import { readJson } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import { harbor } from "../harness/harbor.js";
import { at } from "../harness/log.js";
import { scoresOf } from "../harness/scores.js";
import type { StreamContext } from "./read.js";

const SUMMARY = "summary_info.json";
const TASK_FOLDER = /^([^_].*)\.(\d+)$/;

/** `awm/run2` and `awm_run2` are both the second run of `awm`. A folder that doesn't look like a run is a system with one. */
export function runAt(label: string): Pick<RunKey, "system" | "run"> {
  const [last = "", before = ""] = resolve(label)
    .split(sep)
    .filter((part) => part !== "results")
    .reverse();
  if (/^(run|seed|trial)?[-_ ]?\d{1,4}$/i.test(last)) return { system: before, run: last };
  const [, system = last, run = "1"] = /^(.+)[-_]((?:run|seed|trial)[-_]?\d+)$/i.exec(last) ?? [];
  return { system, run };
}

/** Whether the folder is a run, which has then been read. */
export async function readRunFolder(
  source: Source,
  folder: string,
  context: StreamContext,
): Promise<boolean> {
  const episodes =
    (await browserGym(source, folder, context)) ?? (await harborJob(source, folder, context));
  for (const episode of episodes ?? [])
    context.data.episodes.push({ ...episode, passed: episode.score >= context.passAt });
  return episodes !== undefined;
}

type Read = Promise<Omit<Episode, "passed">[] | undefined>;

/** The id is only in the folder's name, and tasks were run in the order of their ids. */
async function browserGym(source: Source, folder: string, { warn }: StreamContext): Read {
  const names = source.list(folder).folders.filter((name) => TASK_FOLDER.test(name));
  const paths = names
    .filter((name) => source.list(join(folder, name)).files.includes(SUMMARY))
    .map((name) => join(folder, name, SUMMARY));
  if (paths.length === 0) return undefined;
  const strays = source
    .list(folder)
    .folders.filter(
      (name) =>
        !/^_/.test(name) &&
        !TASK_FOLDER.test(name) &&
        source.list(join(folder, name)).files.includes(SUMMARY),
    );
  if (strays.length > 0)
    warn(
      "unused-file",
      `Not read, in ${source.label(folder)}: ${listOf(strays, 3)}. Name each task's folder like webarena.12.`,
    );
  const scores = new Map<string, number>();
  await readJson(source, paths, warn, (json, path) => {
    const reward = at(json, "cum_reward");
    if (typeof reward !== "number" && reward !== null)
      throw new InputError(
        source.label(path),
        '"cum_reward" is missing or is not a number.',
        "Restore the file.",
      );
    scores.set(path, reward ?? NaN);
  });
  return names.map((name) => {
    const [, fallbackGroup, task] = TASK_FOLDER.exec(name)!;
    const score = scores.get(join(folder, name, SUMMARY)) ?? NaN;
    return {
      ...runAt(source.label(folder)),
      fallbackGroup: fallbackGroup!,
      task: task!,
      position: Number(task),
      score,
      place: source.label(join(folder, name)),
    };
  });
}

const VERSION_SUFFIX = /-(EVO-\d+|v-.+)$/;

/** EvoArena names a chain's later steps after its first. A job's repeated trials are further runs. */
async function harborJob(source: Source, folder: string, { warn, metrics }: StreamContext): Read {
  const log = await harbor(source, folder, warn);
  if (!log) return undefined;
  const { scored } = scoresOf(log, metrics, warn);
  const waiting = (log.waiting ?? []).filter((task) => !scored.some((own) => own.task === task));
  const trials = [
    ...scored,
    ...[...new Set(waiting)].map((task) => ({ task, score: NaN, repeat: 1 })),
  ].sort((a, b) => compareNaturally(a.task, b.task));
  const chained = trials.some(({ task }) => VERSION_SUFFIX.test(task));
  const repeated = trials.some(({ repeat = 1 }) => repeat > 1);
  const { system, run } = runAt(source.label(folder));
  return trials.map(({ task, score, repeat = 1 }) => ({
    system,
    run: repeated ? `${run}.${repeat}` : run,
    fallbackGroup: "tasks",
    task,
    score,
    place: log.file,
    chain: chained ? task.replace(VERSION_SUFFIX, "") : undefined,
    // A token, unlike a number, doesn't say which version came first.
    step:
      chained && !/-v-./.test(task) ? Number(/-EVO-(\d+)$/.exec(task)?.[1] ?? -1) + 1 : undefined,
  }));
}
