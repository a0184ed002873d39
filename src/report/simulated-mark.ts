// Whatever a report shows of simulated data says so, since a table or figure may travel alone.
import type { CoreResults } from "../engine/core-results.js";
import type { Table } from "./document.js";

/** Undefined if no run is simulated. */
export function simulatedMark({ runs, pooled }: CoreResults): string | undefined {
  if (!pooled.simulated) return undefined;
  return runs.every((run) => run.simulated) ? "Simulated data" : "Partly simulated data";
}

/** Adds the mark, if there is one, to each table's title. */
export function markTables(tables: readonly Table[], results: CoreResults): Table[] {
  const mark = simulatedMark(results);
  if (!mark) return [...tables];
  return tables.map((table) => ({ ...table, title: marked(table.title, mark.toLowerCase()) }));
}

/** A comma can't follow a question mark. */
function marked(title: string, mark: string): string {
  return /[?!]$/.test(title) ? `${title} (${mark})` : `${title}, ${mark}`;
}
