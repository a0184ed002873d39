import { pFromLog, type Interval } from "./conventions.js";
import { tiltForMean } from "./convolution.js";
import { tiltedMean, tiltedVariance, type Discrete } from "./discrete.js";
import { chiSquareTail, sum } from "./libraries.js";
import { tInterval } from "./t-test.js";

/** A run or a group: the nulls of its counts, and their observed sum. */
export interface Stratum {
  nulls: readonly Discrete[];
  observed: number;
}

export interface HeterogeneityTest {
  q: number;
  df: number;
  p: number;
  /** The smallest variance of a stratum's sum. Where it is small, `q` is far from χ². */
  leastInformation: number;
  /** The mean log odds ratio over strata, its interval, and the variance between them. */
  randomEffects: { logOddsRatio: number; interval: Interval; tau2: number };
}

interface Effect {
  value: number;
  variance: number;
}

/**
 * The score test that strata share one odds ratio. Undefined unless two strata can vary, and the
 * common estimate is neither 0 nor infinite.
 */
export function heterogeneityTest(strata: readonly Stratum[]): HeterogeneityTest | undefined {
  const informative = strata.filter(({ nulls }) => nulls.some(({ logP }) => logP.length > 1));
  if (informative.length < 2) return undefined;
  const common = tiltForMean(
    informative.flatMap(({ nulls }) => nulls),
    sum(informative.map(({ observed }) => observed)),
  );
  if (!Number.isFinite(common)) return undefined;

  // One step of Newton's method from the common estimate gives each stratum's own.
  const effects = informative.map(({ nulls, observed }): Effect => {
    const information = tiltedVariance(nulls, common);
    const excess = observed - tiltedMean(nulls, common);
    return { value: common + excess / information, variance: 1 / information };
  });
  const q = sum(effects.map(({ value, variance }) => (value - common) ** 2 / variance));
  const df = effects.length - 1;
  const p = pFromLog(Math.log(chiSquareTail(q, df)));
  const leastInformation = 1 / Math.max(...effects.map(({ variance }) => variance));
  return { q, df, p, leastInformation, randomEffects: randomEffectsOf(effects, q) };
}

/**
 * DerSimonian and Laird's τ², with Hartung and Knapp's interval, whose scale is floored at 1. That is
 * `rma(method = "DL", test = "adhoc")` in R's metafor.
 */
function randomEffectsOf(
  effects: readonly Effect[],
  q: number,
): HeterogeneityTest["randomEffects"] {
  const df = effects.length - 1;
  const fixedWeights = effects.map(({ variance }) => 1 / variance);
  const fixedTotal = sum(fixedWeights);
  const spread = fixedTotal - sum(fixedWeights.map((weight) => weight ** 2)) / fixedTotal;
  const tau2 = Math.max(0, (q - df) / spread);

  const weights = effects.map(({ variance }) => 1 / (variance + tau2));
  const total = sum(weights);
  const estimate = sum(effects.map(({ value }, i) => weights[i]! * value)) / total;
  const scale = sum(effects.map(({ value }, i) => weights[i]! * (value - estimate) ** 2)) / df;
  const standardError = Math.sqrt(Math.max(1, scale) / total);
  return { logOddsRatio: estimate, interval: tInterval({ estimate, standardError, df }), tau2 };
}
