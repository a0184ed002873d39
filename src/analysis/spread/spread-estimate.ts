// The statistics of spread. Its test redraws each revision's target.
import { absences, type Absent } from "../../engine/absence.js";
import type { Scope } from "../../engine/scope.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import type { Interval } from "../../stats/conventions.js";
import { sum } from "../../stats/libraries.js";
import { isSignificant } from "../../stats/power.js";
import { randomStream } from "../../stats/random.js";
import { randomizationTest } from "../../stats/randomization.js";
import { meanInterval, ONE_REVISION } from "../shared/mean-interval.js";
import type { SpreadUnit } from "./spread-units.js";

type Reach = "target" | "category" | "outside";

/** Did the repair reach other failures of the target's category? */
export interface SpreadEstimate {
  /** Eligible revisions with one target, and other failures both in and outside its category. */
  eligible: number;
  /** The mean over revisions of the repair rate in the target's category minus that outside. */
  difference: number;
  /** Bootstrap over revisions. */
  interval?: Interval;
  /** The mean difference when targets are redrawn. Compare with this, not with 0. */
  nullMean: number;
  /** The central 95% of the difference when targets are redrawn. */
  nullBand: Interval;
  /** One-sided. */
  p: number;
  /** Whether `p` is at most alpha. */
  significant: boolean;
  /** The standard error of `p` from sampling; 0 where every redraw was enumerated. */
  monteCarloError: number;
  enumerated: boolean;
  /** In a group: the mean repair rates that the difference is made of, and the target's. */
  rates?: Record<Reach, { rate: number; interval?: Interval }>;
  absent?: Absent;
}

/** `label` names the estimate in warnings. */
export function estimateSpread(
  units: readonly SpreadUnit[],
  label: string,
  scope: Scope,
  withRates: boolean,
): SpreadEstimate {
  const { seed, resamples, alpha } = scope.options;
  const test = randomizationTest(units, resamples, randomStream(seed, "spread.p"));
  const differences = units.map((unit) => unit.observed);
  return {
    eligible: units.length,
    difference: test.estimate,
    interval: meanInterval(differences, "spread.interval", label, scope),
    nullMean: test.nullMean,
    nullBand: test.nullBand,
    p: test.p,
    significant: isSignificant(test.p, alpha),
    monteCarloError: test.monteCarloError,
    enumerated: test.enumerated,
    rates: withRates ? meanRatesOf(units, label, scope) : undefined,
    ...absences({ interval: units.length < 2 && ONE_REVISION }),
  };
}

function meanRatesOf(
  units: readonly SpreadUnit[],
  label: string,
  scope: Scope,
): SpreadEstimate["rates"] {
  const meanRateOf = (reach: Reach): { rate: number; interval?: Interval } => {
    // Sorted values give the same sum whatever the order of the revisions.
    const rates = units.map((unit) => unit.rates[reach]).sort((a, b) => a - b);
    const interval =
      reach === "target"
        ? clopperPearson(sum(rates), rates.length)
        : meanInterval(rates, `spread.${reach}`, label, scope);
    return { rate: sum(rates) / rates.length, interval };
  };
  return {
    target: meanRateOf("target"),
    category: meanRateOf("category"),
    outside: meanRateOf("outside"),
  };
}
