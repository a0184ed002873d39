// Each failure mode in one line.
import type { CoreResults } from "../../engine/core-results.js";
import { pStatement } from "../../report/number-text.js";
import { namerOf } from "../../report/paper/table-labels.js";
import type { Opening } from "../../report/view.js";
import { findingOver, renamed, undecided } from "../shared/findings.view.js";
import { headlined } from "../shared/headlined.js";
import type { ModesEntry } from "./compute.js";

export const MODES_QUESTION = "Did naming a failure mode reduce it?";

/** A mode without an estimate has no row, unless none has one. */
export function modesOpening({ runs, pooled }: ModesEntry, results: CoreResults): Opening {
  const estimated = pooled.filter(({ reason }) => reason === undefined);
  if (estimated.length === 0) {
    return { findings: [undecided(MODES_QUESTION, pooled[0]!.reason!)] };
  }
  const nameOf = namerOf(results);
  const findings = estimated.map((ofAll) => {
    const ofRuns = runs.map(({ run, result }) => ({ run, result: result[pooled.indexOf(ofAll)]! }));
    const shown = renamed(headlined({ runs: ofRuns, pooled: ofAll }, results), nameOf);
    return findingOver(`Did naming ${nameOf(ofAll.mode!)} reduce it?`, shown, (estimate) => {
      const { withGoal, without, pAdjusted, siblings } = estimate;
      // A yes needs both tests, so the larger p decides.
      const p = pStatement(Math.max(pAdjusted!, siblings!.pAdjusted!), "adjusted p");
      return {
        sentence:
          `Reduced by ${withGoal.reduced} of ${withGoal.attempts} attempts with that goal, and ` +
          `${without.reduced} of ${without.attempts} without (${p}).`,
      };
    });
  });
  return { findings };
}
