import { EMPTY_PATCH_MODE } from "../../model/failure-modes.js";
import { repositoryOf } from "../dgm/benchmark.js";
import { toReport } from "../dgm/reports.js";
import { at, numberAt, type Entry, type JsonHarness } from "./log.js";

function entry(task: string, resolved: boolean, rest: Partial<Entry> = {}): Entry {
  const scores = new Map([["resolved", Number(resolved)]]);
  return { task, category: repositoryOf(task), scores, ...rest };
}

/** A run's report. Its `submitted_ids` can name tasks that were never evaluated, so it is unused. */
export const sweBenchRun: JsonHarness = (json, file) => {
  const report = toReport(json);
  if (!report) return undefined;
  return {
    file,
    harness: "swe-bench",
    entries: [
      ...report.resolved.map((task) => entry(task, true)),
      ...report.unresolved.map((task) => entry(task, false)),
      ...report.emptyPatch.map((task) => entry(task, false, { mode: EMPTY_PATCH_MODE })),
      ...report.errored.map((task) => entry(task, false, { errored: true })),
    ],
    stated: () => ({ passed: numberAt(json, "resolved_instances") }),
  };
};

/** One or more instances' reports, by id. */
export const sweBenchInstances: JsonHarness = (json, file) => {
  const reports = Object.entries(json);
  const isReport = ([, report]: [string, unknown]): boolean =>
    typeof at(report, "resolved") === "boolean";
  if (reports.length === 0 || !reports.every(isReport)) return undefined;
  const entries = reports.map(([task, report]) =>
    entry(task, at(report, "resolved") === true, {
      mode: at(report, "patch_exists") === false ? EMPTY_PATCH_MODE : undefined,
    }),
  );
  return { file, harness: "swe-bench", entries };
};
