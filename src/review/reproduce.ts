// Sorts the differences between stored results and a rerun into discrepancies and corrections.
import type { Results } from "../analysis/results.js";
import { count } from "../model/text.js";
import { isSignificant } from "../stats/power.js";
import type { Change } from "./changes.js";
import {
  faultAt,
  HELD_OUT_FAULT,
  SHARED_DRAWS_FAULT,
  THRESHOLD_FAULT,
  type KnownFault,
} from "./corrections/known-faults.js";
import { misreadingAt } from "./corrections/misreadings.js";
import type { RunTraits } from "./corrections/run-traits.js";
import { differencesBetween, idsOf, SIGNIFICANCE_KEYS, type Difference } from "./differences.js";
import { FIRST_RELEASE } from "./first-release.js";
import { siteOf } from "./result-site.js";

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
  /** Whether the stored value was shown to be the one that its release gives. If not, it may have been edited. */
  verified?: boolean;
  /** Whether the two values fall on different sides of a test's level. */
  changesSignificance?: boolean;
}

export interface Reproduction {
  discrepancies: Change[];
  corrections: Correction[];
}

/** What the data shows of the first release's faults. */
export interface Hindsight {
  traits: RunTraits;
  /** Where that release judged some passes otherwise: the results with its passes. */
  withoutRounding?: Results;
  /** Where tasks are held out: the results if none were. */
  withHeldOut?: Results;
  /** Where revisions share draws of targets: the results if each had its own. */
  withSeparateDraws?: Results;
}

/** Where stored results differ from a rerun that was made to have a fault of their release. */
interface Replay {
  differing: string[];
  /** Those that no other fault explains. */
  unexplained: string[];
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
      const { release, reason, verified = false } = fault;
      const changesSignificance = crossesLevel(difference, rerun);
      corrections.push({ path, release, reason, before, after, verified, changesSignificance });
    } else {
      const what = `The stored ${path} doesn't reproduce.`;
      unexplained.push({ kind: "result", what, before, after });
    }
  }
  return { discrepancies: [...idChanges(stored, rerun), ...firstFew(unexplained)], corrections };
}

function crossesLevel({ steps, stored }: Difference, rerun: Results): boolean {
  const { key } = steps.at(-1)!;
  const { value } = siteOf(steps, rerun);
  if (key === "significant") return (stored === true) !== (value === true);
  // A comparison of loops says in its verdict whether it is significant.
  if (key === "verdict") return typeof stored === "string";
  const passes = (p: unknown): boolean =>
    typeof p === "number" && isSignificant(p, rerun.options.alpha);
  return SIGNIFICANCE_KEYS.includes(key) && passes(stored) !== passes(value);
}

function faultFinder(stored: Results, rerun: Results, hindsight: Hindsight): FindFault {
  const { traits, withoutRounding, withHeldOut, withSeparateDraws } = hindsight;
  const knownFault = (
    difference: Difference,
    results: Results,
    causes = traits,
  ): KnownFault | undefined =>
    faultAt(
      { ...siteOf(difference.steps, results), stored: difference.stored },
      FIRST_RELEASE,
      causes,
    );
  const replayOf = (results: Results, causes = traits): Replay => {
    const differences = differencesBetween(stored, results);
    const unexplained = differences.filter(
      (difference) => !knownFault(difference, results, causes),
    );
    return { differing: differences.map(keysOf), unexplained: unexplained.map(keysOf) };
  };
  const regraded = withoutRounding && replayOf(withoutRounding);
  const mixed = withHeldOut && replayOf(withHeldOut, { ...traits, hasHeldOutTasks: new Set() });
  const separated = withSeparateDraws && replayOf(withSeparateDraws);

  const faultOfMethod: FindFault = (difference) => {
    const fault = knownFault(difference, rerun);
    if (mixed && fault === HELD_OUT_FAULT) return borneOut(fault, difference, mixed);
    if (separated && fault === SHARED_DRAWS_FAULT) return borneOut(fault, difference, separated);
    return regraded ? borneOut(fault ?? THRESHOLD_FAULT, difference, regraded) : fault;
  };
  return (difference) =>
    misreadingAt(siteOf(difference.steps, rerun), stored, rerun) ?? faultOfMethod(difference);
}

/** The fault, unless the stored value is not what a rerun with that fault gives either. */
function borneOut(
  fault: KnownFault,
  difference: Difference,
  replay: Replay,
): KnownFault | undefined {
  const keys = keysOf(difference);
  const overlaps = (other: string): boolean => keys.startsWith(other) || other.startsWith(keys);
  if (replay.unexplained.some(overlaps)) return undefined;
  return { ...fault, verified: fault.verified || !replay.differing.some(overlaps) };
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
