// An analysis's results as labelled rows, for its tables and charts.
import type { CoreResults, Grouped } from "../engine/core-results.js";
import type { RunSummary } from "../engine/inventory.js";
import type { Analysed } from "../engine/quantity.js";
import { groupBy } from "../model/collections.js";
import { listOf, sliceLabel } from "../model/text.js";
import { textOf, type Table } from "./document.js";
import { partsOf, sliceColumns } from "./slice-labels.js";

export interface Labelled<Result> {
  label: string;
  result: Result;
}

/** One line of a table or a chart: a run, a group, or all runs pooled. */
export interface Row<Result> extends Labelled<Result> {
  /** The names that the label is made of, which a plan may replace in a figure. */
  parts: string[];
  /** For a group, the factor of each part. */
  factors?: string[];
  pooled?: boolean;
  /** Absent for the pooled row, and for a group. */
  run?: string;
  /** The name of a run's score. Rows with different ones share no axis. */
  metric?: string;
}

/** A name that would read as the pooled row's, and take its macros' keys. */
const LIKE_POOLED = /^[\W_]*pooled([\W_]+(partly[\W_]+)?simulated)?[\W_]*$/i;

/** A simulated run says so in its label, so that no table or chart can show it unmarked. */
export function runLabel(
  { run, simulated }: Pick<RunSummary, "run" | "simulated">,
  runCount: number,
): string {
  const name = runCount > 1 && LIKE_POOLED.test(run) ? `${run} (a run)` : run;
  return simulated && !/^simulated(-\d+)?$/.test(run) ? `${name} (simulated)` : name;
}

/** Returns a function that gives a run's label from its name. */
export function runLabeller(runs: readonly RunSummary[]): (run: string) => string {
  const labels = new Map(runs.map((summary) => [summary.run, runLabel(summary, runs.length)]));
  return (run) => labels.get(run) ?? run;
}

export function pooledLabel(runs: readonly { simulated: boolean }[]): string {
  if (!runs.some((run) => run.simulated)) return "Pooled";
  return runs.every((run) => run.simulated) ? "Pooled (simulated)" : "Pooled (partly simulated)";
}

/** Finds the pooled rows by their label, which a mark or a split may follow. */
export function withPooledRows(table: Table, runs: readonly RunSummary[]): Table {
  if (runs.length < 2 || table.pooledRows) return table;
  const pooled = pooledLabel(runs);
  const pooledRows = table.rows.flatMap(([first], index) => {
    const label = textOf(first).replace(/ \(descriptive\)$|: .*/, "");
    return label === pooled ? index : [];
  });
  return pooledRows.length > 0 ? { ...table, pooledRows } : table;
}

/** A row for each group if the analysis has groups, and otherwise for its runs and their pool. */
export function rowsOf<Result>(
  analysis: Analysed<Result> & { groups?: Grouped<Result>[] },
  results: CoreResults,
): Row<Result>[] {
  if (!analysis.groups) return runAndPooledRows(analysis, results);
  return analysis.groups.map((slice) => ({
    label: sliceLabel(slice),
    parts: partsOf(slice),
    factors: sliceColumns([slice]).headers,
    result: slice.result,
  }));
}

/** With one run there is no pooled row, since it would only repeat that run. */
export function runAndPooledRows<Result>(
  analysis: Analysed<Result>,
  results: CoreResults,
): Row<Result>[] {
  const rows = runRows(analysis.runs, results);
  if (rows.length <= 1) return rows;
  const label = pooledLabel(results.runs);
  const metric = rows.every((row) => row.metric === rows[0]!.metric) ? rows[0]!.metric : undefined;
  return [...rows, { label, parts: [label], pooled: true, metric, result: analysis.pooled }];
}

/** `byRun` is in the order of the results' runs. */
export function runRows<Result>(
  byRun: readonly { run: string; result: Result }[],
  results: CoreResults,
): Row<Result>[] {
  return byRun.map(({ run, result }, index) => {
    const summary = results.runs[index]!;
    const label = runLabel(summary, results.runs.length);
    return { label, parts: [label], run, metric: summary.metric, result };
  });
}

type Estimated<Result> = Extract<Result, { reason?: undefined }>;

/** The rows that have an estimate. The others have a reason in its place. */
export function estimated<Result extends { reason?: string }>(
  rows: readonly Row<Result>[],
): Row<Estimated<Result>>[] {
  return rows.filter((row): row is Row<Estimated<Result>> => row.result.reason === undefined);
}

/** Says in a row's label that its result is a description and no test, if it is. */
export function markDescriptive<Result extends { interpretation?: string }>(
  row: Row<Result>,
): Row<Result> {
  if (row.result.interpretation !== "descriptive") return row;
  return { ...row, label: `${row.label} (descriptive)`, parts: [...row.parts, "descriptive"] };
}

/** Notes on why cells are empty: a whole row's reason, or that of any of the `keys` shown. */
export function reasonNotes(
  rows: readonly Labelled<{ reason?: string; absent?: Record<string, string> }>[],
  keys: readonly string[],
): string[] {
  const gaps = rows.flatMap(({ label, result }) => {
    const reasons = new Set([result.reason, ...keys.map((key) => result.absent?.[key])]);
    return [...reasons]
      .filter((reason) => reason !== undefined)
      .map((reason) => ({ label, reason }));
  });
  return [...groupBy(gaps, ({ reason }) => reason)].map(([reason, gapsWithReason]) => {
    const labels = [...new Set(gapsWithReason.map(({ label }) => label))];
    return `Empty for ${listOf(labels)}: ${reason}`;
  });
}
