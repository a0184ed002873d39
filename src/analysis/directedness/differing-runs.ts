// Do runs, or groups, share one odds ratio? With two of them, this is their comparison.
import type { Interval } from "../../stats/conventions.js";
import { heterogeneityTest } from "../../stats/heterogeneity.js";
import { isSignificant } from "../../stats/power.js";
import { nullsOf, repairedIn, type Draws } from "./draws.js";

export interface Heterogeneity {
  /** Against χ² with `df` degrees of freedom. */
  q: number;
  df: number;
  p: number;
  /** Whether `p` is at most alpha. A pooled bound then says nothing of any one of them. */
  differ: boolean;
  /** Present where one of them has too few repairs for `p` to be a test. */
  sparse?: true;
  /** The typical odds ratio if each has its own, and the variance `tau2` of their logarithms. */
  randomEffects?: { oddsRatio: number; interval: Interval; tau2: number };
}

/** With less, a single lucky repair in a small run makes the runs seem to differ. */
const LEAST_INFORMATION = 2;

/**
 * Undefined unless two parts are informative, and their common odds ratio is neither 0 nor infinite.
 * Where draws are shared the parts may move together, so there is no random-effects estimate.
 */
export function heterogeneityOf(
  parts: readonly Draws[],
  shareDraws: boolean,
  alpha: number,
): Heterogeneity | undefined {
  const test = heterogeneityTest(
    parts.map((draws) => ({
      nulls: nullsOf(draws),
      observed: repairedIn(draws),
    })),
  );
  if (!test) return undefined;
  const { q, df, p } = test;
  const { logOddsRatio, interval, tau2 } = test.randomEffects;
  const randomEffects = {
    oddsRatio: Math.exp(logOddsRatio),
    interval: [Math.exp(interval[0]), Math.exp(interval[1])] as Interval,
    tau2,
  };
  const isGiven = !shareDraws && randomEffects.interval.every(Number.isFinite);
  return {
    q,
    df,
    p,
    differ: isSignificant(p, alpha),
    sparse: test.leastInformation < LEAST_INFORMATION || undefined,
    randomEffects: isGiven ? randomEffects : undefined,
  };
}
