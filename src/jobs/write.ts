// The jobs that write files.
import { oneOf } from "../model/schema.js";
import { FIGURE_FORMATS, type FigureFormat } from "../model/figure-settings.js";
import { DGM_MODES } from "../model/failure-modes.js";
import { checkOptions, INPUT_OPTIONS, type InputOptions } from "../model/options.js";
import { type Warning } from "../model/problems.js";
import { WarningLog } from "../model/warning-log.js";
import { readInputs } from "../node/read-inputs.js";
import { nodePlatform } from "../node/report-platform.js";
import type { Results } from "../analysis/results.js";
import type { Findings } from "./findings.js";
import { simulateRuns, type SimulateOptions } from "../simulate/presets.js";

import { toInputs, type Paths } from "./analyze.js";

export interface Written {
  runs: string[];
  /** Relative to the output folder. */
  files: string[];
  warnings: Warning[];
}

export interface ReportOptions {
  /** Nothing is written over or inside any of these. */
  inputs?: readonly string[];
  /** SVG is always written. */
  figureFormats?: readonly FigureFormat[];
}

/** Writes the report folder, from the results alone. */
export async function writeReport(
  results: Results,
  out: string,
  { inputs = [], figureFormats = [] }: ReportOptions = {},
): Promise<Written> {
  for (const figureFormat of figureFormats)
    checkOptions({ figureFormat }, { figureFormat: oneOf(FIGURE_FORMATS) });
  const { checkOutput, writeFolder } = await import("../node/write-folder.js");
  checkOutput(out, inputs);
  const log = new WarningLog();
  const { presentationOf } = await import("../analysis/presentation.view.js");
  const { reportFiles } = await import("../report/report-files.js");
  const files = await reportFiles(
    presentationOf(results),
    figureFormats,
    log.general,
    nodePlatform,
  );
  writeFolder(out, files, inputs);
  return {
    runs: results.runs.map(({ run }) => run),
    files: [...files.keys()],
    warnings: log.list(),
  };
}

/** Writes an audit, a check or a power calculation as one page, in HTML and Markdown, with its JSON. */
export async function writeFindings(
  findings: Findings,
  out: string,
  { inputs, figureFormats = [] }: ReportOptions,
): Promise<void> {
  const { findingsFiles } = await import("../report/report-files.js");
  const { findingsDocument } = await import("./findings.js");
  const [document, name] = findingsDocument(findings);
  const files = await findingsFiles(document, name, findings, figureFormats, nodePlatform);
  (await import("../node/write-folder.js")).writeFolder(out, files, inputs);
}

/** Reads a report's results.json, or its folder. */
export async function loadResults(path: string): Promise<Results> {
  return (await import("../node/stored-results.js")).readResults(path);
}

/** The options that decide what is read. The rules for passing apply only in an analysis. */
export type ExportOptions = Pick<
  InputOptions,
  "format" | "draw" | "sameTasks" | "metric" | "simulated" | "columns"
>;

const { format, draw, sameTasks, metric, simulated, columns } = INPUT_OPTIONS;
export const EXPORT_OPTIONS = { format, draw, sameTasks, metric, simulated, columns };

/** Writes any input as the project's tables, which give the same results as their source. */
export async function exportTables(
  paths: Paths,
  out: string,
  options: ExportOptions = {},
): Promise<Written> {
  checkOptions(options, EXPORT_OPTIONS);
  const log = new WarningLog();
  // Tables hold no transcripts, so what they show is looked for now.
  const runs = (await readInputs(toInputs(paths, options), log, { modes: DGM_MODES })).runs.map(
    ({ run }) => run,
  );
  const { writeTables } = await import("../node/write-tables.js");
  return { ...writeTables(runs, out, [paths].flat()), warnings: log.list() };
}

/** Writes a simulated archive or study with known true effects, as tables that are labelled as simulated. */
export async function simulate(out: string, options: SimulateOptions = {}): Promise<Written> {
  const runs = simulateRuns(options);
  const { writeTables } = await import("../node/write-tables.js");
  return { ...writeTables(runs, out, []), warnings: [] };
}

/** Writes a commented starting plan for some data. It never replaces a file. */
export async function initPlan(
  paths: Paths,
  file: string,
  options: InputOptions = {},
): Promise<Written> {
  checkOptions(options, INPUT_OPTIONS);
  const log = new WarningLog();
  const inputs = toInputs(paths, options);
  const runs = (await readInputs(inputs, log)).runs.map(({ run }) => run);
  const { starterPlan } = await import("../plan/starter.js");
  const { writeNewFile } = await import("../node/write-file.js");
  writeNewFile(file, starterPlan(file, inputs, runs));
  return { runs: runs.map((run) => run.name), files: [file], warnings: log.list() };
}
