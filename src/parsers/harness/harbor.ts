// A Harbor job is a folder, with a `<task>__<random>` folder for each trial.
import { readJson } from "../../io/json.js";
import { baseName, join, type Source } from "../../io/source.js";
import { compareText, count, listOf } from "../../model/text.js";
import { scalarScores, type Evaluation, type HarnessLog, type LogContext } from "./harness-log.js";
import { objectAt, textAt, valueAt } from "./log-fields.js";

const RESULT_FILE = "result.json";
const TRIAL_FOLDER = /^[^_].*__/;

interface Trial extends Evaluation {
  /** Sorts trials by when they started. */
  sortKey: string;
}

/** A log for each agent of the job. None if the folder is no job. */
export async function harborLogs(
  source: Source,
  folder: string,
  { warn }: LogContext,
): Promise<HarnessLog[]> {
  const finished: string[] = [];
  const waiting: string[] = [];
  for (const name of source.list(folder).folders) {
    if (!TRIAL_FOLDER.test(name)) continue;
    if (source.list(join(folder, name)).files.includes(RESULT_FILE)) finished.push(name);
    else waiting.push(name);
  }
  if (finished.length === 0) return [];

  const trials: Trial[] = [];
  const paths = finished.map((name) => join(folder, name, RESULT_FILE));
  await readJson(source, paths, warn, (result, path) => {
    const trialFolder = path.slice(0, path.lastIndexOf("/"));
    trials.push(toTrial(result, baseName(trialFolder)));
  });
  return [
    {
      file: source.label(folder),
      harness: "harbor",
      evaluations: trials.sort((a, b) => compareText(a.sortKey, b.sortKey)),
      waiting: waiting.map(taskInFolderName),
      unfinished:
        waiting.length > 0
          ? `${count(waiting.length, "trial")} without ${RESULT_FILE}: ${listOf(waiting, 3)}`
          : undefined,
    },
  ];
}

function toTrial(result: unknown, folderName: string): Trial {
  const folderTask = taskInFolderName(folderName);
  const statedTask = textAt(result, "task_name");
  const scores = scalarScores(Object.entries(objectAt(result, "verifier_result", "rewards")));
  return {
    // A folder's name may hold only the start of a long task name.
    task: statedTask?.startsWith(folderTask) ? statedTask : folderTask,
    scores,
    // An agent that ran out of time is still verified, and its reward stands.
    errored: scores.size === 0 && Boolean(valueAt(result, "exception_info")),
    startedAt: textAt(result, "started_at"),
    sortKey: `${textAt(result, "started_at") ?? ""} ${folderName}`,
  };
}

function taskInFolderName(name: string): string {
  return name.slice(0, name.lastIndexOf("__"));
}
