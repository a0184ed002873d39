// A cell's mean, and how much its runs vary.
import { absences, type Absent } from "../../engine/absence.js";
import { sumBy } from "../../model/collections.js";
import { sameScore } from "../../model/scores.js";
import { mean, sampleVariance } from "../../stats/libraries.js";
import { allAmong } from "../../stats/pass-at-k.js";
import { sizeForPower } from "../../stats/t-test.js";
import { keyOf, scoresOf, type CellKey, type CellRuns } from "./stream-cells.js";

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

const POWER = 0.8;

/** `gain`, in points, is the difference that `runsNeeded` is for. */
export function summarizeCell(
  cell: CellRuns,
  allCells: readonly CellRuns[],
  sdKind: SdKind,
  gain: number,
  alpha: number,
): StreamCell {
  const scores = scoresOf(cell);
  const oneRun = scores.length < 2;
  const sd = oneRun ? undefined : sdOf(scores, sdKind);
  const hasSpread = varies(scores);
  return {
    ...keyOf(cell),
    runs: scores.length,
    tasks: cell.runs[0]!.tasks,
    scores,
    mean: mean(scores),
    sd,
    gap: oneRun ? undefined : gapOf(scores),
    ...passRatesOf(cell),
    runsNeeded: hasSpread
      ? sizeForPower(gain / planningSd(cell, allCells), alpha, POWER)
      : undefined,
    ...absences({
      sd: oneRun && ONE_RUN,
      gap: oneRun && ONE_RUN,
      runsNeeded: !hasSpread && (oneRun ? ONE_RUN : "Every run has the same score."),
    }),
  };
}

/** Whether scores differ by more than the rounding of their sums, on whatever scale they are. */
export function varies(scores: readonly number[]): boolean {
  return !sameScore(Math.min(...scores), Math.max(...scores));
}

export function sdOf(scores: number[], sdKind: SdKind): number {
  if (!varies(scores)) return 0;
  return Math.sqrt(sampleVariance(scores) * varianceScale(scores.length, sdKind));
}

/** What turns the sample variance of this many runs into a variance of the kind asked for. */
export function varianceScale(runs: number, sdKind: SdKind): number {
  return sdKind === "sample" ? 1 : (runs - 1) / runs;
}

function gapOf(scores: readonly number[]): number {
  return Math.max(...scores) - Math.min(...scores);
}

/** The unbiased estimates, for each k up to the number of runs, that any or all of k runs pass a task. */
function passRatesOf({ runs }: CellRuns): Pick<StreamCell, "passAny" | "passAll"> {
  const passAny: number[] = [];
  const passAll: number[] = [];
  if (runs.some(({ episodes }) => !episodes)) return { passAny, passAll };
  const passesByTask = runs[0]!.episodes!.map(
    (_, task) => runs.filter(({ episodes }) => episodes![task]?.passed).length,
  );
  const total = runs.length;
  for (let k = 1; k <= total; k++) {
    passAny.push(mean(passesByTask.map((passes) => 1 - allAmong(total - passes, total, k))));
    passAll.push(mean(passesByTask.map((passes) => allAmong(passes, total, k))));
  }
  return { passAny, passAll };
}

/** A few runs can agree by luck, so a study is never sized for less variation than its group's cells have together. */
function planningSd(cell: CellRuns, allCells: readonly CellRuns[]): number {
  const repeated = allCells.filter(({ group, runs }) => group === cell.group && runs.length > 1);
  const samples = repeated.map(scoresOf);
  const sumOfSquares = sumBy(samples, (scores) => (scores.length - 1) * sampleVariance(scores));
  const degreesOfFreedom = sumBy(samples, (scores) => scores.length - 1);
  return Math.max(sdOf(scoresOf(cell), "sample"), Math.sqrt(sumOfSquares / degreesOfFreedom));
}
