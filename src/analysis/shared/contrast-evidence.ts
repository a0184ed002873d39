// What a contrast's verdict rests on, beyond its p.
import type { StatisticalOptions } from "../../model/options.js";
import type { Cluster } from "../../stats/bootstrap.js";
import {
  clusteredStandardError,
  clusterResiduals,
  effectiveClusters,
  meanOverUnits,
} from "../../stats/clustered-mean.js";
import { betaQuantile, sampleSkewness, sum, tCdf } from "../../stats/libraries.js";
import { randomStream } from "../../stats/random.js";
import { signFlipTest, type Alternative } from "../../stats/sign-flip.js";
import { FEWEST_FOR_INTERVAL, subsetLimits, subsetMeans } from "../../stats/subset-means.js";
import { countDiffering, type Design } from "./contrast-design.js";
import type { ContrastRequest } from "./comparison-keys.js";
import {
  allowedLimits,
  allowedP,
  isWithinMargin,
  leanOf,
  NO_LEAN,
  type AllowedP,
  type Lean,
  type Limits,
  type Side,
} from "./skew-allowance.js";

export interface Evidence {
  design: Design;
  /** The p of the independent clusters, allowing for skew. */
  allowed: AllowedP;
  /** The smallest p that the clusters which differ could give, and the smallest that the resamples could. */
  floors: { clusters: number; resamples: number };
  /** The smallest p that so few clusters could give, after allowing for the skew that they could hide. */
  bestAllowedP: number;
  /** Both are absent without a margin. */
  limits?: Limits;
  withinMargin?: boolean;
}

export function evidenceOf(
  { id, margin }: ContrastRequest,
  alternative: Alternative,
  design: Design,
  options: StatisticalOptions,
): Evidence {
  const clusters = design.independent;
  const side = sideOf(alternative, clusters);
  const sides = alternative === "two-sided" ? 2 : 1;
  const lean = leanOfClusters(clusters);
  const testLean = design.isSignTest ? NO_LEAN : lean;
  const differing = countDiffering(clusters);
  const isSampled = 2 ** differing > options.resamples;
  const evidence = {
    design,
    allowed: allowedP(tailOf(id, clusters, side, options), side, sides, testLean),
    floors: {
      clusters: sides / 2 ** differing,
      resamples: isSampled ? sides / (options.resamples + 1) : 0,
    },
    bestAllowedP: allowedP(2 ** -differing, side, sides, testLean).unseen,
  };
  if (margin === undefined) return evidence;
  const limits = limitsOf(id, design, lean, options);
  return { ...evidence, limits, withinMargin: isWithinMargin(limits, margin, alternative) };
}

/** What `evidenceOf` gives as `allowed`, for independent clusters that make no sign test. */
export function allowedPOf(
  id: string,
  alternative: Alternative,
  clusters: readonly Cluster[],
  options: StatisticalOptions,
): AllowedP {
  const side = sideOf(alternative, clusters);
  const sides = alternative === "two-sided" ? 2 : 1;
  return allowedP(tailOf(id, clusters, side, options), side, sides, leanOfClusters(clusters));
}

function sideOf(alternative: Alternative, clusters: readonly Cluster[]): Side {
  if (alternative === "two-sided") return meanOverUnits(clusters) < 0 ? -1 : 1;
  return alternative === "less" ? -1 : 1;
}

function leanOfClusters(clusters: readonly Cluster[]): Lean {
  const residuals = clusterResiduals(clusters, meanOverUnits(clusters));
  const hasShape = clusters.length > 2 && residuals.some((residual) => residual !== 0);
  const skewness = hasShape ? sampleSkewness(residuals) : 0;
  return leanOf(skewness / Math.sqrt(clusters.length), effectiveClusters(clusters));
}

/** The one-sided p. It draws what the contrast's own test draws, so that the two agree. */
function tailOf(
  id: string,
  clusters: readonly Cluster[],
  side: Side,
  { resamples, seed }: StatisticalOptions,
): number {
  const { p, enumerated } = signFlipTest(
    clusters.map((cluster) => cluster.sum),
    side === 1 ? "greater" : "less",
    resamples,
    randomStream(seed, `contrast.${id}.p`),
  );
  if (enumerated || p > 1 / (resamples + 1)) return p;
  // No draw reached the data, so Student's t says how much further out it lies.
  const t = Math.abs(meanOverUnits(clusters)) / (clusteredStandardError(clusters) ?? 0);
  const studentTail = Number.isFinite(t) ? tCdf(-t, clusters.length - 1) : 0;
  return Math.min(p, Math.max(studentTail, 2 ** -countDiffering(clusters)));
}

function limitsOf(
  id: string,
  { independent: clusters, reach }: Design,
  lean: Lean,
  { resamples, seed }: StatisticalOptions,
): Limits {
  const varies = clusteredStandardError(clusters) !== undefined;
  if (!varies || countDiffering(clusters) < FEWEST_FOR_INTERVAL) {
    return limitsByCount(clusters, reach);
  }
  const means = subsetMeans(clusters, resamples, randomStream(seed, `contrast.${id}.interval`));
  return allowedLimits((level) => subsetLimits(means, level), lean);
}

/**
 * Where hardly any cluster differs, their spread says nothing. The effect is still no more than the
 * share that differ, at its exact upper limit, times the largest difference that the measure allows.
 */
function limitsByCount(clusters: readonly Cluster[], reach: number): Limits {
  const differing = countDiffering(clusters);
  if (differing === clusters.length || !Number.isFinite(reach)) return [null, null];
  const share = betaQuantile(0.95, differing + 1, clusters.length - differing);
  const sizes = clusters.map(({ size }) => size);
  const largest = sizes.reduce((most, size) => Math.max(most, size));
  const bound = reach * Math.min(1, (share * clusters.length * largest) / sum(sizes));
  return [-bound, bound];
}
