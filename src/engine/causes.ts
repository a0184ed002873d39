// The causes that a parent's failures may carry.
import { distinct } from "../model/collections.js";
import { InputError } from "../model/problems.js";
import { quote, suggest } from "../model/text.js";
import type { AnalysisSet, Member } from "./eligibility.js";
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

/** The set restricted to each cause that a target has, where another failure shares it. */
export function withinCauses(
  set: AnalysisSet,
  causeGroups: CauseGroups = {},
): [cause: string, members: AnalysisSet][] {
  const groups = Object.entries(causeGroups);
  const causeOf = ({ cause }: Member): string | undefined => {
    const group = groups.find(([, causes]) => causes.includes(cause!));
    return group ? group[0] : cause;
  };
  const restricted: [string, AnalysisSet][] = [];
  for (const cause of distinct(set.filter((member) => member.target).map(causeOf))) {
    const members = set.filter((member) => causeOf(member) === cause);
    if (members.some((member) => !member.target)) restricted.push([cause, members]);
  }
  return restricted;
}
