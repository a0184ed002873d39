// Checks what a bundle holds beside its plan, data and report: the script in R, its tables and the note.
import type { Results } from "../analysis/results.js";
import { VERSION } from "../model/version.js";
import { entriesOf } from "../node/stored-report.js";
import type { Plan } from "../plan/plan.js";
import { NO_RERUN, skippedCheck, type AuditCheck } from "../review/audit-check.js";
import {
  INDEX_FILE,
  NOTE_FILE,
  REPORT_FOLDER,
  type BundleIndex,
} from "../review/bundle/bundle-index.js";
import { bundleNote } from "../review/bundle/bundle-note.js";
import { lockFileOf } from "../review/lock.js";
import { filesCheck } from "../review/report-check.js";
import type { Bundle } from "./find-study.js";
import { REPLICATION_FOLDER, replicationFiles } from "./replication.js";
import { verifyFiles } from "./verify-files.js";

const NAME = "The script in R, its tables and the note follow from the plan and data";

/** The files that a bundle gets from its plan and its data, by path. */
export async function derivedFiles(
  plan: Plan,
  results: Results,
  index: BundleIndex,
): Promise<Map<string, string>> {
  return new Map([[NOTE_FILE, bundleNote(index)], ...(await replicationFiles(plan, results))]);
}

/** `results` are absent if the plan doesn't run. */
export async function verifyBundle(
  { folder, index }: Bundle,
  plan: Plan,
  results: Results | undefined,
): Promise<AuditCheck> {
  const checkedElsewhere = [
    INDEX_FILE,
    REPORT_FOLDER,
    index.plan,
    lockFileOf(index.plan),
    ...index.claims,
    ...index.data,
  ];
  const present = entriesOf(folder, [REPLICATION_FOLDER]).filter(
    (name) => !checkedElsewhere.includes(name.replace(/\/$/, "")),
  );
  if (!results || index.tool !== VERSION) {
    const reason = results ? `release ${index.tool} wrote it` : NO_RERUN;
    return {
      ...skippedCheck(NAME, reason),
      notVerified: present.map((file) => ({ file, reason })),
    };
  }
  const expected = await derivedFiles(plan, results, index);
  return filesCheck(NAME, await verifyFiles(folder, present, expected, "the plan and data give"));
}
