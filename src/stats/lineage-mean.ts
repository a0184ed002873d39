// The mean of children's changes from their parents, where each agent has one noisy score.
import { mean, sampleSkewness, sampleVariance } from "./libraries.js";

export interface ScoredAgent {
  /** Agents of one name share one error. */
  name: string;
  /** The evaluations that its score is the mean of. */
  scores: number;
}

export interface Step {
  parent: ScoredAgent;
  child: ScoredAgent;
  change: number;
}

export interface LineageMean {
  mean: number;
  /** That of the mean, over new edits and new evaluations. */
  variance: number;
  df: number;
  /** That of the mean. */
  skewness: number;
}

/**
 * The changes' own spread holds the edits' effects and the children's noise. It misses the noise
 * that siblings share through their parent, which is added. Where `noise` is unknown, all of the
 * spread is taken for noise, which is the most that it can be. It needs two steps.
 */
export function lineageMean(
  steps: readonly Step[],
  noise?: { sd: number; df?: number },
): LineageMean {
  const changes = steps.map(({ change }) => change);
  const size = steps.length;
  const spread = sampleVariance(changes);
  const { inMean, inSpread } = noiseShares(steps);
  const noiseVariance = noise ? noise.sd ** 2 : spread / inSpread;
  const shared = noiseVariance * Math.max(0, inMean - inSpread / size);
  const unshared = Math.max(spread, noiseVariance * inSpread) / size;
  const variance = unshared + shared;
  const noiseDf = noise?.df ?? Infinity;
  // Satterthwaite's degrees of freedom, where the two parts are estimated apart.
  const together = variance ** 2 / (unshared ** 2 / (size - 1) + shared ** 2 / noiseDf);
  const skewness = size > 2 && spread > 0 ? sampleSkewness(changes) / Math.sqrt(size) : 0;
  return {
    mean: mean(changes),
    variance,
    df: variance > 0 ? Math.min(size - 1, together) : size - 1,
    skewness: variance > 0 ? skewness * (spread / size / variance) ** 1.5 : 0,
  };
}

/** What one unit of noise variance adds to the mean's variance, and to the changes' sample variance. */
function noiseShares(steps: readonly Step[]): { inMean: number; inSpread: number } {
  const size = steps.length;
  const weights = new Map<string, number>();
  let inChanges = 0;
  const add = ({ name, scores }: ScoredAgent, sign: number): void => {
    weights.set(name, (weights.get(name) ?? 0) + sign / (size * Math.sqrt(scores)));
    inChanges += 1 / scores;
  };
  for (const { parent, child } of steps) {
    add(child, 1);
    add(parent, -1);
  }
  const inMean = [...weights.values()].reduce((total, weight) => total + weight ** 2, 0);
  return { inMean, inSpread: (inChanges - size * inMean) / (size - 1) };
}
