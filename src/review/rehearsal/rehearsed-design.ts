// The faults of a design that show in simulated results, and would whatever the outcomes.
import type { Results } from "../../analysis/results.js";
import type { Rehearsal } from "./rehearsal.js";

const GAP_WARNINGS = ["missing-cell", "unbalanced-units", "empty-level"];

/** Where the design is made up, so are its gaps. */
export function doubtsAboutDesign(results: Results, source: Rehearsal["source"]): string[] {
  const codes = ["held-out-shown", ...(source === "plan" ? [] : GAP_WARNINGS)];
  const warnings = results.warnings.filter(({ code }) => codes.includes(code));
  return [
    ...unpairedIn(results).map(
      (id) =>
        `${id}: no unit has every term. Check that pairedBy holds no key that the terms differ in.`,
    ),
    ...warnings.map(({ message }) => message),
  ];
}

/** The ids of the contrasts that have no unit in any group. */
function unpairedIn({ hypotheses = [], analyses }: Results): string[] {
  const ofAnalyses = analyses
    .filter((entry) => entry.kind === "paired")
    .flatMap(({ id, groups }) => groups.map(({ result }) => ({ id, units: result.units })));
  const contrasts = [...hypotheses, ...ofAnalyses];
  const ids = new Set(contrasts.map(({ id }) => id));
  for (const { id, units = 0 } of contrasts) {
    if (units > 0) ids.delete(id);
  }
  return [...ids];
}
