// The choices that keep only some of the eligible revisions.
import { distinct, groupBy } from "../../model/collections.js";
import { compareText } from "../../model/text.js";
import type { RevisionTable } from "../shared/revision-tables.js";
import { NOT_IN_COUNTS, WITHOUT_PARENT } from "./specification.js";

export interface SubsetChoice {
  choice: string;
  levels: { level: string; keeps: (attempt: RevisionTable) => boolean }[];
  /** Why the logs can't support any level. */
  unavailable?: string;
}

/** Only the parents with the most eligible revisions are left out, since they could matter most. */
const MOST_PARENTS = 20;

export function viabilityChoice(
  eligible: readonly RevisionTable[],
  hasCounts: boolean,
): SubsetChoice {
  const choice = "children";
  if (hasCounts) return { choice, levels: [], unavailable: NOT_IN_COUNTS };
  if (eligible.every(isViable)) {
    return { choice, levels: [], unavailable: "Every child that can be tested works." };
  }
  return { choice, levels: [{ level: "viable only", keeps: isViable }] };
}

function isViable({ viable }: RevisionTable): boolean {
  return viable === true;
}

export function leaveOneOutChoices(
  eligible: readonly RevisionTable[],
  hasCounts: boolean,
): { ofRuns: SubsetChoice; ofParents: SubsetChoice } {
  const runs = distinct(eligible.map(({ run }) => run));
  return {
    ofRuns: withoutEachRun(runs),
    ofParents: withoutEachParent(eligible, runs.length > 1, hasCounts),
  };
}

function withoutEachRun(runs: readonly string[]): SubsetChoice {
  const choice = "without the run";
  if (runs.length < 2) {
    return { choice, levels: [], unavailable: "Only one run has revisions that can be tested." };
  }
  return { choice, levels: leavingOut(runs, ({ run }) => run) };
}

function withoutEachParent(
  eligible: readonly RevisionTable[],
  severalRuns: boolean,
  hasCounts: boolean,
): SubsetChoice {
  const choice = WITHOUT_PARENT;
  if (hasCounts) return { choice, levels: [], unavailable: NOT_IN_COUNTS };
  const parentOf = ({ run, parent }: RevisionTable): string =>
    severalRuns ? `${parent} of ${run}` : parent!;
  const byParent = groupBy(eligible, parentOf);
  if (byParent.size < 2) {
    return { choice, levels: [], unavailable: "Only one parent has revisions that can be tested." };
  }
  const revisionsOf = (parent: string): number => byParent.get(parent)!.length;
  const parents = [...byParent.keys()].sort(
    (a, b) => revisionsOf(b) - revisionsOf(a) || compareText(a, b),
  );
  return { choice, levels: leavingOut(parents.slice(0, MOST_PARENTS), parentOf) };
}

function leavingOut(
  names: readonly string[],
  nameOf: (attempt: RevisionTable) => string,
): SubsetChoice["levels"] {
  return names.map((name) => ({ level: name, keeps: (attempt) => nameOf(attempt) !== name }));
}
