import type { Slice } from "../engine/groups.js";
import type { Analysed } from "../engine/quantity.js";
import { groupBy } from "../model/collections.js";
import { listOf, sliceLabel } from "../model/text.js";
import type { Grouped } from "../engine/core-results.js";
import type { Results } from "../analysis/results.js";

/** One line of a table or a chart: a run, a group, or all runs pooled. */
export interface Row<Result> {
  label: string;
  /** The names that the label is made of, which a plan may replace in a figure. */
  parts: string[];
  /** Absent for the pooled row, and for a group. */
  run?: string;
  result: Result;
}

/** A simulated run says so in its label, so that no table or chart can show it unmarked. */
export function runLabel({ run, simulated }: { run: string; simulated: boolean }): string {
  return simulated && !/^simulated(-\d+)?$/.test(run) ? `${run} (simulated)` : run;
}

export function pooledLabel(runs: readonly { simulated: boolean }[]): string {
  if (!runs.some((run) => run.simulated)) return "Pooled";
  return runs.every((run) => run.simulated) ? "Pooled (simulated)" : "Pooled (partly simulated)";
}

/** An analysis's groups if it has any, and otherwise its runs. */
export function rowsOf<Result>(
  analysis: Analysed<Result> & { groups?: Grouped<Result>[] },
  results: Results,
): Row<Result>[] {
  return (
    analysis.groups?.map((own) => ({
      label: sliceLabel(own),
      parts: partsOf(own),
      result: own.result,
    })) ?? runRows(analysis, results)
  );
}

/** With one run, the pooled row would only repeat it. */
export function runRows<Result>(analysis: Analysed<Result>, results: Results): Row<Result>[] {
  const rows = eachRun(analysis.runs, results);
  const label = pooledLabel(results.runs);
  return rows.length > 1 ? [...rows, { label, parts: [label], result: analysis.pooled }] : rows;
}

export function eachRun<Result>(
  own: { run: string; result: Result }[],
  { runs }: Results,
): Row<Result>[] {
  return own.map((row, index) => ({
    ...row,
    label: runLabel(runs[index]!),
    parts: [runLabel(runs[index]!)],
  }));
}

export function partsOf({ group, scoring }: Slice): string[] {
  const parts = [...Object.values(group), ...(scoring === undefined ? [] : [scoring])];
  return parts.length > 0 ? parts : ["All"];
}

type Estimated<Result> = Extract<Result, { reason?: undefined }>;

export function estimated<Result extends { reason?: string }>(
  rows: readonly Row<Result>[],
): Row<Estimated<Result>>[] {
  return rows.filter((row): row is Row<Estimated<Result>> => row.result.reason === undefined);
}

export function markDescriptive<Result extends { interpretation?: string }>(
  row: Row<Result>,
): Row<Result> {
  const descriptive = row.result.interpretation === "descriptive";
  return descriptive
    ? { ...row, label: `${row.label} (descriptive)`, parts: [...row.parts, "descriptive"] }
    : row;
}

/** Why cells are empty: a whole row's reason, or that of any of the `keys` shown. */
export function reasonNotes(
  rows: readonly Omit<Row<{ reason?: string; absent?: Record<string, string> }>, "parts">[],
  keys: readonly string[],
): string[] {
  const reasons = rows.flatMap(({ label, result }) => {
    const own = new Set([result.reason, ...keys.map((key) => result.absent?.[key])]);
    return [...own].flatMap((reason) => (reason === undefined ? [] : [{ label, reason }]));
  });
  return [...groupBy(reasons, ({ reason }) => reason)].map(
    ([reason, own]) => `Empty for ${listOf(own.map(({ label }) => label))}: ${reason}`,
  );
}
