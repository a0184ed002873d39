import type { Results } from "../analysis/results.js";
import { asPlainJson } from "../model/plain-json.js";
import { InputError } from "../model/problems.js";
import { pathExists } from "../node/path-exists.js";
import { readTextFile } from "../node/text-file.js";
import { pathsOf } from "../plan/plan.js";
import type { ClaimsCheck } from "../review/claims/check.js";
import type { Hooks } from "./hooks.js";
import { loadPlanFor, runPlan, type DataCopy } from "./plans.js";

/** Compares printed numbers with a rerun of the claims' plan, and with each other. */
export async function checkClaims(
  file: string,
  dataCopy: DataCopy = {},
  hooks: Hooks = {},
): Promise<ClaimsCheck> {
  const { parseClaims } = await import("../review/claims/claims-file.js");
  const { verdictsOn } = await import("../review/claims/check.js");
  const { claims, locate } = parseClaims(await readTextFile(file, "yaml"), file);
  if (dataCopy.inputs && claims.plan === undefined) {
    throw new InputError(
      "--input",
      `${file} names no plan to rerun.`,
      "Add its plan, or leave this out.",
    );
  }
  const rerun = await rerunOf(claims.plan, dataCopy, hooks);
  return asPlainJson(verdictsOn(claims, locate, rerun));
}

/** The plan's results, or the reason that there are none. */
async function rerunOf(
  planFile: string | undefined,
  dataCopy: DataCopy,
  hooks: Hooks,
): Promise<Results | string> {
  if (planFile === undefined) return "The claims name no plan to rerun.";
  const plan = await loadPlanFor(planFile, dataCopy);
  // A path that the user gave must be there, and one in the plan need not.
  if (!dataCopy.inputs && !pathsOf(plan).every((path) => pathExists(path))) {
    return "The plan's data isn't here: give it with --input.";
  }
  return runPlan({ ...plan, figures: undefined }, hooks);
}
