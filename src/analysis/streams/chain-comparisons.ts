// A system against its baseline, paired by chain.
import { absences, type Absent } from "../../engine/absence.js";
import type { Scope } from "../../engine/scope.js";
import { sumBy } from "../../model/collections.js";
import type { Cluster } from "../../stats/bootstrap.js";
import type { Interval } from "../../stats/conventions.js";
import {
  banerjeeInterval,
  banerjeeP,
  crossedVariance,
  type VariancePart,
} from "../../stats/crossed-difference.js";
import { isSignificant } from "../../stats/power.js";
import { randomStream } from "../../stats/random.js";
import { signFlipTest } from "../../stats/sign-flip.js";
import { tInterval, twoSidedP, welch, type TEstimate } from "../../stats/t-test.js";
import { clusterInterval, usesBootstrap } from "../shared/bootstrap-intervals.js";
import type { Obstacle } from "../shared/verdict.js";
import { ONE_RUN, varies } from "./cell-summary.js";
import { chainsOf, loneStepsOf, clusterOf, type Chain, type ChainMeasure } from "./chains.js";
import { widened } from "./run-differences.js";
import {
  hasScore,
  isGraded,
  keyOf,
  scoreOrZero,
  type BaselinePair,
  type CellKey,
  type CellRuns,
} from "./stream-cells.js";
import {
  CONSTANT_MEASURE,
  CUT_AT_THRESHOLD,
  IDENTICAL_RUNS,
  pairObstacles,
  SINGLE_CHAIN,
  SINGLE_RUN,
  asOneObstacle,
} from "./stream-obstacles.js";
import { evidenceOf, type Grounds, type Judged, type Pending } from "./test-family.js";

/** In points. The verdict rests on the larger of `p` and `crossedP`. */
export interface ChainComparison extends CellKey, Judged {
  baseline: string;
  measure: ChainMeasure;
  chains: number;
  difference: number;
  /** A t interval over both chains and runs. A bootstrap is over chains, and never narrower than Welch's over runs. */
  interval?: Interval;
  /** Two-sided, by flipping the signs of chains. It holds for these runs only. */
  p: number;
  monteCarloError: number;
  enumerated: boolean;
  /** Welch's, over runs. Absent with one run a side, or if no run differs from its fellows. */
  runsP?: number;
  /** Two-sided, over both chains and runs, since a lucky run lifts all its chains at once. */
  crossedP?: number;
  /** By `p` and `runsP`, unadjusted, and so no verdict. Absent with one run a side. */
  significant?: boolean;
  absent?: Absent;
}

/** One chain, as the system and its baseline met it. */
interface ChainPair {
  system: Chain;
  baseline: Chain;
}

type Estimate = Omit<ChainComparison, keyof CellKey | "baseline" | "measure">;

const COMPARED_MEASURES = ["chainAccuracy", "solvedPrefix", "stepAccuracy"] as const;

/** A variance of points below this is rounding error. */
const NO_VARIANCE = 1e-20;

export function compareChains(
  pair: BaselinePair,
  groupCells: readonly CellRuns[],
  statelessBaseline: boolean,
  scope: Scope,
): Pending<ChainComparison>[] {
  const { cell, baselineCell } = pair;
  const unitsOf = (runs: CellRuns, measure: ChainMeasure): Chain[] => [
    ...chainsOf(runs, groupCells),
    ...(measure === "stepAccuracy" ? loneStepsOf(runs, groupCells) : []),
  ];
  return COMPARED_MEASURES.flatMap((measure) => {
    const chains = unitsOf(cell, measure);
    const baselineChains = unitsOf(baselineCell, measure);
    const estimate = compareOn(measure, chains, baselineChains, scope);
    if (!estimate) return [];
    const obstacles = [
      ...pairObstacles(pair, statelessBaseline),
      ...variationObstacles(estimate, measure, [chains, baselineChains]),
    ];
    return {
      result: { ...keyOf(cell), baseline: baselineCell.system, measure, ...estimate },
      grounds: chainGrounds(estimate, obstacles),
    };
  });
}

function chainGrounds(estimate: Estimate, obstacles: readonly Obstacle[]): Grounds {
  const { difference, p, crossedP } = estimate;
  return asOneObstacle([...new Set(obstacles)]) ?? evidenceOf(difference, Math.max(p, crossedP!));
}

/** Why the chains and runs can't show how large a chance difference may be. Without any, there is a `crossedP`. */
function variationObstacles(
  { chains, crossedP, significant }: Estimate,
  measure: ChainMeasure,
  sides: readonly Chain[][],
): Obstacle[] {
  const obstacles: Obstacle[] = [];
  // A run without a finished step has no step accuracy, which may leave a side with one run.
  if (significant === undefined) obstacles.push(SINGLE_RUN);
  if (chains < 2) obstacles.push(SINGLE_CHAIN);
  const steps = sides.flat(3).filter(hasScore);
  const graded = steps.some(isGraded);
  const passAlike = steps.every(({ passed }) => passed === steps[0]!.passed);
  if (graded && passAlike) obstacles.push(CUT_AT_THRESHOLD);
  if (obstacles.length > 0) return obstacles;

  const runsVary = sides.some((side) => varies(pointsByRun(measure, side)));
  if (runsVary && crossedP !== undefined) return [];
  if (sides.flat().every(hasIdenticalRuns)) return [IDENTICAL_RUNS];
  return [graded ? CUT_AT_THRESHOLD : CONSTANT_MEASURE];
}

