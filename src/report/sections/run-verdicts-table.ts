import type { CoreResults } from "../../engine/core-results.js";
import type { Table } from "../document.js";
import { pooledLabel, runLabel } from "../row-labels.js";
import { markTables } from "../simulated-mark.js";
import type { Section } from "./analysis-sections.js";

/** One table with a line a run, or none for a single run. Only the first analysis of a kind is in it. */
export function runVerdictsTables(results: CoreResults, sections: readonly Section[]): Table[] {
  const { runs } = results;
  const columns = sections
    .filter(({ position }) => position === 0)
    .flatMap((section) => section.byRun)
    .filter(({ cells }) => cells.some((cell) => cell !== undefined));
  if (runs.length < 2 || columns.length === 0) return [];
  const rows = runs.map((run, index) => [
    runLabel(run, runs.length),
    ...columns.map(({ cells }) => cells[index]),
  ]);
  const isPooled = columns.some(({ pooled }) => pooled !== undefined);
  if (isPooled) rows.push([pooledLabel(runs), ...columns.map(({ pooled }) => pooled)]);
  const table: Table = {
    type: "table",
    id: "verdicts-by-run",
    title: "Each run",
    headers: ["Run", ...columns.map(({ header }) => header)],
    labelColumns: columns.length + 1,
    rows,
    pooledRows: isPooled ? [runs.length] : undefined,
    notes: ["A run's verdict allows for the number of runs."],
  };
  return markTables([table], results);
}
