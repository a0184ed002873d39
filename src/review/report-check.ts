import {
  NO_STORED_RESULTS,
  skippedCheck,
  type AuditCheck,
  type UnverifiedFile,
} from "./audit-check.js";
import type { Change } from "./changes.js";

/** What came of comparing stored files with those that they should be. */
export interface FileFindings {
  /** One for each file. `before` is what was expected, and `after` what was found. */
  discrepancies: Change[];
  notVerified: UnverifiedFile[];
  /** Says why, where no file could be compared. */
  skipped?: string;
  note?: string;
}

/** `findings` is absent if no report was given. */
export function checkReportFiles(findings: FileFindings | undefined): AuditCheck {
  const name = "The report's files follow from its results";
  if (!findings) return skippedCheck(name, NO_STORED_RESULTS);
  // In an audit's JSON, `before` is what a stored report holds.
  const discrepancies = findings.discrepancies.map(({ before, after, ...change }) => ({
    ...change,
    before: after,
    after: before,
  }));
  return filesCheck(name, { ...findings, discrepancies });
}

export function filesCheck(name: string, findings: FileFindings): AuditCheck {
  const { discrepancies, notVerified, skipped, note } = findings;
  return {
    name,
    skipped: discrepancies.length === 0 ? skipped : undefined,
    note,
    discrepancies,
    notVerified: notVerified.length > 0 ? notVerified : undefined,
  };
}
