import { sumBy } from "../../model/collections.js";
import { fTail, mean, sampleVariance } from "../../stats/libraries.js";
import { allAmong } from "../../stats/pass-at-k.js";
import { sizeForPower } from "../../stats/t-test.js";
import { absences, type Absent } from "../../engine/quantity.js";
import { scoresOf, type Cell, type CellKey } from "./stream-cells.js";

/** Scores are in points. */
export interface StreamCell extends CellKey {
  runs: number;
  tasks: number;
  scores: number[];
  mean: number;
  sd?: number;
  /** The best run minus the worst. */
  gap?: number;
  /** pass@k and pass^k, at index k − 1, as fractions. Empty for totals. */
  passAny: number[];
  passAll: number[];
  /** Runs of each of two such systems that would show the stated gain, with 80% power. */
  runsNeeded?: number;
  absent?: Absent;
}

export type SdKind = "population" | "sample";
export const ONE_RUN = "Variance can't be estimated from one run.";

const divisorShare = (n: number, kind: SdKind): number => (kind === "sample" ? 1 : (n - 1) / n);

function sdOf(scores: number[], kind: SdKind): number {
  // Equal scores must give 0, which their mean's rounding could spoil.
  return Math.max(...scores) - Math.min(...scores) < 1e-11
    ? 0
    : Math.sqrt(sampleVariance(scores) * divisorShare(scores.length, kind));
}

/** A few runs can agree by luck, so a study is never sized for less variation than its group's cells have together. */
function planningSd(cell: Cell, all: readonly Cell[]): number {
  const repeated = all
    .filter(({ group, runs }) => group === cell.group && runs.length > 1)
    .map(scoresOf);
  const pooled =
    sumBy(repeated, (own) => (own.length - 1) * sampleVariance(own)) /
    sumBy(repeated, (own) => own.length - 1);
  return Math.max(sdOf(scoresOf(cell), "sample"), Math.sqrt(pooled));
}

export function summarizeCell(
  cell: Cell,
  all: readonly Cell[],
  kind: SdKind,
  gain: number,
  alpha: number,
): StreamCell {
  const { system, order, group, runs } = cell;
  const scores = scoresOf(cell);
  const n = runs.length;
  const passes = runs.every(({ episodes }) => episodes)
    ? runs[0]!.episodes!.map((_, t) => runs.filter(({ episodes }) => episodes![t]?.passed).length)
    : [];
  const byK = (estimate: (passed: number, k: number) => number): number[] =>
    passes.length > 0
      ? scores.map((_, k) => mean(passes.map((passed) => estimate(passed, k + 1))))
      : [];
  const varies = n > 1 && sdOf(scores, kind) > 0;
  return {
    system,
    order,
    group,
    runs: n,
    tasks: runs[0]!.tasks,
    scores,
    mean: mean(scores),
    ...(n > 1 && { sd: sdOf(scores, kind), gap: Math.max(...scores) - Math.min(...scores) }),
    passAny: byK((passed, k) => 1 - allAmong(n - passed, n, k)),
    passAll: byK((passed, k) => allAmong(passed, n, k)),
    runsNeeded: varies ? sizeForPower(gain / planningSd(cell, all), alpha, 0.8) : undefined,
    ...absences({
      sd: n < 2 && ONE_RUN,
      gap: n < 2 && ONE_RUN,
      runsNeeded: !varies && (n < 2 ? ONE_RUN : "Every run has the same score."),
    }),
  };
}

/** How often a system's runs vary more than its baseline's, in the same order and on the same group. */
export interface Amplification {
  cells: number;
  higher: number;
  /** By over 50%. */
  muchHigher: number;
  /** The shares of cells that equal variances would give, with these numbers of runs. */
  chanceHigher: number;
  chanceMuchHigher: number;
}

/** Undefined if no pair has two runs a side. */
export function amplificationOf(
  all: readonly [own: Cell, baseline: Cell][],
  kind: SdKind,
): Amplification | undefined {
  const pairs = all
    .filter(
      ([own, base]) => own.order === base.order && own.runs.length > 1 && base.runs.length > 1,
    )
    .map((pair) => pair.map(scoresOf) as [number[], number[]]);
  if (pairs.length === 0) return undefined;
  const above = (factor: number): number =>
    pairs.filter(([own, base]) => sdOf(own, kind) > factor * sdOf(base, kind) * (1 + 1e-9)).length;
  const chance = (factor: number): number =>
    sumBy(pairs, ([{ length: n }, { length: m }]) =>
      fTail((factor ** 2 * divisorShare(m, kind)) / divisorShare(n, kind), n - 1, m - 1),
    ) / pairs.length;
  return {
    cells: pairs.length,
    higher: above(1),
    muchHigher: above(1.5),
    chanceHigher: chance(1),
    chanceMuchHigher: chance(1.5),
  };
}
