import type { Cell } from "../../report/document.js";
import { cell, fixed } from "../../report/number-text.js";

/** The Monte Carlo error of a p. It has none where every rearrangement was enumerated. */
export function monteCarloCell(result: { monteCarloError?: number; enumerated?: boolean }): Cell {
  return cell(result.monteCarloError, (error) => (result.enumerated ? "exact" : fixed(error, 4)));
}
