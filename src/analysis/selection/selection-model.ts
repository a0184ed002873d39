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
  /** Observed scores are multiples of 1 over this. */
  tasks: number;
  /** The mean and the SD of a working child's true gain, and the SD of one evaluation's noise. */
  gain: number;
  tau: number;
  sigma: number;
}

/** DGM's preference for a high score. */
function appealOf(score: number): number {
  return 1 / (1 + Math.exp(-10 * (score - 0.5)));
}

const clip = (score: number): number => Math.min(1, Math.max(0, score));

/** One run's best observed score after each step. */
export function simulateBest(model: SelectionModel, random: Random): number[] {
  const { steps, workingRate, parentRule, start, tasks, gain, tau, sigma } = model;
  const truths = [start];
  const appeals = [appealOf(start)];
  const children = [0];
  const weights = [0];
  let best = start;
  return steps.map((attempts) => {
    const size = truths.length;
    for (let i = 0; i < size && parentRule !== "latest"; i++) {
      weights[i] =
        parentRule === "random"
          ? 1
          : appeals[i]! / (parentRule === "score_prop" ? 1 : 1 + children[i]!);
    }
    for (let attempt = 0; attempt < attempts; attempt++) {
      if (random.uniform() >= workingRate) continue;
      const parent = parentRule === "latest" ? size - 1 : drawWeighted(weights, random);
      const truth = clip(truths[parent]! + gain + tau * normal(random));
      const observed = Math.round(clip(truth + sigma * normal(random)) * tasks) / tasks;
      children[parent]!++;
      truths.push(truth);
      appeals.push(appealOf(observed));
      children.push(0);
      best = Math.max(best, observed);
    }
    return best;
  });
}
