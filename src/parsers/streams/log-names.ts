// A log doesn't say which system and run it is, so its path does.
import type { HarnessLog } from "../harness/harness-log.js";
import { namesRun, runAt, systemLabel, type Origin, type RunName } from "./stream-origin.js";

/** Names that any run's log might have, and those that lm-evaluation-harness and Inspect make. */
const COMMON_NAME =
  /^((results?|report|output|out|logs?|eval|samples)$|samples_|\d{4}-\d\d-\d\dT)/i;

/** The folder in which SWE-bench keeps `<run>/<model>/<instance>/report.json`. */
const SWE_BENCH_RUNS = "run_evaluation";

/** `isAlone` says that no other file in the folder is a log. */
export function runOfLog(log: HarnessLog, origin: Origin, isAlone: boolean): RunName {
  const { folders, stem } = origin;
  if (isOfOneTask(log, folders)) return runOfTaskFolder(folders.slice(0, -1));
  const isBenchmarkName = log.evaluations[0]?.category === stem;
  return isBenchmarkName ? runAt(folders) : runOfResults(origin, isAlone);
}

/** A file's own name is its system, unless it says nothing or its folder names a run. */
export function runOfResults({ folders, stem }: Origin, isAlone: boolean): RunName {
  if (COMMON_NAME.test(stem)) return runAt(folders);
  if (!namesRun(folders)) return runOfFile(folders, stem);
  const { system, run } = runAt(folders);
  return { system: systemLabel(system, isAlone ? undefined : stem), run };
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
  return runAt([...folders, stem.replace(/\.(?=(run|seed|trial)[-_]?\d+$)/i, "_")]);
}
