import type { Measure } from "../../engine/measures.js";
import { count } from "../../model/text.js";
import type { Cell, Table } from "../../report/document.js";
import type { Panel } from "../../report/figures/plot.js";
import { capital, cell, fixed, interval, points } from "../../report/number-text.js";
import { sizes } from "../../report/panel-parts.js";
import { reasonNotes } from "../../report/row-labels.js";
import { labelOf, sliceColumns } from "../../report/slice-labels.js";
import type { Presenter, View } from "../../report/view.js";
import { isInPoints, measureName, unitOf } from "../shared/measure-name.view.js";
import type { CellMean, CellsEntry } from "./compute.js";
import { placer } from "./placement.view.js";

export const cellsPresenter: Presenter<CellsEntry> = {
  title: "Cells",
  view: cellsView,
  compares: () => "cells",
};

function cellsView(entry: CellsEntry): View {
  const { groups, measures } = entry;
  return {
    answer:
      `The table gives ${measures.map(measureName).join(", ")} in ${count(groups.length, "cell")}. ` +
      "These are descriptions: comparing two cells takes a contrast, not their intervals.",
    tables: [meansTable(entry)],
    panels: measures.map((_, index) => measurePanel(entry, index)),
  };
}

function meansTable(entry: CellsEntry): Table {
  const { groups, measures } = entry;
  const columns = sliceColumns(groups);
  return {
    type: "table",
    id: "table-8-cells",
    title: "Table 8. Cell means",
    headers: [
      ...columns.headers,
      "Attempts",
      "Viable",
      ...measures.flatMap((measure) => [measureTitle(measure), "95% interval"]),
    ],
    labelColumns: columns.headers.length,
    rows: groups.map((slice) => [
      ...columns.cellsOf(slice),
      cell(slice.result.attempts),
      cell(slice.result.viable),
      ...slice.result.means.flatMap((mean, index) => meanCells(mean, measures[index]!)),
    ]),
    notes: meansNotes(entry),
  };
}

function meanCells(mean: CellMean, measure: Measure): Cell[] {
  const print = isInPoints(measure) ? points : (share: number) => fixed(share, 1);
  return [cell(mean.meanPoints, print), interval(mean.interval, print)];
}

function meansNotes(entry: CellsEntry): string[] {
  const fate = entry.nonViable === "drop" ? "is left out" : "counts as its parent unchanged";
  const means = entry.groups.flatMap((slice) =>
    slice.result.means.map((result) => ({ label: labelOf(slice), result })),
  );
  return [
    `Intervals resample ${resampledUnits(entry)}. A non-viable child ${fate}.`,
    ...reasonNotes(means, ["interval"]),
  ];
}

/** The panel of the measure at an index. */
function measurePanel(entry: CellsEntry, index: number): Panel | undefined {
  const { groups, measures } = entry;
  const estimates = groups.flatMap((slice) => {
    const mean = slice.result.means[index]!;
    return mean.reason === undefined ? { slice, mean } : [];
  });
  if (estimates.length === 0) return undefined;

  const measure = measures[index]!;
  const keys = sliceColumns(groups).headers.join(", ") || "cell";
  const units = sizes(estimates.map(({ mean }) => mean.units));
  const place = placer(groups);
  const marks = estimates.map(({ slice, mean }) => ({
    ...place(slice),
    estimate: mean.meanPoints,
    interval: mean.interval,
  }));
  return {
    name: panelName(measures, index),
    figure: "figure-7",
    title: capital(measure.measure.replace("-", " ")),
    caption:
      `Mean ${measureName(measure)} by ${keys}, with its 95% bootstrap interval over ` +
      `${resampledUnits(entry)} (${units}).`,
    plots: [{ kind: "rows", axis: { title: measureTitle(measure) }, marks }],
  };
}

/** A plan may ask for one measure on several splits, so later panels of a name are numbered. */
function panelName(measures: readonly Measure[], index: number): string {
  const { measure } = measures[index]!;
  const earlier = measures.slice(0, index).filter((other) => other.measure === measure).length;
  return earlier > 0 ? `${measure}-${earlier + 1}` : measure;
}

function measureTitle(measure: Measure): string {
  return `${capital(measureName(measure))} (${unitOf(measure)})`;
}

function resampledUnits({ pairedBy }: CellsEntry): string {
  return pairedBy ? `units of ${pairedBy.join(" and ")}` : "revisions";
}
