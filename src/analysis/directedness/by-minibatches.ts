// Under noise, a parent's full evaluation holds the luck that it was chosen for, and its minibatches
// don't. So this compares the targets with the failures in the parent's other minibatches.
import { sumBy } from "../../model/collections.js";
import type { RevisionCounts } from "../../model/counts.js";
import { tiltedMean } from "../../stats/discrete.js";
import { exactTest } from "../../stats/exact-test.js";
import { isSignificant } from "../../stats/power.js";
import { nullIfInfinite, openInterval, type OpenInterval } from "../shared/open-interval.js";
import { gapFunction } from "./gap.js";
import { nullOf } from "./revision-null.js";

/** The test of directedness, with the parent's other failures taken from its other minibatches. */
export interface MinibatchComparison {
  /** Eligible revisions whose parent failed a further task in another minibatch. */
  eligible: number;
  /** Those whose targets could have fared otherwise. */
  informative: number;
  targets: number;
  repaired: number;
  /** Targets that a blind editor would repair on average, given any screening. */
  expected: number;
  /** One-sided. */
  p: number;
  /** `null` is infinite. */
  conditionalOddsRatio: number | null;
  oddsRatioInterval: OpenInterval;
  /** The interval's upper end, and its worth in points. */
  upperBound: { oddsRatio: number | null; points: number };
}

/** Undefined where no outcome of these tables could have been significant. */
export function compareByMinibatches(
  tables: readonly RevisionCounts[],
  alpha: number,
): MinibatchComparison | undefined {
  const nulls = tables.map(nullOf);
  const smallestP = Math.exp(sumBy(nulls, ({ logP }) => logP.at(-1)!));
  if (!isSignificant(smallestP, alpha)) return undefined;
  const repaired = sumBy(tables, (table) => table.targetsRepaired);
  const { p, oddsRatio, interval } = exactTest(nulls, repaired);
  const [, high] = interval;
  return {
    eligible: tables.length,
    informative: nulls.filter(({ logP }) => logP.length > 1).length,
    targets: sumBy(tables, (table) => table.targets),
    repaired,
    expected: tiltedMean(nulls, 0),
    p,
    conditionalOddsRatio: nullIfInfinite(oddsRatio!),
    oddsRatioInterval: openInterval(interval),
    upperBound: { oddsRatio: nullIfInfinite(high), points: 100 * gapFunction(tables)(high) },
  };
}
