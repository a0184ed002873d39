import type { DirectednessEstimate } from "../directedness/estimate.js";
import type { SpreadEstimate } from "../spread/compute.js";
import type { DirectednessEntry } from "../directedness/compute.js";
import type { Results } from "../results.js";
import type { SpreadEntry } from "../spread/compute.js";
import type { Cell, Table } from "../../report/document.js";
import { cell, interval, pValue, rate, rateChange } from "../../report/number-text.js";
import { markDescriptive, rowsOf } from "../../report/row-labels.js";

/** Directedness beside spread, by group and by cause, where a plan asks for both of the same groups. */
export function table4(entry: DirectednessEntry, results: Results): Table | undefined {
  const selection = ({ where, causes, groups }: DirectednessEntry | SpreadEntry): string =>
    JSON.stringify([where, causes, groups?.map(({ group, scoring }) => [group, scoring])]);
  const spread = results.analyses
    .filter((own) => own.kind === "spread")
    .find((own) => selection(own) === selection(entry));
  if (!entry.groups || !spread) return undefined;

  const row = (
    label: string,
    cause: string,
    d: Partial<DirectednessEstimate>,
    s?: Partial<SpreadEstimate>,
  ): Cell[] => [
    label,
    cause,
    cell(d.eligible),
    cell(d.targetRate, rate),
    cell(d.otherRate, rate),
    cell(d.difference, rateChange),
    interval(d.differenceInterval, rateChange),
    cell(d.p, pValue),
    cell(s?.difference, rateChange),
    interval(s?.interval, rateChange),
    cell(s?.p, pValue),
  ];
  return {
    type: "table",
    id: "table-4-directedness-and-spread",
    title: "Table 4. Directedness and spread by group and cause",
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
    rows: rowsOf(entry, results)
      .map(markDescriptive)
      .flatMap(({ label, result }, index) => {
        const reach = spread.groups![index]!.result;
        // A single cause that covers every revision would only repeat the row for all.
        const causes =
          result.byCause?.filter(
            (own) => own.otherRate !== result.otherRate || own.eligible !== result.eligible,
          ) ?? [];
        return [
          row(label, "all", result, reach),
          ...causes.map((own) =>
            row(
              label,
              own.cause,
              own,
              reach.byCause?.find(({ cause }) => cause === own.cause),
            ),
          ),
        ];
      }),
    notes: [
      "Within a cause, each target is compared only with failures of that cause. Category: the " +
        "spread. Both p are one-sided and unadjusted. A dash is a value that too few revisions give.",
    ],
  };
}
