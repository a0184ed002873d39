// A leaky cache takes a child's score on a training task for its score on the validation task of the
// same id. Only the pickle tells of a cache, and only of its last run, so the scores and calls are asked too.
import { sumBy } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import { count } from "../../model/text.js";
import type { History, Proposal } from "./history.js";
import type { Matches } from "./match-candidates.js";
import { stretchesOf } from "./metric-calls.js";
import { idsOfRejectedTwins, idsOfTwins } from "./repeated-texts.js";
import { childPairs, isEqualPair, parentPairs } from "./shared-ids.js";

/** Under a leaky cache a few children may still differ, where two proposals made the same text. */
const LEAST_SHARE_AGREEING = 0.9;

/** Agreement that chance would give less often than this is taken for a leak. */
const CHANCE_TOO_SMALL = 1e-4;

/** For each candidate, the validation ids whose scores are really training scores. */
export type LeakedIds = ReadonlyMap<number, ReadonlySet<string>>;

/** A candidate that has validation scores at some ids of its own minibatch. */
interface Suspect {
  index: number;
  proposal: Proposal;
  /** How many such scores it has. */
  overlap: number;
  /** Whether they all equal its minibatch scores. */
  agrees: boolean;
  /** How likely that is between unrelated tasks, going by its other validation scores. */
  chance: number;
  /** How many calls its validation was spared, where the log tells. */
  spared?: number;
}

/** For each candidate, how many calls its validation was spared, where the log tells. */
type SparedCalls = ReadonlyMap<number, number>;

export function findLeakedIds(history: History, matches: Matches, warn: Warn): LeakedIds {
  const { label, candidates } = history;
  const leaked = leakedIdsOf(history, matches);
  const leakedScores = sumBy(leaked, ([index, ids]) =>
    sumBy(ids, (id) => Number(candidates.get(index)!.validation.has(id))),
  );
  if (leakedScores > 0) {
    warn(
      "cache-leak",
      "This version of GEPA cached training and validation scores under the same ids, so a " +
        "candidate's validation scores at the ids of the minibatch that made it are really " +
        "training scores. They count as not evaluated; GEPA's own averages still hold them. " +
        "If the two sets are the same tasks, nothing leaked: give --same-tasks.",
      `${label} (${count(leakedScores, "such score")})`,
    );
  }
  return leaked;
}

function leakedIdsOf(history: History, matches: Matches): LeakedIds {
  const { candidates, faults } = history;
  const stepOf = new Map([...matches].map(([{ step }, index]) => [index, step]));
  const stretches = new Map(
    stretchesOf(history, stepOf).map((stretch) => [stretch.candidate, stretch]),
  );
  const spared = new Map([...stretches].map(([index, { excess }]) => [index, -excess]));
  const exposed = new Map([...matches].filter(([{ step }]) => step < faults.stepsOpenToLeak));

  const leaking = leakedAmong(suspectsIn(history, exposed, spared), history);
  const leaked = new Map<number, Set<string>>();
  for (const { index, proposal } of leaking) {
    const further = idsOfRejectedTwins(history, matches, proposal, stretches.get(index));
    leaked.set(index, new Set([...proposal.shown, ...further]));
  }
  if (leaking.length > 0 || faults.leakyCache) {
    for (const [index, ids] of idsOfTwins(history, exposed)) {
      const inherited = leaked.get(candidates.get(index)!.original!) ?? [];
      if (spared.get(index) !== 0) leaked.set(index, new Set([...ids, ...inherited]));
    }
  }
  return leaked;
}

function suspectsIn({ candidates }: History, matches: Matches, spared: SparedCalls): Suspect[] {
  const suspects = [...matches]
    .filter(([, index]) => candidates.get(index)!.original === undefined)
    .map(([proposal, index]) => {
      const candidate = candidates.get(index)!;
      const pairs = childPairs(proposal, candidate);
      const scores = [...candidate.validation.values()];
      const shares = pairs.map(({ training }) =>
        shareOf(scores, (score) => Object.is(score, training)),
      );
      return {
        index,
        proposal,
        overlap: pairs.length,
        agrees: pairs.every(isEqualPair),
        chance: shares.reduce((product, share) => product * share, 1),
        spared: spared.get(index),
      };
    });
  return suspects.filter(({ overlap }) => overlap > 0).sort((a, b) => a.index - b.index);
}

/** No candidate is judged by its own scores alone, since dropping just those that agree would bias the rest. */
function leakedAmong(suspects: Suspect[], history: History): Suspect[] {
  const { leakyCache } = history.faults;
  // If the parents agree as well, the two sets are the same tasks, and that is another warning.
  const setsDiffer = parentPairs(history).some(
    (pair) => pair.validation !== undefined && !isEqualPair(pair),
  );
  if (!leakyCache && !setsDiffer) return [];

  const allAgree = suspects.every(({ agrees }) => agrees);
  if (leakyCache && allAgree) return suspects;
  const byCalls = leakedByCalls(suspects, leakyCache);
  if (byCalls) return byCalls;
  if (shareOf(suspects, ({ agrees }) => agrees) < LEAST_SHARE_AGREEING) return [];
  const chance = suspects.reduce((product, suspect) => product * suspect.chance, 1);
  const isEvident = allAgree && chance < CHANCE_TOO_SMALL;
  return leakyCache || isEvident ? suspects : [];
}

/**
 * Undefined unless the calls tell a clear story: each validation was run in full, or was spared the
 * ids shown and has the minibatch's scores there. One whose calls aren't known goes with the one before.
 */
function leakedByCalls(suspects: readonly Suspect[], leakyCache: boolean): Suspect[] | undefined {
  const known = suspects.filter(({ spared }) => spared !== undefined);
  const isClear = known.every(
    ({ spared, overlap, agrees }) => spared === 0 || (spared! >= overlap && agrees),
  );
  if (known.length === 0 || !isClear) return undefined;
  // Calls may be spared in other ways, so a cache that the log doesn't name must fit some candidate exactly.
  if (!leakyCache && !known.some(({ spared, overlap }) => spared === overlap)) {
    return known.every(({ spared }) => spared === 0) ? [] : undefined;
  }
  const leaked: Suspect[] = [];
  let leaking = known[0]!.spared !== 0;
  for (const suspect of suspects) {
    if (suspect.spared !== undefined) leaking = suspect.spared !== 0;
    if (leaking) leaked.push(suspect);
  }
  return leaked;
}

function shareOf<Item>(items: readonly Item[], holds: (item: Item) => boolean): number {
  return items.filter(holds).length / items.length;
}
