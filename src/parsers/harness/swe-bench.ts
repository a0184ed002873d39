import { isTextList, type JsonObject } from "../../io/json.js";
import { EMPTY_PATCH_MODE } from "../../model/failure-modes.js";
import { repositoryOf } from "../agent-folders/benchmark.js";
import { openAccount } from "../log-account.js";
import type { Evaluation, HarnessLog, JsonHarness } from "./harness-log.js";
import { malformed, noTask, numberAt, valueAt } from "./log-fields.js";

/** A run's report has `<name>_ids` and `<name>_instances` for each of these. */
const VERDICTS = [
  { name: "resolved", score: 1 },
  { name: "unresolved", score: 0 },
  { name: "empty_patch", score: 0, mode: EMPTY_PATCH_MODE },
  { name: "error", score: NaN },
];

function evaluationOf(task: string, score: number, mode: string | undefined): Evaluation {
  const scores = new Map([["resolved", score]]);
  return { task, category: repositoryOf(task), scores, mode, errored: Number.isNaN(score) };
}

/** A run's report. */
export const sweBenchRun: JsonHarness = (json, file, context) => {
  if (!isTextList(json.resolved_ids) && !isTextList(json.error_ids)) return undefined;
  const account = openAccount(context, file);
  const evaluations = VERDICTS.flatMap(({ name, score, mode }) => {
    const tasks = idsIn(json, `${name}_ids`, file);
    account.found("instances", tasks.length);
    account.reconcile(`${name}_instances`, numberAt(json, `${name}_instances`), tasks.length);
    return tasks.map((task) => evaluationOf(task, score, mode));
  });
  if (evaluations.length === 0) throw noTask(file);

  const judged = new Set(evaluations.map(({ task }) => task));
  // Predictions may be submitted for more tasks than are evaluated.
  const unjudged = idsIn(json, "submitted_ids", file).filter((task) => !judged.has(task));
  account.found("instances", unjudged.length);
  account.leftOut("instances", "only submitted", unjudged.length);
  if (json.completed_ids !== undefined) {
    const completed = idsIn(json, "completed_ids", file).filter((task) => judged.has(task));
    account.reconcile(
      "completed_instances",
      numberAt(json, "completed_instances"),
      completed.length,
    );
  }
  const stated: HarnessLog["stated"] = () => ({ passed: numberAt(json, "resolved_instances") });
  return [{ file, harness: "swe-bench", evaluations, account, recordKind: "instances", stated }];
};

function idsIn(report: JsonObject, key: string, file: string): string[] {
  const ids = report[key] ?? [];
  if (!isTextList(ids)) throw malformed(file, key);
  return ids;
}

/** The reports of one or more instances, each under its id. */
export const sweBenchInstances: JsonHarness = (json, file, context) => {
  const reports = Object.entries(json);
  if (!reports.some(([, report]) => isInstanceReport(report))) return undefined;
  // Other JSON may have a key of that name, but then it lacks the harness's other keys.
  const isOurs =
    reports.every(([, report]) => isInstanceReport(report)) ||
    reports.some(([, report]) => valueAt(report, "patch_exists") !== undefined);
  if (!isOurs) return undefined;

  const account = openAccount(context, file);
  account.found("instances", reports.length);
  const evaluations = reports.map(([task, report]) => {
    if (!isInstanceReport(report)) throw malformed(`${file}, ${task}`, "resolved");
    const mode = valueAt(report, "patch_exists") === false ? EMPTY_PATCH_MODE : undefined;
    return evaluationOf(task, Number(valueAt(report, "resolved")), mode);
  });
  return [{ file, harness: "swe-bench", evaluations, account, recordKind: "instances" }];
};

function isInstanceReport(report: unknown): boolean {
  return typeof valueAt(report, "resolved") === "boolean";
}
