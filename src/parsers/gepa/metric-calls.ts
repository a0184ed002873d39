// GEPA notes how many metric calls it had made before each candidate's validation. The calls
// between two such notes show what the records don't: a cache's hits, or further proposals.
import { sumBy } from "../../model/collections.js";
import type { History, Proposal } from "./history.js";

/** The calls from the start of one candidate's validation to the start of the next one's. */
export interface Stretch {
  /** The candidate whose validation opens it. */
  candidate: number;
  /** The proposals that were tried in it. */
  proposals: Proposal[];
  /** How many more calls were made than the records hold scores. Negative where calls were spared. */
  excess: number;
}

/** `stepOf` gives the step that added each candidate. A stretch whose ends aren't known is left out. */
export function stretchesOf(history: History, stepOf: ReadonlyMap<number, number>): Stretch[] {
  const { candidates, proposals, stated } = history;
  const stretches: Stretch[] = [];
  let next = 0;
  const takeUpTo = (step: number): Proposal[] => {
    const first = next;
    while (next < proposals.length && proposals[next]!.step <= step) next++;
    return proposals.slice(first, next);
  };
  for (const [candidate, { validation, callsBefore }] of candidates) {
    const start = candidate === 0 ? -1 : stepOf.get(candidate);
    const following = candidates.get(candidate + 1);
    const end = following ? stepOf.get(candidate + 1) : Infinity;
    const callsAfter = following ? following.callsBefore : stated.metricCalls;
    if (start === undefined || end === undefined) continue;
    takeUpTo(start);
    const tried = takeUpTo(end);
    if (callsBefore === undefined || callsAfter === undefined) continue;
    const recorded = validation.size + sumBy(tried, callsOf);
    stretches.push({ candidate, proposals: tried, excess: callsAfter - callsBefore - recorded });
  }
  return stretches;
}

/** The parent is scored even where no child comes of it, though some versions then log no score. */
function callsOf({ mergeTasks, shown, after = [] }: Proposal): number {
  return mergeTasks ?? shown.length + after.length;
}
