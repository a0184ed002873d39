import { presentationOf } from "../analysis/presentation.view.js";
import type { Results } from "../analysis/results.js";
import { writeReport } from "../jobs/reports.js";
import { changesMeaning, InputError, type Warning } from "../model/problems.js";
import { resultsSummary } from "../report/sections/results-summary.js";
import type { OutputFlags } from "./flags.js";
import { guardedWrite } from "./guarded-write.js";
import { printBlocks, printJson, printNote, printWarnings } from "./print.js";

interface SavedReport {
  out: string;
  warnings: Warning[];
}

/** The report is written first, so that a refusal leaves nothing on standard output. */
export async function deliverResults(
  results: Results,
  flags: OutputFlags,
  inputs: readonly string[],
): Promise<void> {
  const report = await saveReport(results, flags, inputs);
  printWarnings(results.warnings.filter(changesMeaning));
  if (flags.json) printJson(results);
  else printBlocks(resultsSummary(presentationOf(results), flags));
  printWarnings(results.warnings.filter((warning) => !changesMeaning(warning)));
  announceReport(report);
}

/** Writes the report, if the flags ask for one. */
export async function saveReport(
  results: Results,
  { out, figureFormats }: OutputFlags,
  inputs: readonly string[],
): Promise<SavedReport | undefined> {
  if (out === undefined) {
    if (!figureFormats) return undefined;
    throw new InputError("--figure-formats", "no report is being written.", "Add --out.");
  }
  const hooks = { aroundWrite: guardedWrite };
  const { warnings } = await writeReport(results, out, { inputs, figureFormats }, hooks);
  return { out, warnings };
}

export function announceReport(report: SavedReport | undefined): void {
  if (!report) return;
  printWarnings(report.warnings);
  printNote(`Wrote the report to ${report.out}: open index.html there.`);
}
