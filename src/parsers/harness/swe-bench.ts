import { EMPTY_PATCH_MODE } from "../../model/failure-modes.js";
import { repositoryOf } from "../agent-folders/benchmark.js";
import { toReport } from "../agent-folders/harness-reports.js";
import type { Evaluation, JsonHarness } from "./harness-log.js";
import { numberAt, valueAt } from "./log-fields.js";

function evaluationOf(
  task: string,
  resolved: boolean,
  details: Partial<Evaluation> = {},
): Evaluation {
  const scores = new Map([["resolved", Number(resolved)]]);
  return { task, category: repositoryOf(task), scores, ...details };
}

/** A run's report. Its `submitted_ids` can name tasks that were never evaluated, so it is unused. */
export const sweBenchRun: JsonHarness = (json, file) => {
  const report = toReport(json);
  if (!report) return undefined;
  return {
    file,
    harness: "swe-bench",
    evaluations: [
      ...report.resolved.map((task) => evaluationOf(task, true)),
      ...report.unresolved.map((task) => evaluationOf(task, false)),
      ...report.emptyPatch.map((task) => evaluationOf(task, false, { mode: EMPTY_PATCH_MODE })),
      ...report.errored.map((task) => evaluationOf(task, false, { errored: true })),
    ],
    stated: () => ({ passed: numberAt(json, "resolved_instances") }),
  };
};

/** The reports of one or more instances, each under its id. */
export const sweBenchInstances: JsonHarness = (json, file) => {
  const reports = Object.entries(json);
  const isReport = ([, report]: [string, unknown]): boolean =>
    typeof valueAt(report, "resolved") === "boolean";
  if (reports.length === 0 || !reports.every(isReport)) return undefined;
  const evaluations = reports.map(([task, report]) =>
    evaluationOf(task, valueAt(report, "resolved") === true, {
      mode: valueAt(report, "patch_exists") === false ? EMPTY_PATCH_MODE : undefined,
    }),
  );
  return { file, harness: "swe-bench", evaluations };
};
