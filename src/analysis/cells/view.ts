import type { Presenter } from "../../report/view.js";
import { count } from "../../model/text.js";
import type { CellsEntry } from "./compute.js";
import { capital, cell, fixed, interval, points } from "../../report/number-text.js";
import { reasonNotes } from "../../report/row-labels.js";
import { sizes } from "../../report/view-tables.js";
import { labelOf, measureName, placer, sliceColumns, type View } from "../../report/view.js";

export function cellsView({ groups, measures, pairedBy, nonViable }: CellsEntry): View {
  const columns = sliceColumns(groups);
  const place = placer(groups);
  const names = measures.map(measureName);
  const isChange = measures.map(({ measure }) => measure === "net-change");
  const printers = isChange.map((change) => (change ? points : (value: number) => fixed(value, 1)));
  const titles = names.map((name, m) => `${capital(name)} (${isChange[m] ? "points" : "%"})`);
  const resampled = pairedBy ? `units of ${pairedBy.join(" and ")}` : "revisions";
  const means = groups.flatMap((own) =>
    own.result.means.map((result) => ({ label: labelOf(own), result })),
  );
  return {
    answer:
      `The table gives ${names.join(", ")} in ${count(groups.length, "cell")}. These are ` +
      "descriptions: comparing two cells takes a contrast, not their intervals.",
    tables: [
      {
        type: "table",
        id: "table-8-cells",
        title: "Table 8. Cell means",
        headers: [
          ...columns.headers,
          "Attempts",
          "Viable",
          ...titles.flatMap((title) => [title, "95% interval"]),
        ],
        labelColumns: columns.headers.length,
        rows: groups.map((own) => [
          ...columns.of(own),
          cell(own.result.attempts),
          cell(own.result.viable),
          ...own.result.means.flatMap((mean, m) => [
            cell(mean.meanPoints, printers[m]),
            interval(mean.interval, printers[m]!),
          ]),
        ]),
        notes: [
          `Intervals resample ${resampled}. A non-viable child ${nonViable === "drop" ? "is left out" : "counts as its parent unchanged"}.`,
          ...reasonNotes(means, ["interval"]),
        ],
      },
    ],
    panels: measures.map(({ measure }, m) => {
      const own = groups.filter(({ result }) => result.means[m]!.reason === undefined);
      if (own.length === 0) return undefined;
      const earlier = measures.slice(0, m).filter((other) => other.measure === measure).length;
      const marks = own.map((slice) => ({
        ...place(slice),
        estimate: slice.result.means[m]!.meanPoints,
        interval: slice.result.means[m]!.interval,
      }));
      return {
        name: earlier > 0 ? `${measure}-${earlier + 1}` : measure,
        figure: "figure-7",
        title: capital(measure.replace("-", " ")),
        caption: `Mean ${names[m]} by ${columns.headers.join(", ") || "cell"}, with its 95% bootstrap interval over ${resampled} (${sizes(own.map(({ result }) => result.means[m]!.units!))}).`,
        plots: [{ kind: "rows", axis: { title: titles[m]! }, marks }],
      };
    }),
  };
}

export const cellsPresenter: Presenter<CellsEntry> = { title: "Cells", view: cellsView };
