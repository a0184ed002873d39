import type { Cell, Table } from "../../report/document.js";
import {
  cell,
  fixed,
  interval,
  points,
  pValue,
  rate,
  rateChange,
  ratio,
} from "../../report/number-text.js";
import { estimated, reasonNotes, type Row } from "../../report/row-labels.js";
import type { Directedness, DirectednessResult } from "./compute.js";

type Rows = readonly Row<Directedness>[];

/** It has the columns of Table 7 in He (2026). */
export function directednessTable(rows: Rows): Table {
  return {
    type: "table",
    id: "table-7-directedness",
    title: "Table 7. Directedness",
    headers: ["Run", "M", "Repaired", "Expected", "P(target)", "P(other)", "OR", "p"],
    labelColumns: 1,
    rows: rows.map(({ label, result }) => [
      label,
      cell(result.eligible),
      cell(result.repaired),
      cell(result.expected, (value) => fixed(value, 1)),
      cell(result.targetRate, rate),
      cell(result.otherRate, rate),
      cell(result.oddsRatio, ratio),
      cell(result.p, pValue),
    ]),
    notes: [
      "M: eligible revisions. OR: Mantel-Haenszel odds ratio. p: exact, one-sided.",
      ...reasonNotes(rows, ["oddsRatio"]),
    ],
  };
}

export function effectTable(rows: Rows): Table {
  const estimates = estimated(rows);
  return {
    type: "table",
    id: "directedness-effects",
    title: "Effect sizes and anytime-valid tests",
    headers: [
      "Run",
      "Conditional OR",
      "Exact interval",
      "Difference",
      "Bootstrap interval",
      "e-value",
      "Anytime p",
      "Confidence sequence",
    ],
    labelColumns: 1,
    rows: estimates.map(effectRow),
    notes: effectNotes(estimates),
  };
}

function effectRow({ label, result }: Row<DirectednessResult>): Cell[] {
  // Screening biases the difference.
  const unbiased = result.screening ? undefined : result;
  return [
    label,
    cell(result.conditionalOddsRatio, ratio),
    interval(result.oddsRatioInterval, ratio),
    cell(unbiased?.difference, rateChange),
    interval(unbiased?.differenceInterval, rateChange),
    cell(result.eValue, ratio),
    cell(result.anytimeP, pValue),
    interval(result.confidenceSequence, ratio),
  ];
}

function effectNotes(estimates: readonly Row<DirectednessResult>[]): string[] {
  const notes = [
    "Intervals are 95% and two-sided. Conclude from p and the exact interval: the bootstrap " +
      "interval is descriptive, and far too narrow when few targets are repaired. " +
      "The anytime p and the confidence sequence, which is for the " +
      "odds ratio, stay valid however often a growing run is looked at.",
  ];
  if (estimates.some(({ result }) => result.screening)) {
    notes.push("Screening biases the difference, so it is left out there.");
  }
  if (estimates.some(({ result }) => !result.anytimeValid)) {
    notes.push("Here that is not assured: see the cautions.");
  }
  const mayBeAbsent = ["conditionalOddsRatio", "differenceInterval", "confidenceSequence"];
  return [...notes, ...reasonNotes(estimates, mayBeAbsent)];
}

export function nullResultTable(rows: Rows): Table {
  const nullResults = estimated(rows).filter(({ result }) => !result.significant);
  return {
    type: "table",
    id: "directedness-null-results",
    title: "What the null results rule out",
    headers: [
      "Run",
      "Upper bound, OR",
      "Upper bound, points",
      "Detectable OR",
      "Detectable, points",
    ],
    labelColumns: 1,
    rows: nullResults.map(({ label, result: { upperBound, detectable } }) => [
      label,
      cell(upperBound?.oddsRatio, ratio),
      cell(upperBound?.points, points),
      cell(detectable?.oddsRatio, ratio),
      cell(detectable?.points, points),
    ]),
    notes: [
      "With random targets, effects above the upper bound are ruled out at 95% confidence. The " +
        "detectable effect is the smallest that these revisions would find with 80% power. " +
        "Points are added to the target's repair rate.",
      ...reasonNotes(nullResults, ["upperBound", "detectable"]),
    ],
  };
}

export function directednessByCauseTable(rows: Rows): Table {
  return {
    type: "table",
    id: "directedness-by-cause",
    title: "Directedness within the target's cause",
    headers: ["Run", "Cause", "M", "P(target)", "P(other)", "Exact OR interval", "p"],
    labelColumns: 2,
    rows: rows.flatMap(({ label, result }) =>
      (result.byCause ?? []).map((within) => [
        label,
        within.cause,
        cell(within.eligible),
        cell(within.targetRate, rate),
        cell(within.otherRate, rate),
        interval(within.oddsRatioInterval, ratio),
        cell(within.p, pValue),
      ]),
    ),
    notes: ["Each target is compared only with failures of its own cause. No p is adjusted."],
  };
}
