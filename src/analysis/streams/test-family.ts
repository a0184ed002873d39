// The tests of one analysis are one family, so that a whole report errs no more often than one test.
import { holm } from "../../stats/holm.js";
import { isSignificant } from "../../stats/power.js";
import type { Interpretation } from "../shared/interpretation.js";
import { cantTell, type Obstacle, type Verdict } from "../shared/verdict.js";

/** What the family adds to the result of a test. */
export interface Judged {
  /** Holm's adjustment of the p that the verdict rests on. Absent where there is no verdict. */
  pAdjusted?: number;
  /** How many tests that adjustment is over: all those of the analysis that have a verdict. */
  familySize?: number;
  interpretation?: Interpretation;
  verdict?: Verdict;
}

/** A p that holds its level, and the answer if it is still significant once adjusted. */
interface Evidence {
  p: number;
  answer: "yes" | "harm";
}

/** What a verdict would rest on, or why there can be none. */
export type Grounds = Evidence | Obstacle;

/** A result that waits for its verdict. */
export interface Pending<Result> {
  result: Result;
  grounds: Grounds;
}

/** A difference is signed so that positive is better. */
export function evidenceOf(difference: number, p: number): Evidence {
  return { p, answer: difference < 0 ? "harm" : "yes" };
}

/** Returns the function that gives any of these tests its verdict. */
export function judgeOfFamily(
  family: readonly Pending<Judged>[],
  alpha: number,
): <Result extends Judged>(test: Pending<Result>) => Result {
  const evidence = family.map(({ grounds }) => grounds).filter(isEvidence);
  const adjusted = holm(evidence.map(({ p }) => p));
  return ({ result, grounds }) => {
    if (!isEvidence(grounds)) {
      return { ...result, interpretation: "descriptive", verdict: cantTell(grounds) };
    }
    const pAdjusted = adjusted[evidence.indexOf(grounds)]!;
    const answer = isSignificant(pAdjusted, alpha) ? grounds.answer : "no-evidence";
    const familySize = evidence.length;
    return { ...result, pAdjusted, familySize, interpretation: "test", verdict: { answer } };
  };
}

function isEvidence(grounds: Grounds): grounds is Evidence {
  return "p" in grounds;
}
