// Evolving environments, where the steps of a chain build on each other.
import type { Scope } from "../../engine/scope.js";
import { groupBy, sumBy } from "../../model/collections.js";
import type { Episode } from "../../model/stream-data.js";
import type { Cluster } from "../../stats/bootstrap.js";
import { clusteredRateInterval } from "../../stats/clustered-rate.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import { clusterInterval, usesBootstrap } from "../shared/bootstrap-intervals.js";
import { hasScore, keyOf, type CellKey, type CellRuns } from "./stream-cells.js";

export type ChainMeasure =
  "stepAccuracy" | "chainAccuracy" | "solvedPrefix" | "regressionPerStep" | "regressionPerCheck";

/** Rates are fractions, with intervals over chains that hold for these runs. One that nothing gives is absent. */
export interface ChainSummary
  extends CellKey, Partial<Record<ChainMeasure, { rate: number; interval?: Interval }>> {
  runs: number;
  chains: number;
  /** Runs of a chain with a step that has no score. Each counts as not solved. */
  unfinished: number;
  /** Of the chains with at least k steps, the share that passed their first k, at index k − 1. */
  survival: number[];
}

/** One run's episodes on one chain, in order. A step that it never reached is undefined. */
type ChainRun = (Episode | undefined)[];

/** One chain, as each run of a cell met it. */
export type Chain = ChainRun[];

/** Each measure is a ratio. These give what one run of one chain adds to its two sides. */
const RATIO_PARTS: Record<ChainMeasure, (steps: ChainRun) => Cluster> = {
  stepAccuracy: (steps) => ({
    sum: steps.filter((step) => step?.passed).length,
    size: steps.filter(hasScore).length,
  }),
  chainAccuracy: (steps) => ({ sum: Number(solvedSteps(steps) === steps.length), size: 1 }),
  solvedPrefix: (steps) => ({ sum: solvedSteps(steps) / steps.length, size: 1 }),
  regressionPerStep: (steps) => ({
    sum: steps.filter((step) => brokenChecks(step) > 0).length,
    size: steps.filter((step) => allChecks(step) > 0).length,
  }),
  regressionPerCheck: (steps) => ({
    sum: sumBy(steps, brokenChecks),
    size: sumBy(steps, allChecks),
  }),
};

/** Undefined for a cell without chains. */
export function summarizeChains(
  cell: CellRuns,
  groupCells: readonly CellRuns[],
  scope: Scope,
): ChainSummary | undefined {
  const chains = chainsOf(cell, groupCells);
  if (chains.length === 0) return undefined;
  const chainRuns = chains.flat();
  if (chainRuns.some(hasUnnumberedSteps)) {
    scope.warn(
      "chain-order-assumed",
      "Some chains don't number their steps, which are taken in the order of their names. The " +
        "solved prefix and survival depend on that order. Give a table with a step column.",
    );
  }
  return {
    ...keyOf(cell),
    runs: cell.runs.length,
    chains: chains.length,
    unfinished: chainRuns.filter((steps) => !steps.every(hasScore)).length,
    stepAccuracy: rateOf("stepAccuracy", [...chains, ...loneStepsOf(cell, groupCells)], scope),
    chainAccuracy: rateOf("chainAccuracy", chains, scope),
    solvedPrefix: rateOf("solvedPrefix", chains, scope),
    regressionPerStep: rateOf("regressionPerStep", chains, scope),
    regressionPerCheck: rateOf("regressionPerCheck", chains, scope),
    survival: survivalOf(chainRuns),
  };
}

/** A cell's runs may not have reached every step, so all the cells of its group say which there are. */
export function chainsOf(cell: CellRuns, groupCells: readonly CellRuns[]): Chain[] {
  const steps = stepsOf(cell, groupCells, ({ chain }) => chain !== undefined);
  // The task list is in the order of names, which the sort keeps among steps without numbers.
  steps.sort((a, b) => compareSteps(a.episode, b.episode));
  const stepsByChain = groupBy(steps, ({ episode }) => episode.chain);
  return [...stepsByChain.values()].map((chainSteps) =>
    cell.runs.map(({ episodes }) => chainSteps.map(({ task }) => episodes![task])),
  );
}

/** Steps without a chain count towards step accuracy alone, each as a unit of its own. */
export function loneStepsOf(cell: CellRuns, groupCells: readonly CellRuns[]): Chain[] {
  const steps = stepsOf(cell, groupCells, ({ isLoneStep }) => isLoneStep === true);
  return steps.map(({ task }) => cell.runs.map(({ episodes }) => [episodes![task]]));
}

function stepsOf(
  cell: CellRuns,
  groupCells: readonly CellRuns[],
  isWanted: (episode: Episode) => boolean,
): { task: number; episode: Episode }[] {
  if (cell.runs.some(({ episodes }) => !episodes)) return [];
  const groupRuns = groupCells
    .filter(({ group }) => group === cell.group)
    .flatMap(({ runs }) => runs);
  return [...cell.runs[0]!.episodes!.keys()].flatMap((task) => {
    const met = groupRuns.flatMap(({ episodes }) => episodes?.[task] ?? []);
    const episode = met.find(isWanted);
    return episode ? { task, episode } : [];
  });
}

/** A chain is one unit, with all its runs. */
export function clusterOf(chain: Chain, measure: ChainMeasure): Cluster {
  const parts = chain.map(RATIO_PARTS[measure]);
  return { sum: sumBy(parts, ({ sum }) => sum), size: sumBy(parts, ({ size }) => size) };
}

function stepNumberOf({ step, position }: Episode): number | undefined {
  return step ?? position;
}

function compareSteps(a: Episode, b: Episode): number {
  return (stepNumberOf(a) ?? 0) - (stepNumberOf(b) ?? 0);
}

function hasUnnumberedSteps(steps: ChainRun): boolean {
  return steps.length > 1 && steps.some((step) => step && stepNumberOf(step) === undefined);
}

/** The steps that were passed before the first that wasn't. */
function solvedSteps(steps: ChainRun): number {
  const firstUnsolved = steps.findIndex((step) => !step?.passed);
  return firstUnsolved < 0 ? steps.length : firstUnsolved;
}

function brokenChecks(step: Episode | undefined): number {
  return step?.checksBroken ?? 0;
}

function allChecks(step: Episode | undefined): number {
  return brokenChecks(step) + (step?.checksKept ?? 0);
}

function rateOf(
  measure: ChainMeasure,
  chains: readonly Chain[],
  scope: Scope,
): ChainSummary[ChainMeasure] {
  const clusters = chains.map((chain) => clusterOf(chain, measure)).filter(({ size }) => size > 0);
  if (clusters.length === 0) return undefined;
  return {
    rate: sumBy(clusters, ({ sum }) => sum) / sumBy(clusters, ({ size }) => size),
    interval: usesBootstrap(scope)
      ? clusterInterval(clusters, `chains.${measure}`, "chains", scope)
      : clusteredRateInterval(clusters),
  };
}

function survivalOf(chainRuns: readonly ChainRun[]): number[] {
  const longest = chainRuns.reduce((most, steps) => Math.max(most, steps.length), 0);
  return Array.from({ length: longest }, (_, index) => {
    const longEnough = chainRuns.filter((steps) => steps.length > index);
    return mean(longEnough.map((steps) => Number(solvedSteps(steps) > index)));
  });
}
