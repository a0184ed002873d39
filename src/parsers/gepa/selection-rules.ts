// The trace lists the candidates that a batch of proposals added, but not which came of which. GEPA
// picks them by one rule throughout a run, so the rule that explains the batches tells.
import { sumBy } from "../../model/collections.js";
import { isMerge, type History, type Proposal } from "./history.js";

/** A rule may miss some batches, since GEPA drops a child whose text equals its sibling's. */
const LEAST_SHARE_EXPLAINED = 0.75;

/** Proposals that were judged together, and the candidates that came of them, in order. */
export interface Batch {
  proposals: Proposal[];
  added: number[];
}

/** A proposal and the index of the candidate that it became. */
export type Pairing = [proposal: Proposal, candidate: number];

/** The proposals of a batch that become candidates, in the order in which they do. */
type Rule = (proposals: readonly Proposal[]) => Proposal[];

/** By how much the child's minibatch total exceeds its parent's. */
export function marginOf({ before = [], after = [] }: Proposal): number {
  return sumBy(after, Number) - sumBy(before, Number);
}

/**
 * A step with several proposals is a batch. GEPA 0.1.2 and 0.1.3 give each an entry instead, and
 * note only the batch's last candidate, on its last entry, so there a batch ends at each such note.
 */
export function batchesOf({ proposals, faults }: History): Batch[] {
  const batches: Batch[] = [];
  let waiting: Proposal[] = [];
  let newest = 0;
  for (const [i, proposal] of proposals.entries()) {
    const { step, position, added } = proposal;
    if (!isMerge(proposal)) waiting.push(proposal);
    if (proposals[i + 1]?.step === step) continue;
    const mayRunOn = faults.misplacesIndexes && position === undefined && !isMerge(proposal);
    if (mayRunOn && added.length === 0) continue;
    const last = added.at(-1) ?? newest;
    const unnoted =
      mayRunOn && added.length === 1 ? Math.min(last - newest, waiting.length) - 1 : 0;
    const earlier = Array.from({ length: unnoted }, (_, back) => last - unnoted + back);
    if (!isMerge(proposal)) batches.push({ proposals: waiting, added: [...earlier, ...added] });
    waiting = [];
    newest = last;
  }
  return batches;
}

/** The pairings under each of GEPA's rules that explains the batches best, its default first. */
export function pairingsByRule(history: History, batches: readonly Batch[]): Pairing[][] {
  const explanations = rulesFor(batches).map((rule) =>
    batches
      .map((batch) => explain(batch, rule, history))
      .filter((pairings) => pairings !== undefined),
  );
  const most = Math.max(...explanations.map(({ length }) => length));
  if (most < LEAST_SHARE_EXPLAINED * batches.length) return [];
  return explanations.filter(({ length }) => length === most).map((pairings) => pairings.flat());
}

/** Undefined if the rule would have added other children than the batch did. */
function explain(
  { proposals, added }: Batch,
  rule: Rule,
  { candidates }: History,
): Pairing[] | undefined {
  const chosen = rule(proposals.filter(({ after }) => after !== undefined));
  if (chosen.length !== added.length) return undefined;
  const pairings = chosen.map((proposal, i): Pairing => [proposal, added[i]!]);
  const fits = pairings.every(
    ([{ parents }, index]) => String(parents) === String(candidates.get(index)?.parents),
  );
  return fits ? pairings : undefined;
}

/** GEPA takes all that pass, as listed, or the few with the widest margins. A tie passes or doesn't. */
function rulesFor(batches: readonly Batch[]): Rule[] {
  const allPassing: Rule[] = [
    (proposals) => proposals.filter((proposal) => marginOf(proposal) > 0),
    (proposals) => proposals.filter((proposal) => marginOf(proposal) >= 0),
  ];
  const several = batches.filter(({ proposals }) => proposals[0]!.position !== undefined);
  const mostAdded = several.reduce((most, { added }) => Math.max(most, added.length), 0);
  // A limit that is no lower than the number of proposals would limit nothing.
  if (!several.some(({ proposals }) => proposals.length > mostAdded)) return allPassing;
  const widest = allPassing.map(
    (passing): Rule =>
      (proposals) =>
        passing(proposals)
          .sort((a, b) => marginOf(b) - marginOf(a))
          .slice(0, mostAdded),
  );
  return [...allPassing, ...widest];
}
