// Sorts the differences between stored results and a rerun into discrepancies and corrections.
import type { Results } from "../analysis/results.js";
import { count } from "../model/text.js";
import type { Change } from "./changes.js";
import { faultAt, ROUNDING_FAULT, type KnownFault } from "./corrections.js";
import { differencesBetween, idsOf, type Difference } from "./differences.js";
import { FIRST_RELEASE } from "./first-release.js";
import { siteOf } from "./result-site.js";
import type { RunTraits } from "./run-traits.js";

const MOST_LISTED = 12;

/** A stored value that its release got wrong, and that this one gives otherwise. */
export interface Correction {
  /** As a claims file would write it. */
  path: string;
  /** The release that was wrong. */
  release: string;
  reason: string;
  before: string;
  after: string;
}

export interface Reproduction {
  discrepancies: Change[];
  corrections: Correction[];
}

/** What the data shows of the first release's faults. */
export interface Hindsight {
  traits: RunTraits;
  /** Where a score is within rounding of its threshold: the results if it fails. */
  withoutRounding?: Results;
}

type FindFault = (difference: Difference) => KnownFault | undefined;

/** `hindsight` is given only for results of the first release. Without it, nothing is a correction. */
export function reproductionOf(
  stored: Results,
  rerun: Results,
  hindsight?: Hindsight,
): Reproduction {
  const findFault = hindsight && faultFinder(stored, rerun, hindsight);
  const corrections: Correction[] = [];
  const unexplained: Change[] = [];
  for (const difference of differencesBetween(stored, rerun)) {
    const { path, before, after } = difference;
    const fault = findFault?.(difference);
    if (fault) {
      corrections.push({ path, release: fault.release, reason: fault.reason, before, after });
    } else {
      const what = `The stored ${path} doesn't reproduce.`;
      unexplained.push({ kind: "result", what, before, after });
    }
  }
  return { discrepancies: [...idChanges(stored, rerun), ...firstFew(unexplained)], corrections };
}

function faultFinder(
  stored: Results,
  rerun: Results,
  { traits, withoutRounding }: Hindsight,
): FindFault {
  const knownFault = ({ steps }: Difference, results: Results): KnownFault | undefined =>
    faultAt(siteOf(steps, results), FIRST_RELEASE, traits);
  if (!withoutRounding) return (difference) => knownFault(difference, rerun);

  const notFromRounding = differencesBetween(stored, withoutRounding)
    .filter((difference) => !knownFault(difference, withoutRounding))
    .map(keysOf);
  return (difference) => {
    const keys = keysOf(difference);
    const overlaps = (other: string): boolean => keys.startsWith(other) || other.startsWith(keys);
    return notFromRounding.some(overlaps)
      ? undefined
      : (knownFault(difference, rerun) ?? ROUNDING_FAULT);
  };
}

/** Lists are entered by index here, since the names of their items may be what differs. */
function keysOf({ steps }: Difference): string {
  return steps.map(({ key }) => `${key}/`).join("");
}

function idChanges(stored: Results, rerun: Results): Change[] {
  const storedIds = idsOf(stored);
  const rerunIds = idsOf(rerun);
  const changes: Change[] = [];
  for (const id of rerunIds.filter((id) => !storedIds.includes(id))) {
    const what = `The stored results leave out ${id}, which the plan asks for.`;
    changes.push({ kind: "left-out", what });
  }
  for (const id of storedIds.filter((id) => !rerunIds.includes(id))) {
    const what = `The stored results hold ${id}, which the plan doesn't ask for.`;
    changes.push({ kind: "added", what });
  }
  return changes;
}

function firstFew(changes: Change[]): Change[] {
  if (changes.length <= MOST_LISTED) return changes;
  const unlisted = count(changes.length - MOST_LISTED, "more stored value");
  const rest = { kind: "result", what: `${unlisted} can't be reproduced.` };
  return [...changes.slice(0, MOST_LISTED), rest];
}
