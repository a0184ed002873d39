import { asPlainJson } from "../model/plain-json.js";
import { InputError } from "../model/problems.js";
import { readLock } from "../node/read-lock.js";
import { auditOf, type Audit } from "../review/audit.js";
import { canonicalPlan } from "../review/canonical.js";
import { isFromFirstRelease, leavesBootstrapOpen } from "../review/first-release.js";
import { hindsightOn } from "./hindsight.js";
import type { Hooks } from "./hooks.js";
import { loadPlanFor, runPlan, type DataCopy } from "./plans.js";
import { loadResults } from "./reports.js";
import { verifyReport } from "./verify-report.js";

export interface AuditOptions extends DataCopy {
  /** The report to verify: its folder, or its results.json. */
  results?: string;
  /** The hashes that a registry has: of the plan, of the plan and its data, or of an input. */
  expect?: string | readonly string[];
}

/** Reruns a plan, and compares it with its lock and with any stored report. */
export async function auditPlan(
  file: string,
  options: AuditOptions = {},
  hooks: Hooks = {},
): Promise<Audit> {
  const { results: report, expect } = options;
  const written = await loadPlanFor(file, options);
  const lock = await readLock(file);
  const stored = report === undefined ? undefined : await loadResults(report);
  const isOld = stored !== undefined && isFromFirstRelease(stored);
  const followsStored = isOld && leavesBootstrapOpen(written, lock);
  const plan = followsStored ? { ...written, bootstrap: stored.options.bootstrap } : written;
  // A plan that doesn't run is one of the audit's findings.
  const rerun = await runPlan(plan, hooks).catch((error: unknown) => {
    if (error instanceof InputError) return error;
    throw error;
  });
  const hindsight =
    isOld && !(rerun instanceof InputError) ? await hindsightOn(plan, rerun) : undefined;
  const reportFiles = stored && (await verifyReport(stored, report!, plan));
  return asPlainJson(
    auditOf({ plan: canonicalPlan(plan), lock, expect, rerun, stored, hindsight, reportFiles }),
  );
}
