// An odds ratio as a difference of repair rates, which is the scale of every effect given in points.
import { sumBy } from "../../model/collections.js";
import type { RevisionCounts } from "../../model/counts.js";
import { maxOf, tiltedMean, type Discrete } from "../../stats/discrete.js";
import { unscreenedNullOf } from "./revision-null.js";

/**
 * gap(θ): the targets' repair rate minus that of the other failures, were the odds ratio θ, as a
 * mean over these revisions. Each child's number of repairs is held fixed, and any screen is ignored.
 */
export function gapFunction(tables: readonly RevisionCounts[]): (oddsRatio: number) => number {
  const revisions = tables.map((table) => ({ table, chances: unscreenedNullOf(table) }));
  return (oddsRatio) =>
    sumBy(revisions, ({ table, chances }) => gapIn(table, meanUnder(oddsRatio, chances))) /
    revisions.length;
}

function meanUnder(oddsRatio: number, chances: Discrete): number {
  if (oddsRatio === 0) return chances.min;
  if (oddsRatio === Infinity) return maxOf(chances);
  return tiltedMean([chances], Math.log(oddsRatio));
}

/** The difference of rates, if this many of the child's repairs had fallen on its targets. */
function gapIn(table: RevisionCounts, repairedTargets: number): number {
  const { targets, targetsRepaired, others, othersRepaired, targetWeight = 1 } = table;
  const repairedOthers = othersRepaired + targetWeight * (targetsRepaired - repairedTargets);
  // A heavy target can outweigh all the other repairs, or all the other failures left.
  const otherRate = Math.min(1, Math.max(0, repairedOthers / others));
  return repairedTargets / targets - otherRate;
}
