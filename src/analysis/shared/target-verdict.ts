// From the p-values of directedness or spread to their verdicts.
import { holm } from "../../stats/holm.js";
import { isSignificant } from "../../stats/power.js";
import { cantTell, type Obstacle, type Verdict } from "./verdict.js";

/** Whether an effect as large as the plan's margin is excluded. */
export interface Equivalence {
  margin: number;
  /** One-sided and 95%, in the margin's unit. */
  upperLimit: number;
  ruledOut: boolean;
}

export function equivalenceAt(
  upperLimit: number | undefined,
  margin: number | undefined,
): Equivalence | undefined {
  if (upperLimit === undefined || margin === undefined) return undefined;
  return { margin, upperLimit, ruledOut: upperLimit < margin };
}

/** What a verdict rests on. */
export type Evidence =
  { obstacle: Obstacle; p?: undefined } | { obstacle?: undefined; p: number; ruledOut?: boolean };

export const TOO_LITTLE_DATA: Obstacle = {
  because: "With so little data, no outcome could have been significant.",
  remedy: "More revisions would settle it: directedness power says how many.",
};

interface Tested {
  p?: number;
  pAdjusted?: number;
  scores?: { p: number; pAdjusted?: number };
}

export interface Concludable extends Tested {
  verdict?: Verdict;
}

/** A result that still lacks its verdict. One that is only a reason has no evidence, and gets none. */
export interface Finding<Result> {
  result: Result;
  evidence?: Evidence;
}

/** Completes results that stand side by side, such as runs. Their verdicts follow Holm's adjustment. */
export function concludeSideBySide(family: readonly Finding<Concludable>[], alpha: number): void {
  adjustSideBySide(family.map(({ result }) => result));
  // A result without a verdict still counts, so that a verdict follows the adjusted p beside it.
  const adjusted = adjustedAmong(
    family.map(({ result, evidence }) => evidence?.p ?? result.scores?.p ?? result.p),
  );
  for (const [index, { result, evidence }] of family.entries()) {
    if (evidence) result.verdict = verdictOf(evidence, adjusted[index], alpha);
  }
}

function verdictOf(evidence: Evidence, adjustedP: number | undefined, alpha: number): Verdict {
  if (evidence.obstacle) return cantTell(evidence.obstacle);
  if (isSignificant(adjustedP ?? evidence.p, alpha)) return { answer: "yes" };
  return { answer: evidence.ruledOut ? "ruled-out" : "no-evidence" };
}

/** Gives each result, and its comparison of scores, Holm's p among the others. */
export function adjustSideBySide(results: readonly Tested[]): void {
  const ofRepairs = adjustedAmong(results.map(({ p }) => p));
  const ofScores = adjustedAmong(results.map(({ p, scores }) => scores?.p ?? p));
  for (const [index, result] of results.entries()) {
    if (ofRepairs[index] !== undefined) result.pAdjusted = ofRepairs[index];
    if (result.scores) result.scores.pAdjusted = ofScores[index];
  }
}

/** Holm's adjustment of the p-values that are present. A p that stands alone gets none. */
function adjustedAmong(pValues: readonly (number | undefined)[]): (number | undefined)[] {
  const present = pValues.filter((p) => p !== undefined);
  const adjusted = present.length > 1 ? holm(present) : [];
  let next = 0;
  return pValues.map((p) => (p === undefined ? undefined : adjusted[next++]));
}
