import { compareNaturally } from "../../model/text.js";
import { openAccount } from "../log-account.js";
import { scoresUnder, type Evaluation, type JsonHarness } from "./harness-log.js";
import { idAt, listAt, malformed, noTask, numberAt, textAt, valueAt } from "./log-fields.js";

const METRIC = "is_resolved";

interface Trial extends Evaluation {
  name: string;
}

/** The `results.json` of Terminal-Bench 1. */
export const terminalBench: JsonHarness = (json, file, context) => {
  const results = listAt(json, "results");
  if (results.length === 0 && Array.isArray(json.results) && "n_resolved" in json)
    throw noTask(file);
  if (valueAt(results[0], "task_id") === undefined) return undefined;
  const account = openAccount(context, file);
  account.found("trials", results.length);
  const trials = results.map((result, index) => toTrial(result, `${file}, result ${index + 1}`));

  // In the harness's totals, a trial without a verdict is unresolved.
  const resolved = scoresUnder(METRIC, trials).filter((score) => score === 1).length;
  const passed = numberAt(json, "n_resolved");
  account.reconcile("resolved trials", passed, resolved);
  account.reconcile("unresolved trials", numberAt(json, "n_unresolved"), trials.length - resolved);
  account.reconcile("accuracy", numberAt(json, "accuracy"), resolved / trials.length);
  return [
    {
      file,
      harness: "terminal-bench",
      // The list is in order of completion, but a trial's name holds its repeat, such as "2-of-3".
      evaluations: trials.sort((a, b) => compareNaturally(a.name, b.name)),
      account,
      recordKind: "trials",
      stated: () => ({ passed }),
    },
  ];
};

/** A trial whose `is_resolved` is null never reached a verdict. */
function toTrial(result: unknown, place: string): Trial {
  const resolved = valueAt(result, METRIC);
  if (resolved !== null && typeof resolved !== "boolean") throw malformed(place, METRIC);
  const mode = textAt(result, "failure_mode");
  return {
    name: textAt(result, "trial_name") ?? "",
    task: idAt(result, "task_id", place),
    scores: new Map([[METRIC, resolved === null ? NaN : Number(resolved)]]),
    errored: resolved === null,
    mode: mode === "unset" || mode === "none" ? undefined : mode,
    startedAt: textAt(result, "trial_started_at"),
  };
}
