// Evolving environments, where the steps of a chain build on each other.
import { groupBy, sumBy } from "../../model/collections.js";
import type { Episode } from "../../model/stream-data.js";
import { compareNaturally } from "../../model/text.js";
import type { Cluster } from "../../stats/bootstrap.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import { clusterInterval, type Scope } from "../../engine/quantity.js";
import type { Cell, CellKey } from "./stream-cells.js";

/** With fewer, percentile intervals cover under 93% of the time. */
const ENOUGH_CHAINS = 40;

type Steps = (Episode | undefined)[];
const finished = (step: Episode | undefined): step is Episode =>
  !!step && !Number.isNaN(step.score);
const prefixOf = (steps: Steps): number => [...steps, undefined].findIndex((step) => !step?.passed);
const checked = (steps: Steps): Episode[] =>
  steps.filter(
    (step): step is Episode => !!step && (step.checksKept ?? 0) + (step.checksBroken ?? 0) > 0,
  );

export type ChainMeasure =
  "stepAccuracy" | "chainAccuracy" | "solvedPrefix" | "regressionPerStep" | "regressionPerCheck";

/** Each is a ratio, of which one run of one chain gives a part of both sides. */
const MEASURES: Record<ChainMeasure, (steps: Steps) => Cluster> = {
  stepAccuracy: (steps) => ({
    sum: steps.filter((step) => step?.passed).length,
    size: steps.filter(finished).length,
  }),
  chainAccuracy: (steps) => ({ sum: Number(prefixOf(steps) === steps.length), size: 1 }),
  solvedPrefix: (steps) => ({ sum: prefixOf(steps) / steps.length, size: 1 }),
  regressionPerStep: (steps) => ({
    sum: checked(steps).filter((step) => step.checksBroken).length,
    size: checked(steps).length,
  }),
  regressionPerCheck: (steps) => ({
    sum: sumBy(checked(steps), (step) => step.checksBroken ?? 0),
    size: sumBy(checked(steps), (step) => (step.checksBroken ?? 0) + (step.checksKept ?? 0)),
  }),
};

/** Rates are fractions, with bootstrap intervals over chains. One that nothing gives is absent. */
export interface ChainSummary
  extends CellKey, Partial<Record<ChainMeasure, { rate: number; interval?: Interval }>> {
  runs: number;
  chains: number;
  /** Runs of a chain with a step that has no score. Each counts as not solved. */
  unfinished: number;
  /** Of the chains with at least k steps, the share that passed their first k, at index k − 1. */
  survival: number[];
}

/** For each chain, each run's steps. `all` are the group's cells, which together know every step. */
export function chainsOf(cell: Cell, all: readonly Cell[]): Steps[][] {
  const runs = all.filter(({ group }) => group === cell.group).flatMap((own) => own.runs);
  if (cell.runs.some(({ episodes }) => !episodes)) return [];
  const known = cell.runs[0]!.episodes!.flatMap((_, index) => {
    const episode = runs.find(({ episodes }) => episodes?.[index]?.chain !== undefined)?.episodes![
      index
    ];
    return episode ? { index, episode } : [];
  });
  known.sort(
    ({ episode: a }, { episode: b }) =>
      (a.step ?? a.position ?? 0) - (b.step ?? b.position ?? 0) || compareNaturally(a.task, b.task),
  );
  return [...groupBy(known, ({ episode }) => episode.chain).values()].map((steps) =>
    cell.runs.map(({ episodes }) => steps.map(({ index }) => episodes![index])),
  );
}

export function clustersOf(chains: readonly Steps[][], measure: ChainMeasure): Cluster[] {
  return chains.map((runs) => {
    const parts = runs.map(MEASURES[measure]);
    return { sum: sumBy(parts, ({ sum }) => sum), size: sumBy(parts, ({ size }) => size) };
  });
}

export function summarizeChains(
  { system, order, group, runs }: Cell,
  chains: readonly Steps[][],
  scope: Scope,
): ChainSummary {
  const all = chains.flat();
  if (
    all.some(
      (steps) =>
        steps.length > 1 && steps.some((own) => own && (own.step ?? own.position) === undefined),
    )
  )
    scope.warn(
      "chain-order-assumed",
      "Some chains don't number their steps, which are taken in the order of their names. The solved prefix and survival depend on that order. Give a table with a step column.",
    );
  const rates = (Object.keys(MEASURES) as ChainMeasure[]).flatMap((measure) => {
    const clusters = clustersOf(chains, measure).filter(({ size }) => size > 0);
    if (clusters.length === 0) return [];
    const some = clusters.filter(({ sum }) => sum > 0).length;
    const notAll = clusters.filter(({ sum, size }) => sum < size).length;
    if (clusters.length < ENOUGH_CHAINS || Math.min(some, notAll) < 10)
      scope.warn(
        "few-chains",
        `An interval over chains rests on fewer than ${ENOUGH_CHAINS} chains, or on fewer than 10 with each outcome, and is probably too narrow. Treat it as a rough guide.`,
      );
    const rate = sumBy(clusters, ({ sum }) => sum) / sumBy(clusters, ({ size }) => size);
    return [
      [
        measure,
        { rate, interval: clusterInterval(clusters, `chains.${measure}`, "chains", scope) },
      ] as const,
    ];
  });
  const longest = all.reduce((most, steps) => Math.max(most, steps.length), 0);
  return {
    system,
    order,
    group,
    runs: runs.length,
    chains: chains.length,
    unfinished: all.filter((steps) => !steps.every(finished)).length,
    ...Object.fromEntries(rates),
    survival: Array.from({ length: longest }, (_, k) =>
      mean(all.filter((steps) => steps.length > k).map((steps) => Number(prefixOf(steps) > k))),
    ),
  };
}
