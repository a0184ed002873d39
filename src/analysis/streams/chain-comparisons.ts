import { sumBy } from "../../model/collections.js";
import type { Cluster } from "../../stats/bootstrap.js";
import type { Interval } from "../../stats/conventions.js";
import { isSignificant } from "../../stats/power.js";
import { randomStream } from "../../stats/random.js";
import { signFlipTest } from "../../stats/sign-flip.js";
import { tInterval, twoSidedP, welch } from "../../stats/t-test.js";
import { clusterInterval, type Scope } from "../../engine/quantity.js";
import type { Cell, CellKey } from "./stream-cells.js";
import { chainsOf, clustersOf, type ChainMeasure } from "./chains.js";
import { widened } from "./baseline-comparisons.js";

/** A system minus its baseline, a chain at a time, in points. */
export interface ChainComparison extends CellKey {
  baseline: string;
  measure: ChainMeasure;
  chains: number;
  difference: number;
  /** Bootstrap over chains, and never narrower than Welch's over runs. */
  interval?: Interval;
  /** Two-sided, by flipping the signs of chains. It holds for these runs only. */
  p: number;
  monteCarloError: number;
  enumerated: boolean;
  /** Welch's, over runs. Absent with one run a side, or if no run differs from its fellows. */
  runsP?: number;
  /** By both tests, since a lucky run lifts all its chains at once. Absent with one run a side. */
  significant?: boolean;
}

const pointsOf = (clusters: readonly Cluster[]): number =>
  (100 * sumBy(clusters, ({ sum }) => sum)) / sumBy(clusters, ({ size }) => size);

export function compareChains(
  own: Cell,
  base: Cell,
  all: readonly Cell[],
  scope: Scope,
): ChainComparison[] {
  const { resamples, seed, alpha } = scope.options;
  const sides = [own, base].map((cell) => chainsOf(cell, all));
  return (["chainAccuracy", "solvedPrefix", "stepAccuracy"] as const).flatMap((measure) => {
    const [a, b] = sides.map((chains) => clustersOf(chains, measure)) as [Cluster[], Cluster[]];
    // A chain weighs as it does in the two rates, so that this is their difference if all steps finished.
    const pairs = a.flatMap((mine, i) => {
      const theirs = b[i];
      if (!mine.size || !theirs?.size) return [];
      const size = (mine.size / own.runs.length + theirs.size / base.runs.length) / 2;
      return { sum: size * (mine.sum / mine.size - theirs.sum / theirs.size), size };
    });
    if (pairs.length === 0) return [];
    const test = signFlipTest(
      pairs.map(({ sum }) => sum),
      "two-sided",
      resamples,
      randomStream(seed, `chains.${measure}.p`),
    );
    const [ownRuns, baseRuns] = sides.map((chains) =>
      chains[0]!
        .map((_, run) =>
          pointsOf(
            clustersOf(
              chains.map((runs) => [runs[run]!]),
              measure,
            ),
          ),
        )
        .filter((points) => !Number.isNaN(points)),
    ) as [number[], number[]];
    const overRuns = welch(ownRuns, baseRuns);
    const runsP = overRuns && twoSidedP(overRuns);
    const resampled = clusterInterval(pairs, `chains.${measure}.difference`, "chains", scope);
    return {
      system: own.system,
      order: own.order,
      group: own.group,
      baseline: base.system,
      measure,
      chains: pairs.length,
      difference: pointsOf(pairs),
      interval:
        resampled &&
        widened([100 * resampled[0], 100 * resampled[1]], overRuns && tInterval(overRuns)),
      ...test,
      runsP,
      significant:
        Math.min(ownRuns.length, baseRuns.length) > 1
          ? isSignificant(Math.max(test.p, runsP ?? 0), alpha)
          : undefined,
    };
  });
}
