// Limits for the targets' repair rate minus the other failures', from those of the odds ratio.
import { clopperPearson } from "../../stats/clopper-pearson.js";
import type { Interval } from "../../stats/conventions.js";
import { totalsIn, type DrawTotals } from "./draw-totals.js";
import { countsIn, type Draws } from "./draws.js";
import { gapFunction } from "./gap.js";

/**
 * The gap holds each child's number of repairs fixed. Where most children repaired nothing, it
 * misses that a repaired target would have added to that number, so the limits of the targets' own
 * rate are a floor. `tail` is what `oddsRatios` leave beyond each end.
 */
export function differenceLimits(oddsRatios: Interval, tail: number, draws: Draws): Interval {
  return limitsByGap(oddsRatios, tail, gapFunction(countsIn(draws)), totalsIn(draws));
}

/** The same, from the draws' gap(θ) and their totals. */
export function limitsByGap(
  oddsRatios: Interval,
  tail: number,
  gapAt: (oddsRatio: number) => number,
  totals: DrawTotals,
): Interval {
  const gaps: Interval = [gapAt(oddsRatios[0]), gapAt(oddsRatios[1])];
  // A screen raises the targets' rate, so that rate is no floor there.
  if (totals.screened > 0 || 2 * totals.informative >= totals.draws) return gaps;

  const [low, high] = clopperPearson(totals.repaired, totals.targets, tail);
  const otherRate = totals.otherRates / totals.revisions;
  return [Math.min(gaps[0], low - otherRate), Math.max(gaps[1], high - otherRate)];
}
