import type { Table } from "../../report/document.js";
import { cell, interval, points, pValue, rate } from "../../report/number-text.js";
import { reasonNotes } from "../../report/row-labels.js";
import type { Change } from "./child-changes.js";
import type { SplitRow } from "./split-rows.view.js";

const SPLIT_NOTE =
  "(shown): the editor saw tasks of this split. Any other is held out only if neither the " +
  "editor nor selection used it, which the logs may not say.";

export function netChangeTable(rows: readonly SplitRow[]): Table {
  const notes = [
    "Viable children. Mean: in points. Above: beat the parent. Breakage: share of passes broken.",
  ];
  if (rows.some((row) => row.split !== undefined)) notes.push(SPLIT_NOTE);
  return {
    type: "table",
    id: "net-change",
    title: "Net change",
    headers: ["Run", "Children", "Repaired", "Broken", "Mean", "95% interval", "Above", "Breakage"],
    labelColumns: 1,
    rows: rows.map(({ label, result }) => [
      label,
      cell(result.revisions),
      cell(result.repaired),
      cell(result.broken),
      cell(result.meanPoints, points),
      interval(result.interval, points),
      cell(result.above),
      cell(result.meanBreakage, rate),
    ]),
    notes: [...notes, ...reasonNotes(rows, ["interval", "meanBreakage"])],
  };
}

export function changesTable(
  changes: readonly Change[],
  labelOfRun: (run: string) => string,
): Table {
  return {
    type: "table",
    id: "net-change-by-revision",
    title: "Net change of each evaluated child",
    headers: [
      "Run",
      "Parent",
      "Child",
      "Split",
      "Viable",
      "Step",
      "Tasks",
      "Repaired",
      "Broken",
      "Points",
      "Breakage",
      "McNemar p",
    ],
    labelColumns: 5,
    rows: changes.map((change) => [
      labelOfRun(change.run),
      change.parent,
      change.child,
      change.split,
      String(change.viable),
      cell(change.step),
      cell(change.tasks),
      cell(change.repaired),
      cell(change.broken),
      cell(change.points, points),
      cell(change.breakage, rate),
      cell(change.p, pValue),
    ]),
    notes: [],
  };
}
