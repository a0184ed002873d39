import type { CoreResults } from "../../engine/core-results.js";
import type { Slice } from "../../engine/groups.js";
import { sliceLabel } from "../../model/text.js";
import type { Table } from "../../report/document.js";
import { cell, interval, pValue } from "../../report/number-text.js";
import { namerOf } from "../../report/paper/table-labels.js";
import { reasonNotes, type Labelled } from "../../report/row-labels.js";
import { sliceColumns } from "../../report/slice-labels.js";
import type { Presenter, View } from "../../report/view.js";
import {
  differencePrinter,
  differenceUnitOf,
  gradedCaution,
  SCORE_NOTE,
} from "../shared/measure-name.view.js";
import { roughNotes } from "../shared/rough-interval.view.js";
import { verdictWords } from "../shared/verdict.view.js";
import type { LoopsEntry } from "./compute.js";
import { gainMeasureOf, loopsAnswer, type Difference } from "./loops-answer.view.js";
import type { MethodGain } from "./method-gains.js";
import { loopsOpening } from "./loops-brief.view.js";
import { gainsPanel } from "./loops-panels.view.js";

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

function loopsView(entry: LoopsEntry, results: CoreResults): View {
  const rows = entry.groups.flatMap((slice) =>
    slice.result.methods.map((gain) => ({
      slice,
      gain,
      difference: slice.result.comparisons.find(({ method }) => method === gain.method),
    })),
  );
  return {
    opening: loopsOpening(entry, labelledDifferences(rows), namerOf(results)),
    answer: loopsAnswer(entry, labelledDifferences(rows)),
    tables: [loopsTable(entry, rows)],
    panels: [gainsPanel(entry, results)],
  };
}

function labelledDifferences(rows: readonly MethodRow[]): Labelled<Difference>[] {
  return rows.flatMap(({ slice, gain, difference }) => {
    if (!difference) return [];
    const group = sliceLabel(slice);
    return { label: group ? `${gain.method} (${group})` : gain.method, result: difference };
  });
}

function loopsTable(entry: LoopsEntry, rows: readonly MethodRow[]): Table {
  const { groups, factor, reference } = entry;
  const columns = sliceColumns(groups);
  const print = differencePrinter(gainMeasureOf(entry));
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
      "Holm p",
      "Verdict",
    ],
    labelColumns: 1 + columns.headers.length,
    rows: rows.map(({ slice, gain, difference }) => [
      ...columns.cellsOf(slice),
      gain.method,
      cell(gain.gains.length),
      cell(gain.meanPoints ?? gain.meanScore, print),
      cell(difference?.estimate, print),
      interval(difference?.interval, print),
      cell(difference?.p, pValue),
      cell(difference?.equivalenceP, pValue),
      cell(difference?.pAdjusted, pValue),
      verdictWords(difference?.conclusion),
    ]),
    notes: loopsNotes(entry, labelledDifferences(rows)),
  };
}

function loopsNotes(entry: LoopsEntry, differences: readonly Labelled<Difference>[]): string[] {
  const { groups, bestOn, margin } = entry;
  const unit = differenceUnitOf(gainMeasureOf(entry));
  const finalAgent = bestOn === undefined ? "the last kept child" : `the best agent on ${bestOn}`;
  const equivalence =
    margin === undefined
      ? ""
      : ` Equivalence: two one-sided tests against ±${margin} ${unit}, unadjusted.`;
  const gradedMeasure = groups.find(({ result }) => result.gradedMeasure)?.result.gradedMeasure;
  return [
    `Gain: ${finalAgent} minus the starting parent, in ${unit}. p: Welch's, two-sided. ` +
      `Holm's correction is over the rows of this table.${equivalence}`,
    "Yes: it gains more. Harm: it gains less. Ruled out: it is within the margin.",
    ...(entry.measure === "score-change" ? [SCORE_NOTE] : []),
    ...(gradedMeasure ? [gradedCaution([gradedMeasure])] : []),
    ...roughNotes(differences),
    ...reasonNotes(differences, []),
  ];
}
