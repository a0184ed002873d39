import type { Results } from "../../analysis/results.js";
import { fixed, interval, points, pValue, rate, ratio } from "../number-text.js";

/** The pooled results, by the names of their LaTeX macros. What the data can't give has none. */
export function headlinesOf({
  pooled: { directedness: d, spread: s, netChange: n },
}: Results): Record<string, string | undefined> {
  return {
    ...(d.reason === undefined && {
      DirectednessEligible: String(d.eligible),
      DirectednessTargets: String(d.targets),
      DirectednessRepaired: String(d.repaired),
      DirectednessExpected: fixed(d.expected, 1),
      DirectednessP: pValue(d.p),
      DirectednessOddsRatio:
        d.conditionalOddsRatio === undefined ? undefined : ratio(d.conditionalOddsRatio),
      DirectednessInterval: interval(d.oddsRatioInterval, ratio),
      // Screening biases the raw rates.
      ...(!d.screening && {
        DirectednessTargetRate: rate(d.targetRate),
        DirectednessOtherRate: rate(d.otherRate),
      }),
    }),
    ...(s.reason === undefined && {
      SpreadEligible: String(s.eligible),
      SpreadPoints: points(100 * s.difference),
      SpreadP: pValue(s.p),
    }),
    ...(n.reason === undefined &&
      !n.bySplit?.[1] && {
        NetChangeChildren: String(n.revisions),
        NetChangePoints: points(n.meanPoints),
        NetChangeInterval: interval(n.interval, points),
      }),
  };
}
