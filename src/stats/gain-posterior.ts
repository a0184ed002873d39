// The posterior of each agent's true gain over the root. It doesn't depend on how agents were chosen.
import { varianceAt, type Luck } from "./inherited-luck.js";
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
}

// An edit's effect is a drift that all share, plus an effect of its own. Both are Cauchy, since a few
// edits matter and most don't. Their priors are set by shares of one edit's error variance.
const DRIFT_SHARE = 1 / 40;
/** The effects' scale is half-Cauchy, which lets it fall to nothing where no edit does anything. */
const SCALE_SHARE = 1 / 4;
/** A loss of this many standard errors is a broken agent, and says nothing of how large gains are. */
export const BREAKING_LOSS = 3;
/** An edit that changed tasks this many times more than most do has brought luck of its own. */
const USUAL_CHANGE_LIMIT = 2;
/** Scores that are exactly repeatable would make the filter divide by zero. */
const LEAST_FRESH_SHARE = 1e-3;
const WARM_UP = 100;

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
  const filter = new TreeFilter(gaussianTreeOf(tree, luck, errorVariance));
  const priorScale = SCALE_SHARE * errorVariance;
  const driftScale = DRIFT_SHARE * errorVariance;
  const stride = 1.3 + 3 / Math.sqrt(parents.length);
  const mixing = new Float64Array(parents.length).fill(1);
  let driftMixing = 1;
  const breakages = breakageVariances(tree, luck);
  // This readies the filter, and returns the log-density of the squared scale's logarithm.
  function weighAt(scale: number): number {
    const effectVarianceOf = (agent: number): number =>
      breakages[agent] || scale * mixing[agent]! * steps[agent]!;
    const logPrior = Math.log(scale) / 2 - Math.log1p(scale / priorScale);
    return logPrior + filter.weigh(effectVarianceOf, driftScale * driftMixing);
  }

  let scale = priorScale;
  for (let draw = -WARM_UP; draw < draws; draw++) {
    const proposed = scale * Math.exp(stride * normal(random));
    const isAccepted = Math.log1p(-random.uniform()) < weighAt(proposed) - weighAt(scale);
    if (isAccepted) {
      scale = proposed;
      weighAt(scale);
    }
    filter.draw(random);
    const { levels, drift } = filter;
    for (let agent = 1; agent < parents.length; agent++) {
      const effect = levels[agent]! - levels[parents[agent]!]! - steps[agent]! * drift;
      mixing[agent] = drawMixing(effect ** 2 / (scale * steps[agent]!), random);
    }
    driftMixing = drawMixing(drift ** 2 / driftScale, random);
    if (draw >= 0) visit(levels);
  }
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

function gaussianTreeOf(tree: ScoredTree, luck: Luck, errorVariance: number): GaussianTree {
  const { parents, steps, scores, changeVariances, tasks } = tree;
  const luckVariance = luck.inherited / (2 * tasks);
  const freshVariance = Math.max(luck.fresh / (2 * tasks), LEAST_FRESH_SHARE * errorVariance);
  const carried = steps.map((edits, agent) => (agent === 0 ? 0 : luck.persistence ** edits));
  const excessOf = (agent: number): number =>
    Math.max(0, changeVariances[agent]! - USUAL_CHANGE_LIMIT * varianceAt(luck, steps[agent]!)) /
    tasks;
  return {
    parents,
    steps,
    scores,
    freshVariances: scores.map(() => freshVariance),
    carried,
    renewed: carried.map((share, agent) => luckVariance * (1 - share ** 2) + excessOf(agent)),
  };
}
