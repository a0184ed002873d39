import { groupBy } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import { count, listOf } from "../../model/text.js";
import { isMerge, type History, type Proposal } from "./history.js";
import {
  batchesOf,
  marginOf,
  pairingsByRule,
  type Batch,
  type Pairing,
} from "./selection-rules.js";
import { childPairs, CONVINCING_AGREEMENT, isEqualPair } from "./shared-ids.js";

/** The index of the candidate that each accepted proposal became. */
export type Matches = ReadonlyMap<Proposal, number>;

/** Finds the proposal that each candidate came from, the surest evidence first. */
export function matchCandidates(history: History, warn: Warn): Matches {
  const matching = new Matching(history);
  const batches = batchesOf(history);
  for (const merge of history.proposals.filter(isMerge)) {
    matching.settle({ proposals: [merge], added: merge.added }, () => true);
  }
  const assumed = matching.follow(likeliestPairings(history, batches));

  const scoresTell = scoresAgree([...matching.matches], history);
  for (const batch of batches) {
    if (scoresTell)
      matching.settle(batch, (pairing) => improved(pairing) && agrees(pairing, history));
    matching.settle(batch, (pairing) => improved(pairing) && isStated(pairing));
    matching.settle(batch, improved);
    matching.settle(batch, isStated);
  }
  warnOfDoubts(history.label, matching, assumed, warn);
  return matching.matches;
}

/** Where several rules explain a run and its scores favour none, the first is GEPA's default. */
function likeliestPairings(history: History, batches: readonly Batch[]): Pairing[][] {
  const byRule = pairingsByRule(history, batches);
  const confirmed = byRule.filter((pairings) => scoresAgree(pairings, history));
  return confirmed.length > 0 ? confirmed : byRule;
}

/** Children repeat their minibatch scores in validation if the tasks are the same, or a cache leaks. */
function scoresAgree(pairings: readonly Pairing[], { candidates }: History): boolean {
  const pairs = pairings.flatMap(([proposal, index]) =>
    childPairs(proposal, candidates.get(index)!),
  );
  return pairs.length >= CONVINCING_AGREEMENT && pairs.every(isEqualPair);
}

function agrees([proposal, index]: Pairing, { candidates }: History): boolean {
  return childPairs(proposal, candidates.get(index)!).every(isEqualPair);
}

function improved([proposal]: Pairing): boolean {
  return marginOf(proposal) > 0;
}

function isStated([proposal, index]: Pairing): boolean {
  return proposal.added.includes(index);
}

class Matching {
  readonly matches = new Map<Proposal, number>();
  readonly unmatched = new Set<number>();

  constructor(private readonly history: History) {
    for (const [index, { parents }] of history.candidates) {
      if (parents.length > 0) this.unmatched.add(index);
    }
  }

  /** Follows the first rule, and returns the candidates that another would match otherwise. */
  follow([first = [], ...others]: Pairing[][]): number[] {
    for (const pairing of first.filter((pairing) => this.fits(pairing))) this.add(pairing);
    const disputed = others
      .flat()
      .filter(([proposal, index]) => this.matches.get(proposal) !== index);
    return [...new Set(disputed.map(([, index]) => index))].filter(
      (index) => !this.unmatched.has(index),
    );
  }

  /** Matches each candidate that just one proposal can have made, unless a sibling needs that one too. */
  settle({ proposals, added }: Batch, isPossible: (pairing: Pairing) => boolean): void {
    const options = added
      .filter((index) => this.unmatched.has(index))
      .map((index) =>
        proposals
          .map((proposal): Pairing => [proposal, index])
          .filter((pairing) => this.fits(pairing) && isPossible(pairing)),
      );
    const forced = options.filter(({ length }) => length === 1).flat();
    for (const claims of groupBy(forced, ([proposal]) => proposal).values()) {
      if (claims.length === 1) this.add(claims[0]!);
    }
  }

  private add([proposal, index]: Pairing): void {
    this.matches.set(proposal, index);
    this.unmatched.delete(index);
  }

  private fits([proposal, index]: Pairing): boolean {
    if (!this.unmatched.has(index)) return false;
    if (this.matches.has(proposal) || proposal.after === undefined) return false;
    // A merge's entry may not name its parents.
    if (proposal.parents.length === 0) return true;
    return parentsKey(proposal) === parentsKey(this.history.candidates.get(index)!);
  }
}

function parentsKey({ parents }: { parents: number[] }): string {
  return String(parents.toSorted((a, b) => a - b));
}

function warnOfDoubts(label: string, matching: Matching, assumed: number[], warn: Warn): void {
  const detailOf = (indexes: number[]): string =>
    `${label} (${count(indexes.length, "candidate")}: ${listOf(indexes.map(String))})`;
  const moved = [...matching.matches].filter((pairing) => !isStated(pairing));
  if (moved.length > 0) {
    warn(
      "candidate-moved",
      "The trace puts some candidates on entries that couldn't have made them, or on none, so each " +
        "was given to the proposal of its parent that passed in its turn. Newer versions of GEPA record it.",
      `${label} (candidate ${listOf(moved.map(([, index]) => String(index)))})`,
    );
  }
  if (assumed.length > 0) {
    warn(
      "candidate-order-assumed",
      "Some steps accepted several children of one parent, and the log doesn't show in which order. " +
        "They were matched to the proposals as listed, which is GEPA's default. If the run used " +
        "TopKImprovements, they may have each other's targets.",
      detailOf(assumed),
    );
  }
  if (matching.unmatched.size > 0) {
    warn(
      "candidate-unmatched",
      "The trace doesn't show which proposals made some candidates. Each counts as a further " +
        "attempt with no target, and its proposal as rejected. Run GEPA with one proposal a step " +
        "to test them.",
      detailOf([...matching.unmatched]),
    );
  }
}
