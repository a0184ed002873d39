// The statistics of spread. Its test redraws each revision's target.
import { absences, type Absent } from "../../engine/absence.js";
import type { Scope } from "../../engine/scope.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import type { Interval } from "../../stats/conventions.js";
import { sum } from "../../stats/libraries.js";
import { isSignificant } from "../../stats/power.js";
import { whyNoInterval } from "../shared/mean-interval.js";
import { intervalOverDraws, testRedraws } from "../shared/redraws.js";
import { unitOfDraw, type Reach, type SpreadUnit, type Valuation } from "./spread-units.js";

/** The revisions, with those that shared a draw together. */
type Draws = readonly SpreadUnit[][];

/** Of repair rates or, under `scores`, of changes of score in their own unit. */
export interface SpreadTest {
  /** The mean over revisions of the value in the target's category minus that outside. */
  difference: number;
  interval?: Interval;
  /** The mean difference when targets are redrawn. Compare with this, not with 0. */
  nullMean: number;
  /** The central 95% of the difference when targets are redrawn. */
  nullBand: Interval;
  /** One-sided. */
  p: number;
  /** Holm's, over the runs, the groups or the causes that stand side by side. */
  pAdjusted?: number;
  /** The p that the most extreme targets would have given. */
  smallestP?: number;
  /** Whether `p` is at most alpha. It is no verdict. */
  significant: boolean;
  /** The standard error of `p` from sampling; 0 where every redraw was enumerated. */
  monteCarloError: number;
  enumerated: boolean;
  absent?: Absent;
}

export type MeanRates = Record<keyof Reach, { rate: number; interval?: Interval }>;

/** Did the repair reach other failures of the target's category? */
export interface SpreadEstimate extends SpreadTest {
  /** Eligible revisions with one target, and other failures both in and outside its category. */
  eligible: number;
  /** In a group: the mean repair rates that the difference is made of, and the target's. */
  rates?: MeanRates;
  /** Where scores are graded. They then decide the verdict. */
  scores?: SpreadTest;
}

/** `statistic` names the random streams, and `label` the estimate in warnings. */
export function testSpread(
  draws: Draws,
  valuation: Valuation,
  { statistic, label }: { statistic: string; label: string },
  scope: Scope,
): SpreadTest {
  const units = draws.map((draw) => unitOfDraw(draw, valuation));
  const test = testRedraws(units, draws.flat().length, `${statistic}.p`, scope);
  const differences = draws.map((draw) => draw.map((unit) => unit.observed));
  const interval = intervalOverDraws(differences, `${statistic}.interval`, label, scope);
  return {
    difference: test.estimate,
    interval,
    nullMean: test.nullMean,
    nullBand: test.nullBand,
    p: test.p,
    smallestP: test.smallestP,
    significant: isSignificant(test.p, scope.options.alpha),
    monteCarloError: test.monteCarloError,
    enumerated: test.enumerated,
    ...absences({ interval: !interval && whyNoInterval(draws.length) }),
  };
}

export function meanRatesOf(draws: Draws, label: string, scope: Scope): MeanRates {
  const meanRateOf = (part: keyof Reach): MeanRates["target"] => {
    const ratesByDraw = draws.map((draw) => draw.map(({ reach }) => reach[part]));
    // Sorted values give the same sum whatever the order of the revisions.
    const rates = ratesByDraw.flat().sort((a, b) => a - b);
    const interval =
      part === "target"
        ? clopperPearson(sum(rates), rates.length)
        : intervalOverDraws(ratesByDraw, `spread.${part}`, label, scope);
    return {
      rate: sum(rates) / rates.length,
      interval: interval && [Math.max(0, interval[0]), Math.min(1, interval[1])],
    };
  };
  return {
    target: meanRateOf("target"),
    category: meanRateOf("category"),
    outside: meanRateOf("outside"),
  };
}
