import { listOf } from "../../model/text.js";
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
import { wasScreened } from "./screened.view.js";

type Rows = readonly Row<Directedness>[];

/** It has the columns of Table 7 in He (2026). */
export function directednessTable(rows: Rows): Table {
  return {
    type: "table",
    id: "table-7-directedness",
    title: "Directedness",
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
      "M: revisions that could be tested. OR: Mantel-Haenszel odds ratio. p: exact, one-sided.",
      ...sharingNotes(rows),
      ...reasonNotes(rows, ["oddsRatio"]),
    ],
  };
}

function sharingNotes(rows: Rows): string[] {
  const labels = rows.filter(({ result }) => result.sharedDraws).map(({ label }) => label);
  if (labels.length === 0) return [];
  return [`For ${listOf(labels)}, p takes the revisions that shared a draw as one unit.`];
}

export function effectTable(rows: Rows, bootstrapped: boolean): Table {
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
      bootstrapped ? "Bootstrap interval" : "Its interval",
      "e-value",
      "Anytime p",
      "Confidence sequence",
    ],
    labelColumns: 1,
    rows: estimates.map(effectRow),
    notes: effectNotes(estimates, bootstrapped),
    released: { headers: { "Its interval": "Bootstrap interval" } },
  };
}

function effectRow({ label, result }: Row<DirectednessResult>): Cell[] {
  // Screening biases the difference.
  const unbiased = wasScreened(result) ? undefined : result;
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

function effectNotes(
  estimates: readonly Row<DirectednessResult>[],
  bootstrapped: boolean,
): string[] {
  const ofDifference = bootstrapped
    ? "Conclude from p and the exact interval: the bootstrap interval is descriptive, and far " +
      "too narrow when few targets are repaired."
    : "That of the difference is the exact interval, as a difference of repair rates.";
  const notes = [
    `Intervals are 95% and two-sided. ${ofDifference} The anytime p and the confidence sequence, ` +
      "which is for the odds ratio, stay valid however often a growing run is looked at.",
  ];
  if (estimates.some(({ result }) => wasScreened(result))) {
    notes.push("Screening biases the difference, so it is left out there.");
  }
  const unassured = estimates.filter(({ result }) => !result.anytimeValid);
  if (unassured.length > 0) {
    notes.push(
      `The anytime results don't hold for ${listOf(unassured.map(({ label }) => label))}.`,
    );
  }
  const mayBeAbsent = ["conditionalOddsRatio", "differenceInterval", "confidenceSequence"];
  return [...notes, ...reasonNotes(estimates, mayBeAbsent)];
}

export function nullResultTable(rows: Rows): Table {
  const nullResults = estimated(rows).filter(
    ({ result }) => !result.significant || result.upperBound,
  );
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
      "Effects above the upper bound are ruled out at 95% confidence, unless the row is " +
        "descriptive. A pooled bound is for an effect that all runs share, and not for any one of " +
        "them. The detectable effect is the smallest that these revisions would find with 80% " +
        "power. Points: the targets' repair rate minus the other failures'.",
      ...reasonNotes(nullResults, ["upperBound", "detectable"]),
    ],
  };
}

export function directednessByCauseTable(rows: Rows): Table {
  return {
    type: "table",
    id: "directedness-by-cause",
    title: "Directedness within the target's cause",
    headers: ["Run", "Cause", "M", "P(target)", "P(other)", "Exact OR interval", "p", "Holm p"],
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
        cell(within.pAdjusted, pValue),
      ]),
    ),
    notes: [
      "Each target is compared only with failures of its own cause. Holm p: adjusted for the number of causes.",
    ],
  };
}
