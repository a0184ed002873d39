import { basename, join } from "node:path";
import { ARCHIVE_NAME, archiveName } from "../io/archive.js";
import { asPlainJson, withTextReplaced } from "../model/plain-json.js";
import { InputError } from "../model/problems.js";
import { isFolder } from "../node/plain-files.js";
import { readLock } from "../node/read-lock.js";
import { withScratch } from "../node/scratch.js";
import { withInputPaths } from "../plan/redirect.js";
import type { AuditCheck } from "../review/audit-check.js";
import { auditOf, type Audit } from "../review/audit.js";
import { canonicalPlan } from "../review/canonical.js";
import { isFromFirstRelease, leavesBootstrapOpen } from "../review/first-release.js";
import { auditClaims } from "./audit-claims.js";
import { studyIn, withBundledData, type Study } from "./find-study.js";
import { hindsightOn } from "./hindsight.js";
import type { Hooks } from "./hooks.js";
import { loadPlan, runPlan, type DataCopy } from "./plans.js";
import { loadResults } from "./reports.js";
import { verifyBundle } from "./verify-bundle.js";
import { verifyReport } from "./verify-report.js";

export interface AuditOptions extends DataCopy {
  /** The report to verify: its folder, or its results.json. */
  results?: string;
  /** The hashes that a registry has: of the plan, of the plan and its data, or of an input. */
  expect?: string | readonly string[];
}

/**
 * Reruns a plan, and compares it with its lock and with any stored report. `path` is the plan's file,
 * or a bundle or another folder or archive that holds the plan, with its report and its claims.
 */
export async function auditPlan(
  path: string,
  options: AuditOptions = {},
  hooks: Hooks = {},
): Promise<Audit> {
  if (isFolder(path)) {
    return auditStudy(await studyIn(path, options.results), options, hooks);
  }
  if (ARCHIVE_NAME.test(path)) return auditArchive(path, options, hooks);
  return auditStudy({ planFile: path, report: options.results, claimsFiles: [] }, options, hooks);
}

/** It is unpacked to a folder that the user never sees, so messages name the archive in its place. */
async function auditArchive(archive: string, options: AuditOptions, hooks: Hooks): Promise<Audit> {
  const { unpackArchive } = await import("../node/unpack.js");
  return withScratch(async (scratch) => {
    const folder = join(scratch, "unpacked", archiveName(basename(archive)).replace(/^\.+$/, ""));
    try {
      await unpackArchive(archive, folder);
      const audit = await auditStudy(await studyIn(folder, options.results), options, hooks);
      return withTextReplaced(audit, folder, archive);
    } catch (error) {
      if (error instanceof InputError)
        error.message = withTextReplaced(error.message, folder, archive);
      throw error;
    }
  });
}

async function auditStudy(study: Study, options: AuditOptions, hooks: Hooks): Promise<Audit> {
  const { planFile, report, claimsFiles, bundle } = study;
  const { inputs, expect } = options;
  const loaded = await loadPlan(planFile);
  const located = bundle ? withBundledData(loaded, bundle.index, bundle.folder) : loaded;
  const written = inputs ? withInputPaths(located, inputs) : located;
  const lock = await readLock(planFile);
  const stored = report === undefined ? undefined : await loadResults(report);
  const isOld = stored !== undefined && isFromFirstRelease(stored);
  const followsStored = isOld && leavesBootstrapOpen(written, lock);
  const plan = followsStored ? { ...written, bootstrap: stored.options.bootstrap } : written;
  // A plan that doesn't run is one of the audit's findings.
  const rerun = await runPlan(plan, hooks).catch((error: unknown) => {
    if (error instanceof InputError) return error;
    throw error;
  });
  const results = rerun instanceof InputError ? undefined : rerun;
  const hindsight = isOld && results ? await hindsightOn(plan, results) : undefined;
  const reportFiles = stored && (await verifyReport(stored, report!, plan));
  const bundleChecks: AuditCheck[] = [];
  if (bundle) bundleChecks.push(await verifyBundle(bundle, written, results && stored));
  for (const file of claimsFiles) bundleChecks.push(await auditClaims(file, results, lock));
  return asPlainJson(
    auditOf({
      plan: canonicalPlan(plan),
      lock,
      expect,
      rerun,
      stored,
      hindsight,
      reportFiles,
      bundleChecks,
    }),
  );
}
