// A log doesn't say which system and run it is, so its path does.
import type { HarnessLog } from "../harness/harness-log.js";
import { namesRun, runAt, systemLabel, type Origin, type RunName } from "./stream-origin.js";

/** Names that any run's log might have, and those that lm-evaluation-harness and Inspect make. */
const COMMON_NAME =
  /^((results?|report|output|out|logs?|eval|samples)$|samples_|\d{4}-\d\d-\d\dT)/i;

/** A common name with a run after it, as in `results_2` and `log-seed2`. */
const COMMON_NAME_AND_RUN =
  /^(?:results?|report|output|out|logs?|eval)[-_.]((?:(?:run|seed|trial)[-_]?)?\d{1,4})$/i;

/** Inspect's default folder, which says nothing of the system. */
const LOGS_FOLDER = "logs";

/** The folder in which SWE-bench keeps `<run>/<model>/<instance>/report.json`. */
const SWE_BENCH_RUNS = "run_evaluation";

/** `isAlone` says that no other file in the folder is a log. */
export function runOfLog(log: HarnessLog, origin: Origin, isAlone: boolean): RunName {
  const { stem } = origin;
  const folders = origin.folders.filter((name) => name !== LOGS_FOLDER);
  if (isOfOneTask(log, folders)) return runOfTaskFolder(folders.slice(0, -1));
  if (isInModelFolder(log, folders)) {
    const above = runAt(folders.slice(0, -1));
    return { ...above, system: systemLabel(above.system, folders.at(-1)) };
  }
  const isBenchmarkName = log.evaluations[0]?.category === stem;
  return isBenchmarkName ? runAt(folders) : runOfResults({ folders, stem }, isAlone);
}

/** A file's own name is its system, unless it says nothing or its folder names a run. */
export function runOfResults({ folders, stem }: Origin, isAlone: boolean): RunName {
  if (COMMON_NAME.test(stem)) return runAt(folders);
  if (!namesRun(folders)) return runOfFile(folders, stem);
  const name = runAt(folders);
  return { ...name, system: systemLabel(name.system, isAlone ? undefined : stem) };
}

/** The folders of instances that a run's report, `<model>.<run>.json`, may have been made from. */
export function instanceFoldersOf(reportName: string): string[] {
  const parts = reportName.split(".").slice(0, -1);
  // Both the model's name and the run's may hold a full stop.
  return parts.slice(1).map((_, index) => {
    const model = parts.slice(0, index + 1).join(".");
    const run = parts.slice(index + 1).join(".");
    return [LOGS_FOLDER, SWE_BENCH_RUNS, run, model].join("/");
  });
}

/** lm-evaluation-harness adds a folder named after the model, with `__` for each `/`. */
function isInModelFolder({ harness, model }: HarnessLog, folders: readonly string[]): boolean {
  const folder = folders.at(-1) ?? "";
  if (harness !== "lm-evaluation-harness") return false;
  return model === undefined ? folder.includes("__") : folder.endsWith(model.replaceAll("/", "__"));
}

function isOfOneTask({ evaluations }: HarnessLog, folders: readonly string[]): boolean {
  return evaluations.length === 1 && evaluations[0]!.task === folders.at(-1);
}

function runOfTaskFolder(folders: readonly string[]): RunName {
  if (folders.at(-3) !== SWE_BENCH_RUNS) return runAt(folders);
  return { system: folders.at(-1)!, run: folders.at(-2)! };
}

/** SWE-bench joins a model's name and its run's with a full stop. */
function runOfFile(folders: readonly string[], stem: string): RunName {
  const run = COMMON_NAME_AND_RUN.exec(stem)?.[1];
  if (run !== undefined) return runAt([...folders, run]);
  return runAt([...folders, stem.replace(/\.(?=(run|seed|trial)[-_]?\d+$)/i, "_")]);
}
