import type { CoreResults } from "../../engine/core-results.js";
import { rowsOf, type Labelled, type Row } from "../../report/row-labels.js";
import { partsOf } from "../../report/slice-labels.js";
import type { Change } from "./child-changes.js";
import type { NetChange, NetChangeEntry } from "./compute.js";

/** A run, a group or the pool, on one split or on all tasks. */
export interface SplitRow extends Labelled<NetChange> {
  split?: string;
  /** Its label and its series in a chart. */
  chartLabel: string[];
  series?: string;
  /** Each viable child's change. */
  childPoints: number[];
}

interface WholeRow extends Omit<SplitRow, "split" | "childPoints"> {
  changes: Pick<Change, "split" | "points">[];
}

/** Where tasks have splits, each is reported apart and never summed with the others. */
export function splitRows(entry: NetChangeEntry, results: CoreResults): SplitRow[] {
  return rowsOf(entry, results)
    .map((row, index) => withChanges(row, index, entry))
    .flatMap(bySplit);
}

function withChanges(row: Row<NetChange>, index: number, entry: NetChangeEntry): WholeRow {
  const { label, result } = row;
  if (entry.groups) {
    const { group, scoring, changes } = entry.groups[index]!;
    return { label, result, chartLabel: partsOf({ group }), series: scoring, changes };
  }
  const isPooled = row.run === undefined;
  const changes = entry.changes.filter(
    ({ viable, run }) => viable && (isPooled || run === row.run),
  );
  return { label, result, chartLabel: row.parts, changes };
}

function bySplit({ label, result, chartLabel, series, changes }: WholeRow): SplitRow[] {
  const pointsOn = (split: string | undefined): number[] =>
    changes.filter((change) => change.split === split).map((change) => change.points);
  if (!result.bySplit) {
    return [{ label, result, chartLabel, series, childPoints: pointsOn(undefined) }];
  }
  return result.bySplit.map(({ split, shown, ...estimate }) => ({
    label: `${label}: ${split}${shown ? " (shown)" : ""}`,
    result: estimate,
    split,
    chartLabel: [...chartLabel, split],
    series,
    childPoints: pointsOn(split),
  }));
}
