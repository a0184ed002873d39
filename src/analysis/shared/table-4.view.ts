// Table 4: directedness beside spread, by group and by cause.
import type { CoreResults } from "../../engine/core-results.js";
import type { Cell, Table } from "../../report/document.js";
import { cell, interval, pValue, rate, rateChange } from "../../report/number-text.js";
import { markDescriptive, rowsOf } from "../../report/row-labels.js";
import { entriesOf } from "../../report/view.js";
import type { Directedness, DirectednessEntry } from "../directedness/compute.js";
import type { DirectednessEstimate } from "../directedness/estimate.js";
import type { Spread, SpreadEntry } from "../spread/compute.js";
import type { SpreadEstimate } from "../spread/spread-estimate.js";

/** Undefined unless the plan asks for both quantities of the same groups. */
export function table4(entry: DirectednessEntry, results: CoreResults): Table | undefined {
  const spreadEntry = entriesOf<SpreadEntry>(results, "spread").find(
    (candidate) => coverageKey(candidate) === coverageKey(entry),
  );
  if (!entry.groups || !spreadEntry) return undefined;
  const groups = rowsOf(entry, results).map(markDescriptive);
  return {
    type: "table",
    id: "table-4-directedness-and-spread",
    title: "Directedness and spread by group and cause",
    headers: [
      "Group",
      "Cause",
      "M",
      "Target",
      "Other",
      "Difference",
      "95% interval",
      "p",
      "Category",
      "95% interval",
      "p",
    ],
    labelColumns: 2,
    rows: groups.flatMap(({ label, result }, index) =>
      groupRows(label, result, spreadEntry.groups![index]!.result),
    ),
    notes: [
      "Within a cause, each target is compared only with failures of that cause. Category: the " +
        "spread. Both p are one-sided and unadjusted; the tables of each quantity have Holm's. A dash is a value that too few revisions give.",
    ],
  };
}

/** Two analyses have the same key if they cover the same attempts, causes and groups. */
function coverageKey({ where, causes, groups }: DirectednessEntry | SpreadEntry): string {
  return JSON.stringify([where, causes, groups?.map(({ group, scoring }) => [group, scoring])]);
}

/** A row for the whole group, and then one for each cause. */
function groupRows(label: string, directedness: Directedness, spread: Spread): Cell[][] {
  const rows = [[label, "all", ...estimateCells(directedness, spread)]];
  for (const within of directedness.byCause ?? []) {
    // A single cause that covers every revision would only repeat the group's row.
    const repeatsGroup =
      within.otherRate === directedness.otherRate && within.eligible === directedness.eligible;
    if (repeatsGroup) continue;
    const spreadWithin = spread.byCause?.find(({ cause }) => cause === within.cause);
    rows.push([label, within.cause, ...estimateCells(within, spreadWithin)]);
  }
  return rows;
}

function estimateCells(
  directedness: Partial<DirectednessEstimate>,
  spread: Partial<SpreadEstimate> | undefined,
): Cell[] {
  return [
    cell(directedness.eligible),
    cell(directedness.targetRate, rate),
    cell(directedness.otherRate, rate),
    cell(directedness.difference, rateChange),
    interval(directedness.differenceInterval, rateChange),
    cell(directedness.p, pValue),
    cell(spread?.difference, rateChange),
    interval(spread?.interval, rateChange),
    cell(spread?.p, pValue),
  ];
}
