import { dirname } from "node:path";
import { routeOf } from "../io/routes.js";
import { InputError } from "../model/problems.js";
import { pathExists } from "../node/plain-files.js";
import { writeNewFile } from "../node/write-file.js";
import { headlineResults } from "../review/claims/headline-results.js";
import { starterClaims } from "../review/claims/starter-claims.view.js";
import type { Hooks } from "./hooks.js";
import { loadPlanFor, runPlan, type DataCopy } from "./plans.js";
import type { Written } from "./written.js";

/** Runs a plan, and writes its main results as a claims file to start from. It never replaces a file. */
export async function initClaims(
  planFile: string,
  file: string,
  dataCopy: DataCopy = {},
  hooks: Hooks = {},
): Promise<Written> {
  if (pathExists(file)) throw new InputError(file, "it already exists.", "Choose another name.");
  if (!/\.ya?ml$/i.test(file)) {
    throw new InputError(file, "the starter is written in YAML.", "End its name in .yaml.");
  }
  const results = await runPlan(await loadPlanFor(planFile, dataCopy), hooks);
  const headlines = headlineResults(results);
  if (headlines.length === 0) {
    throw new InputError(
      planFile,
      "its results hold none of the estimates that a starter lists.",
      "Write the claims by hand, with paths from results.json or keys from macros.tex.",
    );
  }
  const plan = routeOf(dirname(file), planFile);
  writeNewFile(file, starterClaims(results, headlines, plan));
  return { runs: results.runs.map(({ run }) => run), files: [file], warnings: results.warnings };
}