function hasIdenticalRuns(chain: Chain): boolean {
  return chain[0]!.every((_, step) => !varies(chain.map((run) => scoreOrZero(run[step]))));
}

/** Undefined where no chain has a value on both sides. */
function compareOn(
  measure: ChainMeasure,
  chains: readonly Chain[],
  baselineChains: readonly Chain[],
  scope: Scope,
): Estimate | undefined {
  const { resamples, seed, alpha } = scope.options;
  const pairs = pairsOn(measure, chains, baselineChains);
  if (pairs.length === 0) return undefined;
  const differences = pairs.map((pair) => differenceOn(measure, pair));
  const difference = pointsOf(differences);
  const sums = differences.map(({ sum }) => sum);
  const random = randomStream(seed, `chains.${measure}.p`);
  const overChains = signFlipTest(sums, "two-sided", resamples, random);

  const runPoints = pointsByRun(measure, chains);
  const baselineRunPoints = pointsByRun(measure, baselineChains);
  const overRuns = welch(runPoints, baselineRunPoints);
  const runsP = overRuns && twoSidedP(overRuns);
  const isRepeated = Math.min(runPoints.length, baselineRunPoints.length) > 1;

  const overBoth = varianceOverBoth(measure, pairs);
  const interval = usesBootstrap(scope)
    ? resampleChains(measure, differences, overRuns, scope)
    : overBoth && banerjeeInterval(difference, overBoth);
  return {
    chains: pairs.length,
    difference,
    interval,
    ...overChains,
    runsP,
    crossedP: overBoth && banerjeeP(difference, overBoth),
    significant: isRepeated ? isSignificant(Math.max(overChains.p, runsP ?? 0), alpha) : undefined,
    ...absences({ interval: !interval && whyNoInterval(pairs.length, isRepeated) }),
  };
}

/** The chains that have a value on both sides. */
function pairsOn(
  measure: ChainMeasure,
  chains: readonly Chain[],
  baselineChains: readonly Chain[],
): ChainPair[] {
  const hasValue = (chain: Chain): boolean => clusterOf(chain, measure).size > 0;
  return chains.flatMap((system, index) => {
    const baseline = baselineChains[index];
    return baseline && hasValue(system) && hasValue(baseline) ? { system, baseline } : [];
  });
}

/** A chain weighs as it does in the two rates, so that these give their difference if all steps finished. */
function differenceOn(measure: ChainMeasure, pair: ChainPair): Cluster {
  const system = clusterOf(pair.system, measure);
  const baseline = clusterOf(pair.baseline, measure);
  const size = (system.size / pair.system.length + baseline.size / pair.baseline.length) / 2;
  const difference = system.sum / system.size - baseline.sum / baseline.size;
  return { sum: size * difference, size };
}

/** In points. Undefined without two chains and two runs a side, or if nothing varies. */
function varianceOverBoth(
  measure: ChainMeasure,
  pairs: readonly ChainPair[],
): VariancePart[] | undefined {
  const sideOf = (side: keyof ChainPair): Cluster[][] => {
    const chains = pairs.map((pair) => pair[side]);
    return clustersByRun(measure, chains).filter((run) => run.some(({ size }) => size > 0));
  };
  const system = sideOf("system");
  const baseline = sideOf("baseline");
  if (Math.min(pairs.length, system.length, baseline.length) < 2) return undefined;
  const parts = crossedVariance(system, baseline);
  const inPoints = parts.map(({ variance, df }) => ({ variance: 100 ** 2 * variance, df }));
  return inPoints.some(({ variance }) => variance > NO_VARIANCE) ? inPoints : undefined;
}

function whyNoInterval(chains: number, isRepeated: boolean): string {
  if (chains < 2) return SINGLE_CHAIN.because;
  return isRepeated ? "Every chain and run gave the same difference." : ONE_RUN;
}

function resampleChains(
  measure: ChainMeasure,
  differences: readonly Cluster[],
  overRuns: TEstimate | undefined,
  scope: Scope,
): Interval | undefined {
  const resampled = clusterInterval(differences, `chains.${measure}.difference`, "chains", scope);
  if (!resampled) return undefined;
  return widened([100 * resampled[0], 100 * resampled[1]], overRuns && tInterval(overRuns));
}

function clustersByRun(measure: ChainMeasure, chains: readonly Chain[]): Cluster[][] {
  return chains[0]!.map((_, run) => chains.map((chain) => clusterOf([chain[run]!], measure)));
}

/** Each run's rate over all chains. A run that gives none is left out. */
function pointsByRun(measure: ChainMeasure, chains: readonly Chain[]): number[] {
  const points = clustersByRun(measure, chains).map(pointsOf);
  return points.filter((runPoints) => !Number.isNaN(runPoints));
}

function pointsOf(clusters: readonly Cluster[]): number {
  return (100 * sumBy(clusters, ({ sum }) => sum)) / sumBy(clusters, ({ size }) => size);
}
