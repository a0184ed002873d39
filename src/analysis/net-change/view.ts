import type { Presenter } from "../../report/view.js";
import type { Change, NetChange } from "./compute.js";
import type { NetChangeEntry } from "./compute.js";
import type { Results } from "../results.js";
import type { Table } from "../../report/document.js";
import type { Mark, Panel } from "../../report/figures/plot.js";
import { cell, interval, points, pValue, rate } from "../../report/number-text.js";
import { partsOf, reasonNotes, rowsOf, type Row } from "../../report/row-labels.js";
import { labeller } from "../../report/sections/accounting.js";
import { netChangeAnswer } from "../shared/answers.view.js";
import { quantityView, sizes } from "../../report/view-tables.js";
import type { View } from "../../report/view.js";

interface SplitRow extends Row<NetChange> {
  place: Pick<Mark, "label" | "series" | "variant">;
  split?: string;
  /** Each viable child's change. */
  points: number[];
}

export function netChangeView(entry: NetChangeEntry, results: Results): View {
  const rows = splitRows(entry, results);
  return quantityView(entry, results, {
    answer: netChangeAnswer(entry.pooled),
    tables: [netChangeTable(rows)],
    listings: [changesTable(entry.changes, labeller(results.runs))],
    panels: [childrenPanel(rows, entry.groups ? "figure-5" : "net-change")],
  });
}

function childrenPanel(rows: readonly SplitRow[], figure: string): Panel | undefined {
  const marks = rows.flatMap(
    ({ place, points, result: { reason, meanPoints, interval, above, revisions } }): Mark[] =>
      reason === undefined
        ? [
            {
              ...place,
              each: points,
              estimate: meanPoints,
              interval,
              note: `${above}/${revisions}`,
            },
          ]
        : [],
  );
  if (marks.length === 0) return undefined;
  return {
    name: "children",
    figure,
    title: "Net change of each viable child",
    caption:
      `Each viable child's score minus its parent's (${sizes(marks.map(({ each }) => each!.length))}), as points or, where they are many, as a histogram. ` +
      "Below them is the mean, with its 95% bootstrap interval. The fractions count children above their parent.",
    plots: [{ kind: "rows", axis: { title: "Child minus parent (points)" }, marks }],
  };
}

/** Where tasks have splits, each is reported apart and never summed with the others. */
function splitRows(entry: NetChangeEntry, results: Results): SplitRow[] {
  return rowsOf(entry, results).flatMap((row, index): SplitRow[] => {
    const changes =
      entry.groups?.[index]!.changes ??
      entry.changes.filter((c) => c.viable && c.run === (row.run ?? c.run));
    const slice = entry.groups?.[index];
    const place = slice
      ? { label: partsOf({ group: slice.group }), series: slice.scoring }
      : { label: row.parts };
    const pointsOn = (split?: string): number[] =>
      changes.filter((c) => c.split === split).map((c) => c.points);
    return (
      row.result.bySplit?.map(({ split, shown, ...result }) => ({
        label: `${row.label}: ${split}${shown ? " (shown)" : ""}`,
        split,
        result,
        parts: row.parts,
        place: { ...place, label: [...place.label, split] },
        points: pointsOn(split),
      })) ?? [{ ...row, place, points: pointsOn() }]
    );
  });
}

function netChangeTable(rows: readonly SplitRow[]): Table {
  const splitNote =
    "(shown): the editor saw tasks of this split. Any other is held out only if neither the " +
    "editor nor selection used it, which the logs may not say.";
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
    notes: [
      "Viable children. Mean: in points. Above: beat the parent. Breakage: share of passes broken.",
      ...(rows.some((row) => row.split !== undefined) ? [splitNote] : []),
      ...reasonNotes(rows, ["interval", "meanBreakage"]),
    ],
  };
}

function changesTable(changes: readonly Change[], labelOf: (run: string) => string): Table {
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
      labelOf(change.run),
      change.parent,
      change.child,
      change.split,
      String(change.viable),
      ...[change.step, change.tasks, change.repaired, change.broken].map((value) => cell(value)),
      cell(change.points, points),
      cell(change.breakage, rate),
      cell(change.p, pValue),
    ]),
    notes: [],
  };
}

export const netChangePresenter: Presenter<NetChangeEntry> = {
  title: "Net change",
  view: netChangeView,
};
