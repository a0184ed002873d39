// A cache knows a program by its text. When an editor writes a text again, a leaky cache hands the new
// candidate the training scores of earlier minibatches too.
import { groupBy, sumBy } from "../../model/collections.js";
import type { Candidate, History, Proposal } from "./history.js";
import type { Matches } from "./match-candidates.js";
import type { Stretch } from "./metric-calls.js";
import { childPairs, isEqualPair } from "./shared-ids.js";

/** A candidate that repeats an earlier one's text takes over every training score that the text has had. */
export function idsOfTwins(
  { candidates, proposals }: History,
  matches: Matches,
): Map<number, Set<string>> {
  const textOf = (index: number): number => candidates.get(index)!.original ?? index;
  const shownToText = new Map([...candidates.keys()].map((index) => [index, new Set<string>()]));
  const twins = new Map<number, Set<string>>();
  for (const ofStep of groupBy(proposals, ({ step }) => step).values()) {
    for (const proposal of ofStep) {
      for (const agent of [proposal.parents[0], matches.get(proposal)]) {
        if (agent === undefined) continue;
        for (const id of proposal.shown) shownToText.get(textOf(agent))!.add(id);
      }
    }
    for (const index of ofStep.flatMap((proposal) => matches.get(proposal) ?? [])) {
      const original = textOf(index);
      if (original === index) continue;
      const changed = changedIds(candidates.get(original)!, candidates.get(index)!);
      twins.set(index, new Set([...shownToText.get(original)!, ...changed]));
    }
  }
  return twins;
}

/** A cached score changes only when a training score is written over it, here by a rejected child. */
function changedIds(original: Candidate, twin: Candidate): string[] {
  return [...twin.validation]
    .filter(([id, score]) => !Object.is(original.validation.get(id) ?? score, score))
    .map(([id]) => id);
}

/**
 * The log lacks the text of a rejected child. But if a candidate was spared more calls than its own
 * minibatch explains, it may repeat any earlier one of its parent whose scores it has.
 */
export function idsOfRejectedTwins(
  { candidates, proposals }: History,
  matches: Matches,
  maker: Proposal,
  stretch: Stretch | undefined,
): string[] {
  if (!stretch) return [];
  const candidate = candidates.get(stretch.candidate)!;
  const explained =
    childPairs(maker, candidate).length + sumBy(stretch.proposals, callsOpenToSparing);
  if (-stretch.excess <= explained) return [];
  return proposals
    .filter(
      ({ step, parents, after }) => after && step <= maker.step && parents[0] === maker.parents[0],
    )
    .filter((earlier) => !matches.has(earlier) && childPairs(earlier, candidate).every(isEqualPair))
    .flatMap(({ shown }) => shown);
}

/** Some versions answer from the cache for a child that equals its parent. */
function callsOpenToSparing({ before = [], after = [] }: Proposal): number {
  return after.every((score, i) => score === before[i]) ? after.length : 0;
}
