import { presentationOf } from "../analysis/presentation.view.js";
import type { Results } from "../analysis/results.js";
import { asPlainJson } from "../model/plain-json.js";
import { InputError } from "../model/problems.js";
import { pathExists } from "../node/plain-files.js";
import { readLock } from "../node/read-lock.js";
import { readTextFile } from "../node/text-file.js";
import { pathsOf, type Plan } from "../plan/plan.js";
import type { ClaimsCheck } from "../review/claims/check.js";
import type { Claims } from "../review/claims/claims-file.js";
import { macroNamedBy, type MacroCells } from "../review/claims/macro-lookup.js";
import { FIRST_BOOTSTRAP, FIRST_RELEASE, leavesBootstrapOpen } from "../review/first-release.js";
import type { Hooks } from "./hooks.js";
import { loadPlanFor, runPlan, type DataCopy } from "./plans.js";

const BOOTSTRAP_NOTE =
  `The plan names no bootstrap, and the numbers fit release ${FIRST_RELEASE}'s better than the ` +
  `default intervals, so the rerun used that. Add bootstrap: ${FIRST_BOOTSTRAP} to the plan to say so.`;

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
  const plan = await planToRerun(claims.plan, dataCopy);
  if (typeof plan === "string") return asPlainJson(verdictsOn(claims, locate, plan));

  const lock = await readLock(claims.plan!);
  const checkAgainst = async (results: Results): Promise<ClaimsCheck> =>
    verdictsOn(claims, locate, results, lock, await macrosFor(claims, results));
  const check = await checkAgainst(await runPlan(plan, hooks));
  if (reproducesAll(claims, check) || !leavesBootstrapOpen(plan, lock)) {
    return asPlainJson(check);
  }
  // The numbers may have come from the first release. One method must then give all of them.
  const rerun = await runPlan({ ...plan, bootstrap: FIRST_BOOTSTRAP }, hooks);
  const withBootstrap = { ...(await checkAgainst(rerun)), note: BOOTSTRAP_NOTE };
  return asPlainJson(
    withBootstrap.totals.reproduced > check.totals.reproduced ? withBootstrap : check,
  );
}

/** The results that the claims name. */
function pathsNamedBy({ claims }: Claims): string[] {
  return claims
    .flatMap(({ counts = {}, numbers = {} }) => [
      ...Object.values(counts),
      ...Object.values(numbers),
    ])
    .flatMap((number) => (typeof number === "string" ? [] : (number.result ?? [])));
}

function reproducesAll(claims: Claims, { totals }: ClaimsCheck): boolean {
  return totals.reproduced === pathsNamedBy(claims).length;
}

/** The report's tables are laid out only for claims that name a macro. */
export async function macrosFor(claims: Claims, results: Results): Promise<MacroCells | undefined> {
  if (!pathsNamedBy(claims).some(macroNamedBy)) return undefined;
  const { macroCellsOf } = await import("../report/report-macros.js");
  return macroCellsOf(presentationOf(results));
}

/** The claims' plan, or the reason that it can't be rerun. */
async function planToRerun(
  planFile: string | undefined,
  dataCopy: DataCopy,
): Promise<Plan | string> {
  if (planFile === undefined) return "The claims name no plan to rerun.";
  const plan = await loadPlanFor(planFile, dataCopy);
  // A path that the user gave must be there, and one in the plan need not.
  if (!dataCopy.inputs && !pathsOf(plan).every(pathExists)) {
    return "The plan's data isn't here: give it with --input.";
  }
  return { ...plan, style: undefined, figures: undefined, tables: undefined };
}
