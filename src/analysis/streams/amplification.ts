// Whether a system's runs vary more than its baseline's, beside what chance would give.
import { sumBy } from "../../model/collections.js";
import { fTail } from "../../stats/libraries.js";
import { sdOf, varianceScale, type SdKind } from "./cell-summary.js";
import { scoresOf, type BaselinePair } from "./stream-cells.js";

/** How often a system's runs vary more than its baseline's, in the same order and on the same group. */
export interface Amplification {
  cells: number;
  higher: number;
  /** Those whose SD is higher by over 50%. */
  muchHigher: number;
  /** The shares of cells that equal variances would give, with these numbers of runs. */
  chanceHigher: number;
  chanceMuchHigher: number;
}

const MUCH_HIGHER = 1.5;

/** Undefined if no pair has the same order and two runs a side. */
export function amplificationOf(
  allPairs: readonly BaselinePair[],
  sdKind: SdKind,
): Amplification | undefined {
  const pairs = allPairs.filter(
    ({ cell, baselineCell }) =>
      cell.order === baselineCell.order && cell.runs.length > 1 && baselineCell.runs.length > 1,
  );
  if (pairs.length === 0) return undefined;
  const countAbove = (factor: number): number =>
    pairs.filter((pair) => sdExceeds(pair, factor, sdKind)).length;
  const chanceAbove = (factor: number): number =>
    sumBy(pairs, (pair) => chanceOfExceeding(pair, factor, sdKind)) / pairs.length;
  return {
    cells: pairs.length,
    higher: countAbove(1),
    muchHigher: countAbove(MUCH_HIGHER),
    chanceHigher: chanceAbove(1),
    chanceMuchHigher: chanceAbove(MUCH_HIGHER),
  };
}

/** Whether the cell's SD is over `factor` times its baseline's, by more than rounding error. */
function sdExceeds({ cell, baselineCell }: BaselinePair, factor: number, sdKind: SdKind): boolean {
  return sdOf(scoresOf(cell), sdKind) > factor * sdOf(scoresOf(baselineCell), sdKind) * (1 + 1e-9);
}

/** With equal variances and normal scores, the ratio of two sample variances has an F distribution. */
function chanceOfExceeding(
  { cell, baselineCell }: BaselinePair,
  factor: number,
  sdKind: SdKind,
): number {
  const runs = cell.runs.length;
  const baselineRuns = baselineCell.runs.length;
  const ratio = (factor ** 2 * varianceScale(baselineRuns, sdKind)) / varianceScale(runs, sdKind);
  return fTail(ratio, runs - 1, baselineRuns - 1);
}
