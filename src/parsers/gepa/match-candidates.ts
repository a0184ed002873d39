import { groupBy, sumBy } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import { count, listOf } from "../../model/text.js";
import type { History, Proposal } from "./history.js";

/** The index of the candidate that each accepted proposal became. */
export type Matches = ReadonlyMap<Proposal, number>;

/**
 * Finds the proposal that each candidate came from. The trace's word is checked against the
 * parents, since GEPA 0.1.2 and 0.1.3 can put a new index on the wrong entry.
 */
export function matchCandidates(history: History, warn: Warn): Matches {
  const matching = new Matching(history.candidates);
  const stated = statedProposals(history.proposals);
  // The surest evidence goes first: the trace names the proposal, and it beat its parent.
  matching.settle((index) => stated(index).filter(improved));
  const moved = matching.settle(improvementsOfParent(history, matching.unmatched));
  matching.settle(stated);

  if (moved.length > 0) {
    warn(
      "candidate-moved",
      "The trace puts some candidates on entries that couldn't have made them, so each was given " +
        "to the only proposal of its parent that improved. Newer versions of GEPA record it.",
      `${history.label} (candidate ${listOf(moved.map(String))})`,
    );
  }
  const unmatched = [...matching.unmatched].map(String);
  if (unmatched.length > 0) {
    warn(
      "candidate-unmatched",
      "The trace doesn't show which proposals made some candidates. Each counts as a further " +
        "attempt with no target, and its proposal as rejected. Run GEPA with one proposal a step " +
        "to test them.",
      `${history.label} (${count(unmatched.length, "candidate")}: ${listOf(unmatched)})`,
    );
  }
  return matching.matches;
}

/** The proposals that may have made a candidate. */
type Suspects = (candidateIndex: number) => Proposal[];

class Matching {
  readonly matches = new Map<Proposal, number>();
  readonly unmatched = new Set<number>();

  constructor(private readonly candidates: History["candidates"]) {
    for (const [index, { parents }] of candidates) {
      if (parents.length > 0) this.unmatched.add(index);
    }
  }

  /** Matches each candidate of which just one suspect fits, and returns those candidates. */
  settle(suspectsOf: Suspects): number[] {
    const settled: number[] = [];
    for (const index of [...this.unmatched]) {
      const fitting = suspectsOf(index).filter((proposal) => this.fits(proposal, index));
      if (fitting.length !== 1) continue;
      this.matches.set(fitting[0]!, index);
      this.unmatched.delete(index);
      settled.push(index);
    }
    return settled;
  }

  private fits(proposal: Proposal, index: number): boolean {
    if (this.matches.has(proposal) || proposal.after === undefined) return false;
    // A merge's entry may not name its parents.
    if (proposal.parents.length === 0) return true;
    return parentsKey(proposal) === parentsKey(this.candidates.get(index)!);
  }
}

/** Suspects the proposals of the step that is said to have added the candidate. */
function statedProposals(proposals: readonly Proposal[]): Suspects {
  const statements = proposals.flatMap((proposal) =>
    proposal.added.map((index) => ({ index, proposal })),
  );
  const byIndex = groupBy(statements, ({ index }) => index);
  return (index) => byIndex.get(index)?.map(({ proposal }) => proposal) ?? [];
}

/** Suspects the proposals that beat the candidate's parent, unless a sibling could claim them too. */
function improvementsOfParent(
  { candidates, proposals }: History,
  unmatched: ReadonlySet<number>,
): Suspects {
  const keyOf = (index: number): string => parentsKey(candidates.get(index)!);
  const siblings = groupBy(unmatched, keyOf);
  const improvements = groupBy(
    proposals.filter((proposal) => proposal.parents.length === 1 && improved(proposal)),
    parentsKey,
  );
  return (index) => {
    const key = keyOf(index);
    return siblings.get(key)!.length === 1 ? (improvements.get(key) ?? []) : [];
  };
}

function parentsKey({ parents }: { parents: number[] }): string {
  return String(parents.toSorted((a, b) => a - b));
}

/** A merge has no minibatch here, so it counts as an improvement. */
function improved({ parents, before = [], after = [] }: Proposal): boolean {
  return parents.length !== 1 || sumBy(after, Number) > sumBy(before, Number);
}
