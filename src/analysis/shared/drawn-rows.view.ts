import type { CoreResults } from "../../engine/core-results.js";
import { keepsRunsApart } from "./headlined.js";

/** The rows that a figure draws. It has no pooled row for runs that the report judges apart. */
export function drawnRows<Row extends { pooled?: boolean }>(
  rows: readonly Row[],
  results: CoreResults,
): Row[] {
  return rows.filter(({ pooled }) => !(pooled && keepsRunsApart(results)));
}
