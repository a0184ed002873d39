// How the answer, the tables and the curve speak of a specification and its choices.
import { points, scoreChange } from "../../report/number-text.js";
import type { Interval } from "../../stats/conventions.js";
import type { Specification } from "./specification.js";

/** A specification by the test that decides: that of scores where they are graded, or else of repairs. */
export interface EstimatedSpecification {
  departures: Specification["departures"];
  eligible: number;
  estimate: number;
  interval?: Interval;
  p: number;
  significant: boolean;
}

export type Estimates = readonly EstimatedSpecification[];

/** How the estimates of one analysis are named and printed. */
export interface Scale {
  measure: string;
  unit: string;
  print: (value: number) => string;
}

const REPAIR_SCALE: Scale = { measure: "repair rate", unit: "points", print: points };
const SCORE_SCALE: Scale = {
  measure: "improvement in score",
  unit: "score units",
  print: scoreChange,
};

export const POOL_CAVEAT =
  "Another rule can change the pool, and only the pool that targets were really drawn from " +
  "gives a valid test.";

export function isGraded(specifications: readonly Specification[]): boolean {
  return specifications.some(({ scores }) => scores);
}

export function scaleOf(specifications: readonly Specification[]): Scale {
  return isGraded(specifications) ? SCORE_SCALE : REPAIR_SCALE;
}

export function estimatesOf(specifications: readonly Specification[]): EstimatedSpecification[] {
  const graded = isGraded(specifications);
  return specifications.flatMap(({ departures, pooled, scores }) => {
    const eligible = pooled.eligible!;
    if (graded)
      return scores ? { departures, eligible, ...scores, estimate: scores.difference } : [];
    return pooled.reason === undefined ? { departures, ...pooled, estimate: pooled.points } : [];
  });
}

export function specificationName({ departures }: Pick<Specification, "departures">): string {
  return departures.map(({ choice, level }) => `${choice}: ${level}`).join("; ") || "as given";
}

/** Whether the choice is to leave out a run or a parent. */
export function leavesOut(choice: string): boolean {
  return choice.startsWith("without");
}

/** Every choice can change the pool, but for those that only decide which revisions count. */
export function changesPool({ choice }: { choice: string }): boolean {
  return choice !== "children" && !leavesOut(choice);
}
