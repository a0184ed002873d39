// The test of directedness, with its running evidence and what a null result rules out.
import { absences } from "../../engine/absence.js";
import type { Scope } from "../../engine/scope.js";
import { ONE_SIDED_TAIL, TAIL } from "../../stats/conventions.js";
import { upperLimit } from "../../stats/exact-test.js";
import { detectableOddsRatio } from "../../stats/power.js";
import { equivalenceAt, type Equivalence } from "../shared/target-verdict.js";
import { anytimeEvidenceOf, type AnytimeEvidence } from "./anytime.js";
import { differenceLimits } from "./difference-limits.js";
import { gapFunction } from "./gap.js";
import { compareRepairs, type RepairComparison } from "./repair-comparison.js";
import { UNINFORMATIVE } from "./revision-null.js";
import { countsIn, nullsOf, oddsRatioFunction, type Draws } from "./draws.js";

/** An odds ratio, and the targets' repair rate minus the others' that it comes to. `null` is unbounded. */
export interface Bound {
  oddsRatio: number | null;
  points: number;
}

export interface DirectednessEstimate extends RepairComparison, AnytimeEvidence {
  /** Holm's, over the runs, the groups or the causes that stand side by side. */
  pAdjusted?: number;
  /** Beside a non-significant result: the interval's upper end. */
  upperBound?: Bound;
  /** Beside a non-significant result: the smallest effect found with 80% power. */
  detectable?: { oddsRatio: number; points: number };
}

/** The power at which an effect counts as detectable. */
const POWER = 0.8;

/** `draws` is not empty. `label` names the estimate in warnings. */
export function estimateDirectedness(
  draws: Draws,
  label: string,
  scope: Scope,
): DirectednessEstimate {
  const { absent, ...comparison } = compareRepairs(draws, label, scope);
  const estimate: DirectednessEstimate = { ...comparison, ...anytimeEvidenceOf(draws) };
  if (!estimate.significant) Object.assign(estimate, limitsOf(draws, estimate, scope));
  const reasons = absences({
    ...absent,
    confidenceSequence:
      !estimate.confidenceSequence && "No single odds ratio fits every stage of the run.",
    upperBound: estimate.informative === 0 && UNINFORMATIVE,
    detectable:
      !estimate.significant &&
      !estimate.detectable &&
      "No outcome of these revisions could have been significant.",
  });
  return { ...estimate, ...reasons };
}

/** What the revisions rule out, and what they could have found. */
export function limitsOf(
  draws: Draws,
  comparison: RepairComparison,
  { options }: Scope,
): Pick<DirectednessEstimate, "upperBound" | "detectable"> {
  if (comparison.informative === 0) return {};
  const tilt = detectableOddsRatio(nullsOf(draws), options.alpha, POWER);
  const oddsRatio = tilt && oddsRatioFunction(draws)(tilt);
  return {
    upperBound: boundAt(comparison.oddsRatioInterval[1], draws),
    detectable:
      oddsRatio === undefined
        ? undefined
        : { oddsRatio, points: 100 * gapFunction(countsIn(draws))(oddsRatio) },
  };
}

/** `oddsRatio` is an upper limit that leaves `tail` above it. */
export function boundAt(oddsRatio: number | null, draws: Draws, tail = TAIL): Bound {
  const [, high] = differenceLimits([0, oddsRatio ?? Infinity], tail, draws);
  return { oddsRatio, points: 100 * high };
}

/** Undefined without a margin, or where no draw could have fared otherwise. */
export function equivalenceOf(
  draws: Draws,
  { informative, repaired }: RepairComparison,
  margin: number | undefined,
): Equivalence | undefined {
  if (margin === undefined || informative === 0) return undefined;
  const tilt = upperLimit(nullsOf(draws), repaired, ONE_SIDED_TAIL);
  const { points } = boundAt(oddsRatioFunction(draws)(tilt), draws, ONE_SIDED_TAIL);
  return equivalenceAt(points, margin);
}
