// Why runs that drew targets have no eligible revision.
import type { ClassifiedRun } from "../../engine/attempts.js";
import type { Exclusion } from "../../engine/eligibility.js";
import { groupBy } from "../../model/collections.js";
import { count } from "../../model/text.js";
import { whyNoneIsScreenedIn } from "./screened-out.js";

/** Each completes "In so many attempts, …". */
const CAUSES: Partial<Record<Exclusion, string>> = {
  namedGoal: "the editor had a named goal",
  controlArm: "the editor was shown something else, so they are controls",
  childNotEvaluated: "no child was evaluated",
  notProbed: "the probe didn't score the child",
  targetNotEvaluated: "the child was not evaluated on its target",
  targetNotInPool:
    "the target is none of the parent's failures (if scores are on another scale, set --pass-at)",
  noOtherFailure: "the child was evaluated on no other failure of its parent's",
  notImproved: "the child repaired no more of the tasks shown than it broke",
};

export function whyNoneIsEligible(runs: readonly ClassifiedRun[]): string {
  const screenReason = whyNoneIsScreenedIn(runs);
  if (screenReason !== undefined) return screenReason;
  const targeted = runs
    .flatMap((run) => run.attempts)
    .filter(({ targets = [], excluded }) => targets.length > 0 && CAUSES[excluded!]);
  if (targeted.length === 0) return "No attempt has a target.";
  if (targeted.every(({ excluded }) => excluded === "controlArm")) {
    return "Every attempt with a target was shown something else, and so is a control.";
  }
  const commonestFirst = [...groupBy(targeted, ({ excluded }) => excluded!)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  const clauses = commonestFirst.map(
    ([exclusion, { length }]) => `in ${count(length, "attempt")}, ${CAUSES[exclusion]}`,
  );
  return `No revision can be tested: ${clauses.join("; ")}.`;
}
