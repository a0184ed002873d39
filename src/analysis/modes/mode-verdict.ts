// Adjusts a family of modes' tests, and gives each its verdict.
import { holm } from "../../stats/holm.js";
import { cantTell, type Obstacle, type Verdict } from "../shared/verdict.js";
import type { ModeEstimate, ModeResult } from "./mode-estimate.js";

const FEW_SIBLINGS: Obstacle = {
  because:
    "Too few attempts with the goal have a sibling without it, so the goal can't be told from " +
    "the parents that were given it.",
  remedy: "Make more attempts from each parent, and give the goal to some of them at random.",
};

/** Returns a function that judges any result of the family. Holm's adjustment covers all of them. */
export function judgeWithin(
  family: readonly ModeResult[],
  alpha: number,
): (result: ModeResult) => ModeResult {
  const estimates = family.filter((result) => result.reason === undefined);
  const adjusted = adjust(estimates, ({ p }) => p);
  const adjustedAmongSiblings = adjust(estimates, ({ siblings }) => siblings?.p);
  return (result) => {
    if (result.reason !== undefined) return result;
    const { siblings } = result;
    const estimate: ModeEstimate = {
      ...result,
      pAdjusted: adjusted.get(result),
      siblings: siblings && { ...siblings, pAdjusted: adjustedAmongSiblings.get(result) },
    };
    const verdict = verdictOf(estimate, alpha);
    const interpretation = verdict.answer === "cant-tell" ? "descriptive" : "test";
    return { ...estimate, interpretation, verdict };
  };
}

function adjust(
  estimates: readonly ModeEstimate[],
  pOf: (estimate: ModeEstimate) => number | undefined,
): Map<ModeEstimate, number> {
  const tested = estimates.filter((estimate) => pOf(estimate) !== undefined);
  const adjusted = holm(tested.map((estimate) => pOf(estimate)!));
  return new Map(tested.map((estimate, index) => [estimate, adjusted[index]!]));
}

/**
 * A goal that goes to the parents with most of a mode passes the test over all attempts with no
 * effect at all, as such parents have most to lose. So siblings must bear that test out.
 */
function verdictOf({ pAdjusted, siblings }: ModeEstimate, alpha: number): Verdict {
  if (!siblings || siblings.smallestP > alpha) return cantTell(FEW_SIBLINGS);
  const isSignificant = Math.max(pAdjusted!, siblings.pAdjusted!) <= alpha;
  return { answer: isSignificant ? "yes" : "no-evidence" };
}
