import { skippedCheck, type AuditCheck, type UnverifiedFile } from "./audit-check.js";
import type { Change } from "./changes.js";

/** What came of comparing stored files with those that they should be. */
export interface FileFindings {
  /** How many files were compared, whether or not they agreed. */
  compared: number;
  /** One for each file. `before` is what was expected, and `after` what was found. */
  discrepancies: Change[];
  notVerified: UnverifiedFile[];
}

const NAME = "The report's files follow from its results";

/** `findings` is absent if no report was given. */
export function checkReportFiles(findings: FileFindings | undefined): AuditCheck {
  if (!findings) return skippedCheck(NAME, "no results were given (--results)");
  const { compared, discrepancies } = findings;
  const notVerified = findings.notVerified.length > 0 ? findings.notVerified : undefined;
  if (compared > 0 || discrepancies.length > 0) return { name: NAME, discrepancies, notVerified };
  const reason = "another release wrote it, or only results.json is there";
  return { ...skippedCheck(NAME, reason), notVerified };
}
