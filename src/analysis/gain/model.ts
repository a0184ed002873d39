// Fits the model of luck and edits to a family, and sums up its posterior.
import { TAIL, type Interval } from "../../stats/conventions.js";
import { excessVariances, samplePosterior, type ScoredTree } from "../../stats/gain-posterior.js";
import { fitLuck, varianceAt, type Luck } from "../../stats/inherited-luck.js";
import { normalCdf, quantiles, sampleVariance } from "../../stats/libraries.js";
import type { Random } from "../../stats/random.js";
import type { Member } from "./family.js";
import { pairVariancesOf, scoredTreeOf } from "./scored-tree.js";

export const DRAWS = 1000;
/** Fewer do where neither the interval nor p comes from the draws. */
const DRAWS_FOR_MEANS = 400;

/** Differences this small beside the scores are rounding error. */
const ROUNDING = 1e-9;

/** What the posterior says of one agent. Gains are over the seed. */
export interface Belief {
  estimate: number;
  /** That it is truly the best of the viable agents. */
  chance: number;
  /** That the best is no better than it. */
  chanceAsGood: number;
  /** That it is better than the seed. */
  chanceOfGain: number;
}

export interface Fit {
  /** By member. */
  beliefs: Belief[];
  /** Whether an edit on the way to the best changed far more than most do. */
  hasLargeEdit: boolean;
  /** The rest are of the best's gain. */
  interval: Interval;
  /** Twice the smaller of the chances of a gain and of a loss. It stands in for a two-sided p. */
  p: number;
}

/** `best` is an index into the family. Undefined if no difference varies by task, which leaves luck unknown. */
export function fitModel(
  family: readonly Member[],
  tasks: readonly number[],
  best: number,
  random: Random,
): Fit | undefined {
  const tree = scoredTreeOf(family, tasks);
  const luck = fitLuck(pairVariancesOf(family, tasks), family.length - 1);
  const size = tree.scores.reduce((most, score) => Math.max(most, Math.abs(score)), 0);
  if (Math.sqrt(varianceAt(luck, 1)) <= ROUNDING * size) return undefined;
  return posteriorOf(family, { tree, luck, draws: DRAWS }, best, random);
}

/** With one score an agent, all luck is fresh noise. `evaluations` is by member. */
export function fitToNoise(
  family: readonly Member[],
  task: number,
  { sd, evaluations }: { sd: number; evaluations: readonly number[] },
  best: number,
  random: Random,
): Fit {
  const tree = { ...scoredTreeOf(family, [task]), evaluations };
  const luck = { fresh: 2 * sd ** 2, inherited: 0, persistence: 0 };
  return posteriorOf(family, { tree, luck, draws: DRAWS_FOR_MEANS }, best, random);
}

function posteriorOf(
  family: readonly Member[],
  { tree, luck, draws }: { tree: ScoredTree; luck: Luck; draws: number },
  best: number,
  random: Random,
): Fit {
  const beliefs = family.map(() => ({
    estimate: 0,
    chance: 0,
    chanceAsGood: 0,
    chanceOfGain: 0,
  }));
  const gains: number[] = [];
  samplePosterior(tree, luck, draws, random, (levels) => {
    let leader = 0;
    for (let agent = 0; agent < levels.length; agent++) {
      const belief = beliefs[agent]!;
      belief.estimate += levels[agent]! - levels[0]!;
      belief.chanceAsGood += Number(levels[agent]! >= levels[best]!);
      belief.chanceOfGain += Number(levels[agent]! > levels[0]!);
      if (family[agent]!.viable && levels[agent]! > levels[leader]!) leader = agent;
    }
    beliefs[leader]!.chance++;
    gains.push(levels[best]! - levels[0]!);
  });
  for (const belief of beliefs) {
    belief.estimate /= draws;
    belief.chance /= draws;
    belief.chanceAsGood /= draws;
    belief.chanceOfGain /= draws;
  }
  const excesses = excessVariances(tree, luck);
  return {
    beliefs,
    hasLargeEdit: pathTo(family, best).some((agent) => excesses[agent]! > 0),
    interval: quantiles(Float64Array.from(gains), [TAIL, 1 - TAIL]),
    p: twoSidedTail(gains, beliefs[best]!.estimate),
  };
}

function pathTo(family: readonly Member[], last: number): number[] {
  const path: number[] = [];
  for (let agent = last; agent > 0; agent = family[agent]!.parent) path.push(agent);
  return path;
}

/** Where no draw lies across zero, a normal tail says how far off it is, which Holm's adjustment needs. */
function twoSidedTail(gains: number[], estimate: number): number {
  if (estimate === 0) return 1;
  const losses = gains.filter((gain) => gain <= 0).length;
  const across = Math.min(losses, gains.length - losses);
  const counted = Math.min(1, (2 * (across + 1)) / (gains.length + 1));
  if (across > 0) return counted;
  const normalTail = 2 * normalCdf(-Math.abs(estimate) / Math.sqrt(sampleVariance(gains)));
  return Math.max(Number.EPSILON, Math.min(counted, normalTail));
}
