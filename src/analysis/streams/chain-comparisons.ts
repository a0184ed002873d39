import type { Scope } from "../../engine/scope.js";
import { sumBy } from "../../model/collections.js";
import type { Cluster } from "../../stats/bootstrap.js";
import type { Interval } from "../../stats/conventions.js";
import { isSignificant } from "../../stats/power.js";
import { randomStream } from "../../stats/random.js";
import { signFlipTest } from "../../stats/sign-flip.js";
import { tInterval, twoSidedP, welch } from "../../stats/t-test.js";
import { clusterInterval } from "../shared/bootstrap-intervals.js";
import { widened } from "./baseline-comparisons.js";
import { chainsOf, clusterOf, type Chain, type ChainMeasure } from "./chains.js";
import { keyOf, type BaselinePair, type CellKey, type CellRuns } from "./stream-cells.js";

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

const COMPARED_MEASURES = ["chainAccuracy", "solvedPrefix", "stepAccuracy"] as const;

export function compareChains(
  { cell, baselineCell }: BaselinePair,
  groupCells: readonly CellRuns[],
  scope: Scope,
): ChainComparison[] {
  const chains = chainsOf(cell, groupCells);
  const baselineChains = chainsOf(baselineCell, groupCells);
  return COMPARED_MEASURES.flatMap((measure) => {
    const estimate = compareOn(measure, chains, baselineChains, scope);
    return estimate ? { ...keyOf(cell), baseline: baselineCell.system, measure, ...estimate } : [];
  });
}

/** Undefined where no chain has a value on both sides. */
function compareOn(
  measure: ChainMeasure,
  chains: readonly Chain[],
  baselineChains: readonly Chain[],
  scope: Scope,
): Omit<ChainComparison, keyof CellKey | "baseline" | "measure"> | undefined {
  const { resamples, seed, alpha } = scope.options;
  const differences = differencesByChain(measure, chains, baselineChains);
  if (differences.length === 0) return undefined;
  const sums = differences.map(({ sum }) => sum);
  const random = randomStream(seed, `chains.${measure}.p`);
  const overChains = signFlipTest(sums, "two-sided", resamples, random);

  const runPoints = pointsByRun(measure, chains);
  const baselineRunPoints = pointsByRun(measure, baselineChains);
  const overRuns = welch(runPoints, baselineRunPoints);
  const runsP = overRuns && twoSidedP(overRuns);
  const hasVerdict = Math.min(runPoints.length, baselineRunPoints.length) > 1;

  const resampled = clusterInterval(differences, `chains.${measure}.difference`, "chains", scope);
  const welchInterval = overRuns && tInterval(overRuns);
  return {
    chains: differences.length,
    difference: pointsOf(differences),
    interval: resampled && widened([100 * resampled[0], 100 * resampled[1]], welchInterval),
    ...overChains,
    runsP,
    significant: hasVerdict ? isSignificant(Math.max(overChains.p, runsP ?? 0), alpha) : undefined,
  };
}

/** A chain weighs as it does in the two rates, so that these give their difference if all steps finished. */
function differencesByChain(
  measure: ChainMeasure,
  chains: readonly Chain[],
  baselineChains: readonly Chain[],
): Cluster[] {
  const differences: Cluster[] = [];
  for (const [index, chain] of chains.entries()) {
    const baselineChain = baselineChains[index];
    if (!baselineChain) continue;
    const system = clusterOf(chain, measure);
    const baseline = clusterOf(baselineChain, measure);
    if (system.size === 0 || baseline.size === 0) continue;
    const size = (system.size / chain.length + baseline.size / baselineChain.length) / 2;
    const difference = system.sum / system.size - baseline.sum / baseline.size;
    differences.push({ sum: size * difference, size });
  }
  return differences;
}

/** Each run's rate over all chains. A run that gives none is left out. */
function pointsByRun(measure: ChainMeasure, chains: readonly Chain[]): number[] {
  const points = chains[0]!.map((_, run) =>
    pointsOf(chains.map((chain) => clusterOf([chain[run]!], measure))),
  );
  return points.filter((runPoints) => !Number.isNaN(runPoints));
}

function pointsOf(clusters: readonly Cluster[]): number {
  return (100 * sumBy(clusters, ({ sum }) => sum)) / sumBy(clusters, ({ size }) => size);
}
