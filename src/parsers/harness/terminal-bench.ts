import { compareNaturally } from "../../model/text.js";
import type { Evaluation, JsonHarness } from "./harness-log.js";
import { idAt, malformed, numberAt, textAt, valueAt } from "./log-fields.js";

interface Trial extends Evaluation {
  name: string;
}

/** The `results.json` of Terminal-Bench 1. */
export const terminalBench: JsonHarness = (json, file) => {
  const results: unknown[] = Array.isArray(json.results) ? json.results : [];
  if (valueAt(results[0], "task_id") === undefined) return undefined;
  const trials = results.map((result, index) => toTrial(result, `${file}, result ${index + 1}`));
  return {
    file,
    harness: "terminal-bench",
    // The list is in order of completion, but a trial's name holds its repeat, such as "2-of-3".
    evaluations: trials.sort((a, b) => compareNaturally(a.name, b.name)),
    stated: () => ({ passed: numberAt(json, "n_resolved") }),
  };
};

/** A trial whose `is_resolved` is null never reached a verdict. */
function toTrial(result: unknown, place: string): Trial {
  const resolved = valueAt(result, "is_resolved");
  if (resolved !== null && typeof resolved !== "boolean") throw malformed(place, "is_resolved");
  const mode = textAt(result, "failure_mode");
  return {
    name: textAt(result, "trial_name") ?? "",
    task: idAt(result, "task_id", place),
    scores: new Map([["is_resolved", Number(resolved)]]),
    errored: resolved === null,
    mode: mode === "unset" || mode === "none" ? undefined : mode,
  };
}
