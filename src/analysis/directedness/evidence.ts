// Which test decides the verdict of directedness, where the draw itself is sound.
import type { Scope } from "../../engine/scope.js";
import { isSignificant } from "../../stats/power.js";
import { TOO_LITTLE_DATA, type Evidence } from "../shared/target-verdict.js";
import type { Obstacle } from "../shared/verdict.js";
import type { DirectednessResult } from "./directedness-result.js";
import type { ScreenedReading } from "./screening.js";

const MORE_REVISIONS = "More revisions may settle it.";

const ALL_OR_NOTHING: Obstacle = {
  because:
    "Every child repaired all of its parent's failures or none, so it made no difference which was the target.",
  remedy: MORE_REVISIONS,
};

const EQUAL_CHANGES: Obstacle = {
  because:
    "Each child changed all of its parent's failures alike, so it made no difference which was the target.",
  remedy: MORE_REVISIONS,
};

const ONE_WAY_THROUGH: Obstacle = {
  because: "The screen allowed only one result for each child, so nothing can be learnt from it.",
  remedy: "Show several failures at a time, or evaluate every child, whether or not it improved.",
};

export function evidenceOf(
  result: DirectednessResult,
  screened: ScreenedReading | undefined,
  { options }: Scope,
): Evidence {
  if (screened && !screened.screening.exact) {
    const { verdictP, obstacle } = screened;
    return verdictP === undefined ? { obstacle: obstacle! } : { p: verdictP };
  }
  // Where the runs differ, a bound on an effect that they share rules out nothing.
  const isOneEffect = !(result.scores ?? result).heterogeneity?.differ;
  const { scores } = result;
  if (scores) {
    if (scores.smallestP > 1 - 1e-9) return { obstacle: EQUAL_CHANGES };
    if (!isSignificant(scores.smallestP, options.alpha)) return { obstacle: TOO_LITTLE_DATA };
    return { p: scores.p, ruledOut: isOneEffect && scores.equivalence?.ruledOut };
  }
  if (result.informative === 0) return { obstacle: screened ? ONE_WAY_THROUGH : ALL_OR_NOTHING };
  if (!result.significant && !result.detectable) return { obstacle: TOO_LITTLE_DATA };
  return { p: result.p, ruledOut: isOneEffect && result.equivalence?.ruledOut };
}
