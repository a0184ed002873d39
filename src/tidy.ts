// directedness/tidy: results as Arquero tables. It is an entry of its own since Arquero is slow to load.
import { table, type ColumnTable } from "arquero";
import type { Answers, Results } from "./analysis/results.js";
import { InputError } from "./model/problems.js";
import { columnsOf, rowsByTable, TOP, type Row } from "./report/tidy-rows.js";

export interface TidyResults {
  /** What was read of each run. */
  runs: ColumnTable;
  /** These three have a row for each run, and then one for all together, where `pooled` is true. */
  directedness: ColumnTable;
  spread: ColumnTable;
  netChange: ColumnTable;
  /** A row for each run, since gains are not pooled. Each agent's row is in `analyses`. */
  gain: ColumnTable;
  /** A row for each hypothesis in each group. */
  hypotheses: ColumnTable;
  /** A row for each term of those hypotheses' contrasts. */
  terms: ColumnTable;
  warnings: ColumnTable;
  /** A row for each detail of a warning, with its `run` or `group` if it has one. */
  warningDetails: ColumnTable;
  /** By an analysis's id: its `summary` of one row, and a table for each list that it holds. */
  analyses: Record<string, Record<string, ColumnTable>>;
}

/** These columns are there even if no row has a value, so that a script needn't look first. */
const USUAL_COLUMNS = {
  directedness: [
    "reason",
    "eligible",
    "targets",
    "repaired",
    "expected",
    "difference",
    "oddsRatio",
    "oddsRatioIntervalLow",
    "oddsRatioIntervalHigh",
    "p",
    "anytimeP",
  ],
  spread: ["reason", "eligible", "difference", "intervalLow", "intervalHigh", "p"],
  netChange: [
    "reason",
    "revisions",
    "repaired",
    "broken",
    "meanPoints",
    "intervalLow",
    "intervalHigh",
  ],
  gain: ["reason", "seed", "best", "observed", "estimate", "intervalLow", "intervalHigh"],
  hypotheses: [
    "id",
    "reason",
    "units",
    "estimate",
    "intervalLow",
    "intervalHigh",
    "p",
    "pAdjusted",
  ],
  warnings: ["code", "message"],
  warningDetails: ["code", "run", "group", "text"],
};

/**
 * Results with a row for each observation and a column for each value. An interval becomes two
 * columns, an infinite value is `Infinity`, and a value that is absent is `null`.
 *
 * @example tidy(await analyze(tables)).directedness.select("run", "repaired", "expected", "p").print()
 */
export function tidy(results: Results): TidyResults {
  if (results?.schemaVersion === undefined || !results.analyses) {
    throw new InputError(
      "tidy",
      "these are no results.",
      "Give what analyze or runPlan resolves to, after await.",
    );
  }
  const tableOf = (records: readonly object[], usual: readonly string[] = []): ColumnTable =>
    toArquero(rowsByTable(records).get(TOP) ?? [], results, usual);
  const answerTable = (key: keyof Answers): ColumnTable =>
    tableOf(answersOf(results, key), USUAL_COLUMNS[key]);
  const runs = results.runs.map((run) => ({
    ...run,
    directedness: undefined,
    spread: undefined,
    netChange: undefined,
    gain: undefined,
  }));
  return {
    runs: tableOf(runs),
    directedness: answerTable("directedness"),
    spread: answerTable("spread"),
    netChange: answerTable("netChange"),
    gain: tableOf(answersOf(results, "gain").slice(0, -1), USUAL_COLUMNS.gain),
    hypotheses: tableOf(results.hypotheses ?? [], USUAL_COLUMNS.hypotheses),
    terms: tableOf(termsOf(results)),
    warnings: tableOf(results.warnings, USUAL_COLUMNS.warnings),
    warningDetails: tableOf(detailsOf(results), USUAL_COLUMNS.warningDetails),
    analyses: Object.fromEntries(
      results.analyses.map((entry) => [entry.id, everyTable(entry, results)]),
    ),
  };
}

function answersOf({ runs, pooled }: Results, key: keyof Answers): object[] {
  return [...runs, pooled].map((summary) => ({
    run: summary.run,
    pooled: summary === pooled,
    simulated: summary.simulated,
    ...summary[key],
  }));
}

function termsOf({ hypotheses = [] }: Results): object[] {
  return hypotheses.flatMap(({ id, group, scoring, contrast, termMeans }) =>
    contrast.map((term, index) => ({ id, group, scoring, ...term, mean: termMeans?.[index] })),
  );
}

function detailsOf({ warnings }: Results): object[] {
  return warnings.flatMap(({ code, details = [] }) =>
    details.map((detail) => ({ code, ...detail })),
  );
}

function everyTable(entry: object, results: Results): Record<string, ColumnTable> {
  const tables = [...rowsByTable([entry])];
  return Object.fromEntries(tables.map(([name, rows]) => [name, toArquero(rows, results, [])]));
}

/** Every row says whether it rests on simulated data: its run's, if it has one, or else any. */
function toArquero(
  rows: readonly Row[],
  { runs, pooled }: Results,
  usual: readonly string[],
): ColumnTable {
  const simulatedByRun = new Map<unknown, boolean>(
    runs.map(({ run, simulated }) => [run, simulated]),
  );
  for (const row of rows) {
    if (!row.has("simulated"))
      row.set("simulated", simulatedByRun.get(row.get("run")) ?? pooled.simulated);
  }
  const columns = columnsOf(rows, [...usual, "simulated"]);
  return table(columns, [...columns.keys()]);
}
