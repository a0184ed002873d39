import type { CoreResults } from "../../engine/core-results.js";
import type { Measure } from "../../engine/measures.js";
import { distinct } from "../../model/collections.js";
import { isScoreMeasure } from "../../model/score-measures.js";
import { count } from "../../model/text.js";
import type { Cell, Table } from "../../report/document.js";
import { cell, interval } from "../../report/number-text.js";
import { reasonNotes, type Labelled } from "../../report/row-labels.js";
import { labelOf, sliceColumns } from "../../report/slice-labels.js";
import type { Presenter, View } from "../../report/view.js";
import {
  gradedCaution,
  measureName,
  SCORE_NOTE,
  valuePrinter,
} from "../shared/measure-name.view.js";
import { roughNotes } from "../shared/rough-interval.view.js";
import type { CellMean } from "./cell-mean.js";
import type { CellsEntry } from "./compute.js";
import { measurePanel, measureTitle, intervalUnits } from "./cells-panels.view.js";

export const cellsPresenter: Presenter<CellsEntry> = {
  title: "Cells",
  view: cellsView,
  compares: () => "cells",
};

function cellsView(entry: CellsEntry, { options }: CoreResults): View {
  const { groups, measures } = entry;
  const isBootstrap = options.bootstrap !== "none";
  const sentences = [
    `The table gives ${measures.map(measureName).join(", ")} in ${count(groups.length, "cell")}.`,
    "These are descriptions: comparing two cells takes a contrast, not their intervals.",
    ...gradedCautions(entry),
  ];
  return {
    // Means answer no question, so the short terminal leaves them to the hypotheses.
    opening: { findings: [] },
    answer: sentences.join(" "),
    tables: [meansTable(entry, isBootstrap)],
    panels: measures.map((_, index) => measurePanel(entry, index, isBootstrap)),
  };
}

function gradedCautions({ groups }: CellsEntry): string[] {
  const means = groups.flatMap(({ result }) => result.means);
  const gradedMeasures = distinct(means.map(({ gradedMeasure }) => gradedMeasure));
  return gradedMeasures.length > 0 ? [gradedCaution(gradedMeasures)] : [];
}

function meansTable(entry: CellsEntry, isBootstrap: boolean): Table {
  const { groups, measures } = entry;
  const columns = sliceColumns(groups);
  return {
    type: "table",
    id: "table-8-cells",
    title: "Cell means",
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
    notes: meansNotes(entry, isBootstrap),
  };
}

function meanCells(mean: CellMean, measure: Measure): Cell[] {
  const print = valuePrinter(measure);
  return [cell(mean.meanPoints ?? mean.meanScore, print), interval(mean.interval, print)];
}

function meansNotes(entry: CellsEntry, isBootstrap: boolean): string[] {
  const { measures } = entry;
  const fate = entry.nonViable === "drop" ? "is left out" : "counts as its parent unchanged";
  const method = isBootstrap ? "resample" : "are Student's, lengthened for skew, over";
  const meansByMeasure = measures.map((_, index) => labelledMeans(entry, index));
  return [
    `Intervals ${method} ${intervalUnits(entry, isBootstrap)}. A child that doesn't work ${fate}.`,
    ...(measures.some(isScoreMeasure) ? [SCORE_NOTE] : []),
    ...gradedCautions(entry),
    ...measures.flatMap((measure, index) =>
      roughNotes(meansByMeasure[index]!, `interval of ${measureName(measure)}`),
    ),
    ...reasonNotes(meansByMeasure.flat(), ["interval"]),
  ];
}

function labelledMeans({ groups }: CellsEntry, index: number): Labelled<CellMean>[] {
  return groups.map((slice) => ({ label: labelOf(slice), result: slice.result.means[index]! }));
}
