import { drawWeighted, normal, type Random } from "../../stats/random.js";

export const PARENT_RULES = ["score_child_prop", "score_prop", "random", "latest"] as const;
export type ParentRule = (typeof PARENT_RULES)[number];

/** An archive that grows by selection on noisy scores. Every score here is a fraction. */
export interface SelectionModel {
  /** The attempts of each step, which all choose their parents from the archive as it was before it. */
  steps: readonly number[];
  workingRate: number;
  parentRule: ParentRule;
  start: number;
  /** Observed scores are multiples of 1 over this. Graded scores have no such grid. */
  tasks?: number;
  /** The mean of a working child's true gain. */
  gain: number;
  /** The SD of a working child's true gain. */
  tau: number;
  /** The SD of one evaluation's noise. */
  sigma: number;
}

/** One run's best observed score after each step. */
export function simulateBest(model: SelectionModel, random: Random): number[] {
  const { steps, workingRate, parentRule, start, tasks, gain, tau, sigma } = model;
  // These lists have an item for each agent, in the order in which they joined the archive.
  const trueScores = [start];
  const appeals = [appealOf(start)];
  const childCounts = [0];
  const weights = [0];
  let best = start;
  return steps.map((attempts) => {
    const agents = trueScores.length;
    if (parentRule !== "latest") {
      for (let agent = 0; agent < agents; agent++) {
        weights[agent] = weightOf(parentRule, appeals[agent]!, childCounts[agent]!);
      }
    }
    for (let attempt = 0; attempt < attempts; attempt++) {
      if (random.uniform() >= workingRate) continue;
      const parent = parentRule === "latest" ? agents - 1 : drawWeighted(weights, random);
      const trueScore = clip(trueScores[parent]! + gain + tau * normal(random));
      const observed = onGrid(clip(trueScore + sigma * normal(random)), tasks);
      childCounts[parent]!++;
      trueScores.push(trueScore);
      appeals.push(appealOf(observed));
      childCounts.push(0);
      best = Math.max(best, observed);
    }
    return best;
  });
}

/** DGM's preference for a high score. */
function appealOf(score: number): number {
  return 1 / (1 + Math.exp(-10 * (score - 0.5)));
}

/** An agent's weight in the draw of a parent. */
function weightOf(rule: Exclude<ParentRule, "latest">, appeal: number, children: number): number {
  if (rule === "random") return 1;
  return rule === "score_prop" ? appeal : appeal / (1 + children);
}

function onGrid(score: number, tasks: number | undefined): number {
  return tasks === undefined ? score : Math.round(score * tasks) / tasks;
}

function clip(score: number): number {
  return Math.min(1, Math.max(0, score));
}
