import type { CoreResults } from "../../engine/core-results.js";
import { placeOf, placeOfSlice, within, type Place } from "../../report/panel-parts.js";
import { rowsOf, type Labelled, type Row } from "../../report/row-labels.js";
import type { SplitEstimate } from "./change-summary.js";
import type { BriefChange, NetChange, NetChangeEntry } from "./compute.js";

/** A run, a group or the pool, on one split or on all tasks. */
export interface SplitRow extends Labelled<NetChange> {
  split?: string;
  exposure?: Exposure;
  /** Its row and its series in a chart. */
  place: Place;
  series?: string;
  pooled?: boolean;
  metric?: string;
  /** Each viable child's change. */
  changes: BriefChange[];
}

type WholeRow = Omit<SplitRow, "split">;

/** What the loop saw of a split. The text and the table both go by it. */
export type Exposure = "shown" | "held out" | "maybe shown" | "not shown";

export function exposureOf({ shown, heldOut }: SplitEstimate): Exposure {
  if (shown) return "shown";
  if (heldOut) return "held out";
  return shown === undefined ? "maybe shown" : "not shown";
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
    return { label, result, place: placeOfSlice({ group }), series: scoring, changes };
  }
  const isPooled = row.run === undefined;
  const changes = entry.changes.filter(
    ({ viable, run }) => viable && (isPooled || run === row.run),
  );
  return { label, result, place: placeOf(row), pooled: isPooled, metric: row.metric, changes };
}

function bySplit(row: WholeRow): SplitRow[] {
  const { label, result, place, series, pooled, metric } = row;
  const changesOn = (split: string | undefined): BriefChange[] =>
    row.changes.filter((change) => change.split === split);
  if (!result.bySplit) return [{ ...row, changes: changesOn(undefined) }];
  return result.bySplit.map((onSplit) => {
    const { split } = onSplit;
    const exposure = exposureOf(onSplit);
    return {
      label: `${label}: ${split}${exposure === "not shown" ? "" : ` (${exposure})`}`,
      result: onSplit,
      split,
      exposure,
      place: within(place, "split", split),
      series,
      pooled,
      metric,
      changes: changesOn(split),
    };
  });
}
