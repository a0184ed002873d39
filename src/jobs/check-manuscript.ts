import { presentationOf } from "../analysis/presentation.view.js";
import type { Results } from "../analysis/results.js";
import { asPlainJson } from "../model/plain-json.js";
import { InputError } from "../model/problems.js";
import { readManuscript } from "../node/read-manuscript.js";
import { headlineResults } from "../review/claims/headline-results.js";
import {
  manuscriptCheckOf,
  type ManuscriptCheck,
  type Reference,
} from "../review/manuscript/manuscript-check.js";
import { candidatesOf } from "../review/manuscript/match-statistics.js";
import type { Hooks } from "./hooks.js";
import { loadPlanFor, runPlan, type DataCopy } from "./plans.js";
import { loadResults } from "./reports.js";

export interface ManuscriptOptions extends DataCopy {
  /** A plan to rerun. */
  plan?: string;
  /** Or stored results: a report's folder, or its results.json. */
  results?: string;
}

/** Lists the statistics that a LaTeX manuscript types by hand, and looks for each among the results. */
export async function checkManuscript(
  file: string,
  options: ManuscriptOptions = {},
  hooks: Hooks = {},
): Promise<ManuscriptCheck> {
  if (options.plan !== undefined && options.results !== undefined) {
    throw new InputError("--results", "--plan gives results too.", "Give one of the two.");
  }
  if (options.inputs && options.plan === undefined) {
    throw new InputError("--input", "there is no plan to rerun.", "Add --plan, or leave this out.");
  }
  const manuscript = await readManuscript(file);
  const results = await resultsFrom(options, hooks);
  return asPlainJson(manuscriptCheckOf(manuscript, results && (await referenceOf(results))));
}

async function resultsFrom(options: ManuscriptOptions, hooks: Hooks): Promise<Results | undefined> {
  if (options.results !== undefined) return loadResults(options.results);
  if (options.plan === undefined) return undefined;
  return runPlan(await loadPlanFor(options.plan, options), hooks);
}

async function referenceOf(results: Results): Promise<Reference> {
  const { lastingCellsOf, latexFilesOf } = await import("../report/report-macros.js");
  const presentation = presentationOf(results);
  return {
    candidates: candidatesOf(lastingCellsOf(presentation), headlineResults(results)),
    latexFiles: latexFilesOf(presentation),
    simulated: results.pooled.simulated,
  };
}
