// Draws stored results again, and accounts for every file of their report.
import type { Results } from "../analysis/results.js";
import { InputError } from "../model/problems.js";
import { VERSION } from "../model/version.js";
import {
  figureFormatsIn,
  isReportPath,
  RESULTS_FILE,
  storedReportAt,
  type StoredReport,
} from "../node/stored-report.js";
import type { Plan } from "../plan/plan.js";
import { compareLooks } from "../review/look-changes.js";
import type { FileFindings } from "../review/report-check.js";
import { drawReport } from "./reports.js";
import { NOT_OURS, REMOVED, verifyFiles } from "./verify-files.js";

/** `path` is the report's folder, or its results.json. */
export async function verifyReport(
  stored: Results,
  path: string,
  plan: Plan,
): Promise<FileFindings> {
  const findings = await fileFindings(stored, storedReportAt(path));
  const { changes, note } = compareLooks(plan, stored);
  findings.discrepancies.unshift(...changes);
  return { ...findings, note };
}

async function fileFindings(stored: Results, report: StoredReport): Promise<FileFindings> {
  if (!report.present.some(isReportPath)) return unverified(report, "only the results are there");
  const { version } = stored.tool;
  if (version !== VERSION) return unverified(report, `release ${version} wrote it`);
  try {
    const expectedFiles = await drawReport(
      stored,
      figureFormatsIn([...report.present, ...report.written]),
      () => {},
    );
    expectedFiles.delete(RESULTS_FILE);
    return await verifyFiles(report.folder, report.present, expectedFiles, "its results give");
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const what = `The report can't be compared with its results. ${error.message}`;
    const findings = unverified(report, "the comparison failed");
    return { ...findings, discrepancies: [{ kind: "report", what }] };
  }
}

/** Without a redrawing, only names and the manifest tell which files the tool wrote. */
function unverified({ present, written }: StoredReport, reason: string): FileFindings {
  const isOurs = (file: string): boolean => isReportPath(file) || written.includes(file);
  const removed = written.filter((file) => !present.includes(file));
  return {
    skipped: reason,
    discrepancies: [],
    notVerified: [
      ...present.map((file) => ({ file, reason: isOurs(file) ? reason : NOT_OURS })),
      ...removed.map((file) => ({ file, reason: REMOVED })),
    ],
  };
}
