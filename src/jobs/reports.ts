// Reports are drawn by heavy packages, which are loaded only when a report is asked for.
import { presentationOf } from "../analysis/presentation.view.js";
import type { Results } from "../analysis/results.js";
import { FIGURE_FORMATS, type FigureFormat } from "../model/figure-settings.js";
import { checkOptions } from "../model/options.js";
import type { Warn } from "../model/problems.js";
import { oneOf } from "../model/schema.js";
import { WarningLog } from "../model/warning-log.js";
import { nodePlatform } from "../node/report-platform.js";
import { formatsLastWritten } from "../node/stored-report.js";
import { checkOutput, writeFolder } from "../node/write-folder.js";
import type { ReportFiles } from "../report/page-files.js";
import { findingsPage, type Findings } from "./findings.js";
import { pathsIn } from "./inputs.js";
import type { WriteHooks, Written } from "./written.js";

export interface ReportOptions {
  /** Nothing is written over or inside any of these. */
  inputs?: readonly string[];
  /** SVG is always written. If absent, those of the report that is being replaced. */
  figureFormats?: readonly FigureFormat[];
}

/** Writes the report folder, from the results alone. */
export async function writeReport(
  results: Results,
  out: string,
  { inputs: given = [], figureFormats }: ReportOptions = {},
  { aroundWrite }: WriteHooks = {},
): Promise<Written> {
  for (const figureFormat of figureFormats ?? []) {
    checkOptions({ figureFormat }, { figureFormat: oneOf(FIGURE_FORMATS) });
  }
  // JavaScript callers pass what they gave analyze, which may be one path, or tables.
  const inputs = pathsIn(given);
  checkOutput(out, inputs);
  const log = new WarningLog();
  const formats = figureFormats ?? formatsLastWritten(out);
  const files = await drawReport(results, formats, log.general);
  writeFolder(out, files, inputs, aroundWrite);
  return {
    runs: results.runs.map(({ run }) => run),
    files: [...files.keys()],
    warnings: log.list(),
  };
}

export async function drawReport(
  results: Results,
  figureFormats: readonly FigureFormat[],
  warn: Warn,
): Promise<ReportFiles> {
  const { reportFiles } = await import("../report/report-files.js");
  return reportFiles(presentationOf(results), figureFormats, warn, nodePlatform);
}

/** Writes an audit, a check or a power calculation as one page, in HTML and Markdown, with its JSON. */
export async function writeFindings(
  findings: Findings,
  out: string,
  { inputs, figureFormats }: ReportOptions,
  { aroundWrite }: WriteHooks,
): Promise<void> {
  const { findingsFiles } = await import("../report/report-files.js");
  const { document, name } = findingsPage(findings);
  const formats = figureFormats ?? formatsLastWritten(out);
  const files = await findingsFiles(document, name, findings, formats, nodePlatform);
  writeFolder(out, files, inputs, aroundWrite);
}

/** Reads a report's results.json, or its folder. */
export async function loadResults(path: string): Promise<Results> {
  const { readResults } = await import("../node/stored-results.js");
  return readResults(path);
}
