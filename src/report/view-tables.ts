// What the views of the three quantities share.
import type { AnalysisEntry } from "../analysis/results.js";
import type { Results } from "../analysis/results.js";
import type { Table } from "./document.js";
import type { View } from "./view.js";

type QuantityEntry = Extract<AnalysisEntry, { kind: "directedness" | "spread" | "net-change" }>;

/** Says which data the answer is about, and shows nothing where there is no estimate. */
export function quantityView(entry: QuantityEntry, results: Results, view: View): View {
  const answered = ({ result }: { result: { reason?: string } }): boolean =>
    result.reason === undefined;
  const hasEstimates = (entry.groups ?? entry.runs).some(answered);
  const pooledRuns = entry.runs.filter(answered).length;
  const { reason } = entry.pooled;
  const usesDraw = entry.kind !== "net-change" && hasEstimates;
  return {
    ...view,
    answer:
      hasEstimates && reason
        ? `There is no pooled answer. ${reason} The table gives each apart.`
        : view.answer,
    tables: hasEstimates ? view.tables.map((table) => headedFor(entry, table)) : [],
    scope: [
      pooledRuns > 1 && !reason && `${pooledRuns} runs pooled`,
      Object.keys(entry.groups?.[0]?.group ?? {}).length > 0 && "all groups together",
      entry.scoring && `scoring ${entry.scoring}`,
      usesDraw && results.runs.some((run) => run.drawAssumed) && "random draw assumed",
    ].filter((part) => typeof part === "string"),
  };
}

/** These tables have a row a run, unless the plan groups them. */
function headedFor({ groups }: QuantityEntry, table: Table): Table {
  if (!groups) return table;
  const keys = [
    ...Object.keys(groups[0]!.group),
    ...(groups[0]!.scoring === undefined ? [] : ["scoring"]),
  ];
  return { ...table, headers: [keys.join(", "), ...table.headers.slice(1)] };
}

/** "n = 15 to 23". A list would mislead, since a plan may reorder the rows. */
export function sizes(counts: readonly number[]): string {
  const least = Math.min(...counts);
  const most = Math.max(...counts);
  return least === most ? `n = ${least}` : `n = ${least} to ${most}`;
}

export const percent = (
  range: readonly [number, number] | undefined,
): [number, number] | undefined => range && [100 * range[0], 100 * range[1]];
