// A test that needs no random draw: it deals the targets out again among children of one parent.
import type { Origin } from "../../engine/attempts.js";
import type { Scope } from "../../engine/scope.js";
import { groupBy, sumBy } from "../../model/collections.js";
import { dealtAgain, type Rearrangeable } from "../../stats/rearrangements.js";
import { testRedraws } from "../shared/redraws.js";
import type { RevisionTable } from "../shared/revision-tables.js";
import { changesOf } from "../shared/target-scores.js";
import { PASSED } from "../../engine/grader.js";

/** It assumes only that which sibling got which target is arbitrary. */
export interface SiblingTest {
  /** Those that have a sibling with other targets and the same analysis set. */
  revisions: number;
  /** The mean over them of the share of targets repaired or, for graded scores, of the targets' change. */
  observed: number;
  /** That mean when each child is judged on its siblings' targets too. */
  expected: number;
  /** One-sided. */
  p: number;
  monteCarloError: number;
  enumerated: boolean;
}

/** A child, as the value that it has on any task. */
type Child = (task: number) => number;

/** Undefined unless some siblings have different targets. */
export function testAmongSiblings(
  tables: readonly RevisionTable[],
  graded: boolean,
  scope: Scope,
): SiblingTest | undefined {
  const known = tables.filter(({ origin }) => origin);
  // Siblings must have the same analysis set, or a child might lack an outcome on another's target.
  const families = groupBy(known, ({ run, origin }) =>
    JSON.stringify([run, origin!.revision.parent, origin!.setKey]),
  );
  const units: Rearrangeable[] = [];
  let revisions = 0;
  for (const siblings of families.values()) {
    const origins = siblings.map(({ origin }) => origin!);
    const targetSets = origins.map(({ targets }) => targets);
    if (new Set(targetSets.map(String)).size < 2) continue;
    units.push(unitOfSiblings(origins.map(graded ? changesOf : passesOf), targetSets));
    revisions += siblings.length;
  }
  if (revisions === 0) return undefined;
  const test = testRedraws(units, revisions, "directedness.amongSiblings.p", scope);
  const { estimate: observed, nullMean: expected, p, monteCarloError, enumerated } = test;
  return { revisions, observed, expected, p, monteCarloError, enumerated };
}

function passesOf({ grader, revision }: Origin): Child {
  const verdicts = grader.verdictsOf(revision.child!);
  return (task) => Number(verdicts[task] === PASSED);
}

function unitOfSiblings(
  children: readonly Child[],
  targetSets: readonly number[][],
): Rearrangeable {
  // Each task's share in the mean over all sets, which spares a pass over every pair of siblings.
  const shares = new Map<number, number>();
  for (const targets of targetSets) {
    const share = 1 / (targets.length * targetSets.length);
    for (const task of targets) shares.set(task, (shares.get(task) ?? 0) + share);
  }
  let magnitude = 0;
  for (const child of children) {
    for (const task of shares.keys()) magnitude = Math.max(magnitude, Math.abs(child(task)));
  }
  return dealtAgain({
    size: children.length,
    scoreOf: (holder, lot) => meanOn(targetSets[lot]!, children[holder]!),
    meanOf: (holder) => sumBy(shares, ([task, share]) => share * children[holder]!(task)),
    magnitude,
  });
}

function meanOn(tasks: readonly number[], child: Child): number {
  let total = 0;
  for (const task of tasks) total += child(task);
  return total / tasks.length;
}
