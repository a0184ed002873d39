// The posterior of each agent's true gain over the root. It doesn't depend on how agents were chosen.
import { varianceAt, type Luck } from "./inherited-luck.js";
import { mean, sum } from "./libraries.js";
import { normal, type Random } from "./random.js";
import { TreeFilter, type GaussianTree } from "./tree-filter.js";

/** Agent 0 is the root, and parents come before their children. */
export interface ScoredTree {
  parents: Int32Array;
  /** The edits between an agent and its parent in this tree. */
  steps: Float64Array;
  /** Means over the same tasks. */
  scores: Float64Array;
  /** For each agent, the variance over tasks of its difference from its parent. */
  changeVariances: Float64Array;
  tasks: number;
  /** How many evaluations each score is the mean of, where that isn't one. */
  evaluations?: readonly number[];
}

// An edit's effect is a drift that all share, plus an effect of its own. Both are Cauchy, since a few
// edits matter and most don't. Their priors are set by shares of one edit's error variance.
const DRIFT_SHARE = 1 / 40;
/** The effects' scale is half-Cauchy, which lets it fall to nothing where no edit does anything. */
const SCALE_SHARE = 1 / 4;
/** A loss of this many standard errors is a broken agent, and says nothing of how large gains are. */
export const BREAKING_LOSS = 3;
/** An edit that changed tasks this many times more than most do is large, and has brought luck of its own. */
const USUAL_CHANGE_LIMIT = 2;
/** Scores that are exactly repeatable would make the filter divide by zero. */
const LEAST_FRESH_SHARE = 1e-3;
const WARM_UP = 100;
/** The SD of a proposed step in the logarithm of a squared scale. */
const STRIDE = 2;

/**
 * A Gibbs sampler over the Cauchy's scale mixture. The levels are integrated out when the scale is
 * updated, since it would otherwise barely move in a large tree.
 * `visit` is given each draw of all agents' levels, in an array that is used again.
 */
export function samplePosterior(
  tree: ScoredTree,
  luck: Luck,
  draws: number,
  random: Random,
  visit: (levels: Float64Array) => void,
): void {
  const { parents, steps } = tree;
  const errorVariance = varianceAt(luck, 1) / tree.tasks;
  const excesses = excessVariances(tree, luck);
  const filter = new TreeFilter(gaussianTreeOf(tree, luck, excesses));
  const breakages = breakageVariances(tree, luck);
  const { kinds, priorScales } = kindsOfEdit(tree, errorVariance, excesses, breakages);
  const driftScale = DRIFT_SHARE * errorVariance;
  const mixing = new Float64Array(parents.length).fill(1);
  let driftMixing = 1;
  // This readies the filter, and returns the log-density of the squared scales' logarithms.
  function weighAt(scales: readonly number[]): number {
    const effectVarianceOf = (agent: number): number =>
      breakages[agent] || scales[kinds[agent]!]! * mixing[agent]! * steps[agent]!;
    const logPriors = scales.map(
      (scale, kind) => Math.log(scale) / 2 - Math.log1p(scale / priorScales[kind]!),
    );
    return sum(logPriors) + filter.weigh(effectVarianceOf, driftScale * driftMixing);
  }

  let scales = priorScales;
  for (let draw = 0; draw < WARM_UP + draws; draw++) {
    const kind = draw % scales.length;
    const proposed = scales.with(kind, scales[kind]! * Math.exp(STRIDE * normal(random)));
    const isAccepted = Math.log1p(-random.uniform()) < weighAt(proposed) - weighAt(scales);
    if (isAccepted) {
      scales = proposed;
      weighAt(scales);
    }
    filter.draw(random);
    const { levels, drift } = filter;
    for (let agent = 1; agent < parents.length; agent++) {
      const effect = levels[agent]! - levels[parents[agent]!]! - steps[agent]! * drift;
      mixing[agent] = drawMixing(effect ** 2 / (scales[kinds[agent]!]! * steps[agent]!), random);
    }
    driftMixing = drawMixing(drift ** 2 / driftScale, random);
    if (draw >= WARM_UP) visit(levels);
  }
}

/** For a large edit, the error variance that it has beyond a usual one's. It is 0 for the others. */
export function excessVariances(
  { changeVariances, steps, tasks }: ScoredTree,
  luck: Luck,
): Float64Array {
  return changeVariances.map((variance, agent) => {
    const usual = varianceAt(luck, steps[agent]!);
    return variance > USUAL_CHANGE_LIMIT * usual ? (variance - usual) / tasks : 0;
  });
}

/**
 * Usual edits are of kind 0, and large ones of kind 1. Each kind has its own scale, since many small
 * edits that did nothing say little of one that changed much.
 */
function kindsOfEdit(
  { changeVariances, tasks }: ScoredTree,
  errorVariance: number,
  excesses: Float64Array,
  breakages: Float64Array,
): { kinds: Uint8Array; priorScales: number[] } {
  const kinds = Uint8Array.from(excesses, (excess, agent) =>
    Number(excess > 0 && !breakages[agent]),
  );
  const large = [...changeVariances].filter((_, agent) => kinds[agent] === 1);
  const variances = large.length > 0 ? [errorVariance, mean(large) / tasks] : [errorVariance];
  return { kinds, priorScales: variances.map((variance) => SCALE_SHARE * variance) };
}

/** A Cauchy number is a normal one whose variance is 1/χ²₁. This draws that variance, given the number's square. */
function drawMixing(square: number, random: Random): number {
  return (1 + square) / (-2 * Math.log1p(-random.uniform()));
}

/** For an edit that broke its agent, a variance as wide as its loss. It is 0 for the others. */
function breakageVariances(
  { parents, steps, scores, tasks }: ScoredTree,
  luck: Luck,
): Float64Array {
  return scores.map((score, agent) => {
    if (agent === 0) return 0;
    const loss = scores[parents[agent]!]! - score;
    const standardError = Math.sqrt(varianceAt(luck, steps[agent]!) / tasks);
    return loss > BREAKING_LOSS * standardError ? loss ** 2 : 0;
  });
}

function gaussianTreeOf(tree: ScoredTree, luck: Luck, excesses: Float64Array): GaussianTree {
  const { parents, steps, scores, tasks } = tree;
  const errorVariance = varianceAt(luck, 1) / tasks;
  const luckVariance = luck.inherited / (2 * tasks);
  const freshVariance = Math.max(luck.fresh / (2 * tasks), LEAST_FRESH_SHARE * errorVariance);
  const carried = steps.map((edits, agent) => (agent === 0 ? 0 : luck.persistence ** edits));
  return {
    parents,
    steps,
    scores,
    freshVariances: scores.map((_, agent) => freshVariance / (tree.evaluations?.[agent] ?? 1)),
    carried,
    renewed: carried.map((share, agent) => luckVariance * (1 - share ** 2) + excesses[agent]!),
  };
}
