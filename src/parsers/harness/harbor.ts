import type { Warn } from "../../model/problems.js";
import { compareText, count, listOf } from "../../model/text.js";
import { isObject, readJson } from "../../io/json.js";
import { baseName, join, type Source } from "../../io/source.js";
import { at, scalarScores, type Entry, type Log } from "./log.js";

const RESULT = "result.json";

/** A job's folder, with a `<task>__<random>` folder for each trial. */
export async function harbor(source: Source, folder: string, warn: Warn): Promise<Log | undefined> {
  const trials = source.list(folder).folders.filter((name) => /^[^_].*__/.test(name));
  const done = new Set(
    trials.filter((name) => source.list(join(folder, name)).files.includes(RESULT)),
  );
  if (done.size === 0) return undefined;

  const entries: (Entry & { order: string })[] = [];
  const paths = [...done].map((name) => join(folder, name, RESULT));
  await readJson(source, paths, warn, (json, path) => {
    const trial = baseName(path.slice(0, -RESULT.length - 1));
    const task = trial.slice(0, trial.lastIndexOf("__"));
    const name = at(json, "task_name");
    const started = at(json, "started_at");
    const rewards = at(json, "verifier_result", "rewards");
    const scores = scalarScores(Object.entries(isObject(rewards) ? rewards : {}));
    entries.push({
      // A folder's name may hold only the start of a long task's.
      task: typeof name === "string" && name.startsWith(task) ? name : task,
      scores,
      // An agent that ran out of time is still verified, and its reward stands.
      errored: scores.size === 0 && Boolean(at(json, "exception_info")),
      order: `${typeof started === "string" ? started : ""} ${trial}`,
    });
  });
  const waiting = trials.filter((name) => !done.has(name));
  return {
    file: source.label(folder),
    harness: "harbor",
    entries: entries.sort((a, b) => compareText(a.order, b.order)),
    waiting: waiting.map((name) => name.slice(0, name.lastIndexOf("__"))),
    unfinished:
      waiting.length > 0
        ? `${count(waiting.length, "trial")} without ${RESULT}: ${listOf(waiting, 3)}`
        : undefined,
  };
}
