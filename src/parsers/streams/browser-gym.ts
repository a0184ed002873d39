// BrowserGym's results, as AWM and ReasoningBank write them: `webarena.<id>/summary_info.json`.
import { readJson } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import { InputError } from "../../model/problems.js";
import type { Episode } from "../../model/stream-data.js";
import { listOf } from "../../model/text.js";
import { valueAt } from "../harness/log-fields.js";
import type { StreamContext } from "./stream-context.js";
import { runAt } from "./stream-origin.js";

const SUMMARY_FILE = "summary_info.json";
/** Captures the benchmark and the task's id, which is written nowhere else. */
const TASK_FOLDER = /^([^_].*)\.(\d+)$/;

/** Undefined if the folder is no such run. */
export async function browserGymEpisodes(
  source: Source,
  folder: string,
  { warn, disk }: StreamContext,
): Promise<Omit<Episode, "passed">[] | undefined> {
  const { folders } = source.list(folder);
  const summaryPath = (name: string): string => join(folder, name, SUMMARY_FILE);
  const hasSummary = (name: string): boolean =>
    source.list(join(folder, name)).files.includes(SUMMARY_FILE);
  const taskFolders = folders.filter((name) => TASK_FOLDER.test(name));
  const summaryPaths = taskFolders.filter(hasSummary).map(summaryPath);
  if (summaryPaths.length === 0) return undefined;

  // A folder that starts with _ was superseded, so leaving it out needs no warning.
  const misnamed = folders.filter(
    (name) => !name.startsWith("_") && !TASK_FOLDER.test(name) && hasSummary(name),
  );
  if (misnamed.length > 0) {
    warn(
      "unused-file",
      "Some folders of results were not read. Name each task's folder like webarena.12, or " +
        "put an underscore before the name of one that was replaced.",
      `${source.label(folder)} (${listOf(misnamed, 3)})`,
    );
  }

  const rewards = new Map<string, number>();
  await readJson(source, summaryPaths, warn, (summary, path) => {
    rewards.set(path, rewardIn(summary, source.label(path)));
  });
  const { system, run } = runAt(disk.namesAlong(source.label(folder)));
  return taskFolders.map((name) => {
    const [, benchmark, task] = TASK_FOLDER.exec(name)!;
    return {
      system,
      run,
      fallbackGroup: benchmark!,
      task: task!,
      // The tasks were run in the order of their ids.
      position: Number(task),
      score: rewards.get(summaryPath(name)) ?? NaN,
      place: source.label(join(folder, name)),
    };
  });
}

function rewardIn(summary: unknown, file: string): number {
  const reward = valueAt(summary, "cum_reward");
  if (typeof reward === "number") return reward;
  if (reward === null) return NaN;
  throw new InputError(file, '"cum_reward" is missing or is not a number.', "Restore the file.");
}
