// How the failures were drawn. The log records neither the batch size, nor weights on the types of
// failure, nor the number of mutators, so each is judged by what was drawn, and never by how it fared.
import { groupBy, sumBy } from "../../model/collections.js";
import type { BornOrganism } from "./organisms.js";

/** A child that was made from some of its own parent's failures. */
export interface Mutation {
  child: BornOrganism;
  /** The type of each of the parent's trainable failures, by task. */
  pool: ReadonlyMap<string, string>;
}

/** Counts that lie this many standard deviations from their mean are not taken for chance. */
const TYPE_DEVIATIONS = 3;
const TWIN_DEVIATIONS = 2;

/** A batch is of one type, and weights favour some types. Either way, the draw is even only within a type. */
export function wasDrawnWithinType(mutations: readonly Mutation[]): boolean {
  if (mutations.some(({ child }) => child.shown.length > 1)) return true;
  const types = new Set(mutations.flatMap(({ pool }) => [...pool.values()]));
  return [...types].some((type) => {
    const shares = mutations.map(
      ({ pool }) => sumBy(pool.values(), (each) => Number(each === type)) / pool.size,
    );
    const drawn = mutations.filter(({ child, pool }) => pool.get(child.shown[0]!) === type).length;
    const excess = drawn - sumBy(shares, (share) => share);
    const variance = sumBy(shares, (share) => share * (1 - share));
    return Math.abs(excess) > TYPE_DEVIATIONS * Math.sqrt(variance);
  });
}

/**
 * The children that were given a sibling's draw, where one draw served several. Counting them as
 * draws of their own would count one easy target several times.
 */
export function laterTwins(mutations: readonly Mutation[]): Set<string> {
  // A mutator that takes no batch is given the batch's first case.
  const draws = [
    ...groupBy(mutations, ({ child }) => JSON.stringify([broodOf(child), child.shown[0]])).values(),
  ];
  if (!areShared(draws, mutations)) return new Set();
  const later = draws.flatMap((twins) => twins.toSorted(byPrecedence).slice(1));
  return new Set(later.map(({ child }) => child.id));
}

function broodOf({ step, parent }: BornOrganism): string {
  return `${step} ${parent}`;
}

/** A parent may be chosen twice in an iteration, and then two draws may agree by chance. */
function areShared(draws: readonly Mutation[][], mutations: readonly Mutation[]): boolean {
  const twins = sumBy(draws, ({ length }) => (length > 1 ? length : 0));
  if (2 * twins > mutations.length) return true;
  const broods = groupBy(mutations, ({ child }) => broodOf(child)).values();
  const expected = sumBy(broods, (brood) => pairsIn(brood) / brood[0]!.pool.size);
  return sumBy(draws, pairsIn) > expected + TWIN_DEVIATIONS * Math.sqrt(expected) + 1;
}

function pairsIn({ length }: readonly Mutation[]): number {
  return (length * (length - 1)) / 2;
}

/** Ids are random, so the choice among viable twins owes nothing to what they repaired. */
function byPrecedence({ child: a }: Mutation, { child: b }: Mutation): number {
  return Number(!a.evaluation) - Number(!b.evaluation) || (a.id < b.id ? -1 : 1);
}
