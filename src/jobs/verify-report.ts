// Draws stored results again, and accounts for every file of their report.
import type { Results } from "../analysis/results.js";
import { FIGURE_FORMATS, type FigureFormat } from "../model/figure-settings.js";
import { InputError } from "../model/problems.js";
import { VERSION } from "../model/version.js";
import {
  isReportPath,
  RESULTS_FILE,
  storedReportAt,
  type StoredReport,
} from "../node/stored-report.js";
import type { Plan } from "../plan/plan.js";
import { compareFigureSettings } from "../review/figure-changes.js";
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
  const { change, note } = compareFigureSettings(plan.figures, stored.figures);
  if (change) findings.discrepancies.unshift(change);
  return { ...findings, note };
}

async function fileFindings(stored: Results, report: StoredReport): Promise<FileFindings> {
  if (!report.present.some(isReportPath)) return unverified(report, "only the results are there");
  const { version } = stored.tool;
  if (version !== VERSION) return unverified(report, `release ${version} wrote it`);
  try {
    const expectedFiles = await drawReport(stored, formatsOf(report), () => {});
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

/** A format counts if a figure is in it, or was. A picture of the author's own has no SVG beside it. */
function formatsOf({ present, written }: StoredReport): FigureFormat[] {
  const files = new Set([...present, ...written]);
  const isFigureIn = (format: string, file: string): boolean =>
    file.startsWith("figures/") &&
    file.endsWith(`.${format}`) &&
    ["svg", "vl.json", "tex"].some((other) => files.has(file.slice(0, -format.length) + other));
  return FIGURE_FORMATS.filter((format) => [...files].some((file) => isFigureIn(format, file)));
}
