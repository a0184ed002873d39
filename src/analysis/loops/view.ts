import type { Slice } from "../../engine/groups.js";
import { sliceLabel } from "../../model/text.js";
import type { Table } from "../../report/document.js";
import type { Panel } from "../../report/figures/plot.js";
import { cell, interval, points, pValue } from "../../report/number-text.js";
import { sizes } from "../../report/panel-parts.js";
import { reasonNotes, type Labelled } from "../../report/row-labels.js";
import { partsOf, sliceColumns } from "../../report/slice-labels.js";
import type { Presenter, View } from "../../report/view.js";
import type { LoopsEntry } from "./compute.js";
import type { Loops, MethodDifference, MethodGain } from "./method-gains.js";

type Difference = Loops["comparisons"][number];

/** One method in one group. */
interface MethodRow {
  slice: Slice;
  gain: MethodGain;
  /** Absent for the reference itself. */
  difference?: Difference;
}

export const loopsPresenter: Presenter<LoopsEntry> = {
  title: "Loops",
  view: loopsView,
  compares: () => "cells",
};

function loopsView(entry: LoopsEntry): View {
  const rows = entry.groups.flatMap((slice) =>
    slice.result.methods.map((gain) => ({
      slice,
      gain,
      difference: slice.result.comparisons.find(({ method }) => method === gain.method),
    })),
  );
  return {
    answer: loopsAnswer(entry, rows),
    tables: [loopsTable(entry, rows)],
    panels: [gainsPanel(entry, rows)],
  };
}

function loopsAnswer(entry: LoopsEntry, rows: readonly MethodRow[]): string {
  const { factor, reference, margin } = entry;
  const findings = verdictSentences(entry, labelledDifferences(rows));
  const comparison =
    findings.length > 0
      ? `${gainName(entry)}, against ${reference}. ${findings.join(" ")}`
      : `There is no other ${factor} to compare with ${reference}.`;
  const caveat =
    margin === undefined
      ? "The plan states no margin, so none can be called similar."
      : "No p is adjusted.";
  return `${comparison} ${caveat}`;
}

/** A sentence for each verdict that occurs, which lists the methods that got it. */
function verdictSentences(
  { reference, margin }: LoopsEntry,
  differences: readonly Labelled<Difference>[],
): string[] {
  const leads = new Map<MethodDifference["verdict"] | undefined, string>([
    ["equivalent", `Within ${margin} points of ${reference}'s`],
    ["different", `Different from ${reference}'s`],
    ["different-within-margin", `Different, but by less than ${margin} points`],
    ["inconclusive", "Shown to be neither different nor similar"],
    [undefined, "Impossible to test"],
  ]);
  return [...leads].flatMap(([verdict, lead]) => {
    const labels = differences
      .filter(({ result }) => result.verdict === verdict)
      .map(({ label }) => label);
    return labels.length > 0 ? `${lead}: ${labels.join("; ")}.` : [];
  });
}

function labelledDifferences(rows: readonly MethodRow[]): Labelled<Difference>[] {
  return rows.flatMap(({ slice, gain, difference }) => {
    if (!difference) return [];
    const group = sliceLabel(slice);
    return { label: group ? `${gain.method} (${group})` : gain.method, result: difference };
  });
}

function loopsTable(entry: LoopsEntry, rows: readonly MethodRow[]): Table {
  const { groups, factor, reference, margin } = entry;
  const columns = sliceColumns(groups);
  const equivalence =
    margin === undefined ? "" : ` Equivalence: two one-sided tests against ±${margin} points.`;
  return {
    type: "table",
    id: "loops",
    title: `Loops against ${reference}`,
    headers: [
      ...columns.headers,
      factor,
      "Trajectories",
      "Gain",
      "Difference",
      "95% interval",
      "p",
      "Equivalence p",
    ],
    labelColumns: 1 + columns.headers.length,
    rows: rows.map(({ slice, gain, difference }) => [
      ...columns.cellsOf(slice),
      gain.method,
      cell(gain.gains.length),
      cell(gain.meanPoints, points),
      cell(difference?.estimate, points),
      interval(difference?.interval, points),
      cell(difference?.p, pValue),
      cell(difference?.equivalenceP, pValue),
    ]),
    notes: [
      "Gain: the last kept child minus the starting parent, in points. " +
        `p: Welch's, two-sided.${equivalence}`,
      ...reasonNotes(labelledDifferences(rows), []),
    ],
  };
}

function gainsPanel(entry: LoopsEntry, rows: readonly MethodRow[]): Panel {
  const trajectories = sizes(rows.map(({ gain }) => gain.gains.length));
  const marks = rows.map(({ slice, gain }) => ({
    label: partsOf(slice),
    series: gain.method,
    each: gain.gains,
    estimate: gain.meanPoints,
    interval: gain.interval,
  }));
  return {
    name: "gains",
    figure: "figure-8",
    title: "Final gain of each loop",
    caption: `A point a trajectory (${trajectories}), and below them the mean with its 95% t interval.`,
    plots: [{ kind: "rows", axis: { title: `${gainName(entry)} (points)` }, marks }],
  };
}

function gainName({ split }: LoopsEntry): string {
  return split === undefined ? "Final gain" : `Final gain on ${split}`;
}
