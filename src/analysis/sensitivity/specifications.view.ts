// How the answer, the tables and the curve speak of a specification and its choices.
import type { Specification, SpecificationEstimate } from "./specification.js";

export type EstimatedSpecification = Specification & { pooled: SpecificationEstimate };

export const WITHOUT_PARENT = "without the parent";

export const POOL_CAVEAT =
  "Another rule can change the pool, and only the pool that targets were really drawn from " +
  "gives a valid test.";

export function isEstimated(specification: Specification): specification is EstimatedSpecification {
  return specification.pooled.reason === undefined;
}

export function specificationName({ departures }: Specification): string {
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
