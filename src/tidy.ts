// directedness/tidy: results as Arquero tables. It is an entry of its own since Arquero is slow to load.
import { table, type ColumnTable } from "arquero";
import type { Answers, Results } from "./analysis/results.js";
import { columnsOf, rowsByTable, type Row } from "./report/tidy-rows.js";

export interface TidyResults {
  /** What was read of each run. */
  runs: ColumnTable;
  /** These three have a row for each run, and then one for all together, where `pooled` is true. */
  directedness: ColumnTable;
  spread: ColumnTable;
  netChange: ColumnTable;
  /** A row for each hypothesis in each group. */
  hypotheses: ColumnTable;
  warnings: ColumnTable;
  /** By an analysis's id: its `summary` of one row, and a table for each list that it holds. */
  analyses: Record<string, Record<string, ColumnTable>>;
}

/**
 * Results with a row for each observation and a column for each value. An interval becomes two
 * columns, an infinite value is `Infinity`, and a value that is absent is `null`.
 *
 * @example tidy(await analyze(tables)).directedness.select("run", "repaired", "expected", "p").print()
 */
export function tidy(results: Results): TidyResults {
  const runs = results.runs.map((run) => ({
    ...run,
    directedness: undefined,
    spread: undefined,
    netChange: undefined,
  }));
  return {
    runs: topTable(runs),
    directedness: answerTable(results, "directedness"),
    spread: answerTable(results, "spread"),
    netChange: answerTable(results, "netChange"),
    hypotheses: topTable(results.hypotheses ?? []),
    warnings: topTable(results.warnings),
    analyses: Object.fromEntries(results.analyses.map((entry) => [entry.id, everyTable(entry)])),
  };
}

function answerTable({ runs, pooled }: Results, key: keyof Answers): ColumnTable {
  const answers = [...runs, pooled].map((summary) => ({
    run: summary.run,
    pooled: summary === pooled,
    simulated: summary.simulated ?? false,
    ...summary[key],
  }));
  return topTable(answers);
}

const TOP = "summary";

/** The records themselves, without the lists inside them. */
function topTable(records: readonly object[]): ColumnTable {
  return toArquero(rowsByTable(records, TOP).get(TOP) ?? []);
}

function everyTable(entry: object): Record<string, ColumnTable> {
  const tables = [...rowsByTable([entry], TOP)];
  return Object.fromEntries(tables.map(([name, rows]) => [name, toArquero(rows)]));
}

function toArquero(rows: readonly Row[]): ColumnTable {
  const columns = columnsOf(rows);
  return table(columns, [...columns.keys()]);
}
