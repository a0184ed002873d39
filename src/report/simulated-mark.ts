// Whatever a report shows of simulated data says so, since a table or figure may travel alone.
import type { CoreResults } from "../engine/core-results.js";
import type { Table } from "./document.js";

/** Undefined if no run is simulated. */
export function simulatedMark({ runs, pooled }: CoreResults): string | undefined {
  if (!pooled.simulated) return undefined;
  return runs.every((run) => run.simulated) ? "Simulated data" : "Partly simulated data";
}

export function markTables(tables: readonly Table[], results: CoreResults): Table[] {
  return tables.map((table) => ({ ...table, title: markTitle(table.title, results) }));
}

/** Adds the mark, if there is one. */
export function markTitle(title: string, results: CoreResults): string {
  const mark = simulatedMark(results)?.toLowerCase();
  if (!mark) return title;
  // A comma can't follow a question mark.
  return /[?!]$/.test(title) ? `${title} (${mark})` : `${title}, ${mark}`;
}
