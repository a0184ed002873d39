// The causes that a parent's failures may carry.
import { distinct } from "../model/collections.js";
import { InputError } from "../model/problems.js";
import { quote, suggest } from "../model/text.js";
import type { Member } from "./eligibility.js";
import type { Grader } from "./grader.js";
import { gradersOf, type Subject } from "./subject.js";

/** Names for sets of causes that are analysed as one. */
export type CauseGroups = Record<string, string[]>;

/** The failures of a run's parents that have a cause. A task comes once for each parent. */
export function causedFailuresOf(grader: Grader): [task: number, cause: string][] {
  const parents = distinct(grader.run.revisions.map(({ parent }) => parent));
  return parents.flatMap((parent) => [...grader.causesOf(parent)]);
}

/** Refuses a cause that no parent's failure has. */
export function checkCauses(
  causes: readonly string[],
  subjects: readonly Subject[],
  place: string,
): void {
  if (causes.length === 0) return;
  const failures = gradersOf(subjects).flatMap(causedFailuresOf);
  const known = distinct(failures.map(([, cause]) => cause));
  const unknown = causes.find((cause) => !known.includes(cause));
  if (unknown === undefined) return;
  throw new InputError(
    place,
    `no parent's failure has the cause ${quote(unknown)}.`,
    suggest(unknown, known),
  );
}

/** Gives a failure's cause, or the name of the group that the cause is in. */
export function causeNamer(causeGroups: CauseGroups = {}): (member: Member) => string | undefined {
  const groups = Object.entries(causeGroups);
  return ({ cause }) => {
    const group = groups.find(([, causes]) => causes.includes(cause!));
    return group ? group[0] : cause;
  };
}
