import type { CoreResults } from "../../engine/core-results.js";
import type { Table } from "../../report/document.js";
import { cell, fixed, interval, rate } from "../../report/number-text.js";
import { estimated, reasonNotes, runRows, type Row } from "../../report/row-labels.js";
import { unansweredView, type Presenter, type View } from "../../report/view.js";
import { runFindings } from "../shared/run-findings.view.js";
import type { SelectionEntry, SelectionEstimate, SimulatedBest } from "./compute.js";
import { climbPanel, sweepPanel } from "./selection-panels.view.js";

type Runs = readonly Row<SelectionEstimate>[];

/** Scores are multiples of one task, so a best often equals a band's end but for rounding. */
const TOLERANCE = 1e-9;

const hundredths = (value: number): string => fixed(value, 2);

export const selectionPresenter: Presenter<SelectionEntry> = {
  title: "Selection alone",
  view: selectionView,
  methods:
    "In the simulation of selection alone, a working child's true score is its parent's plus a " +
    "normal gain, and its observed score adds normal noise and is rounded to whole tasks. " +
    "Parents are chosen by observed scores. This model is the tool's own.",
};

function selectionView(entry: SelectionEntry, results: CoreResults): View {
  const allRuns = runRows(entry.runs, results);
  const runs = estimated(allRuns);
  if (runs.length === 0) return unansweredView(allRuns[0]!.result.reason!);
  return {
    answer:
      "Edits with no mean gain were simulated under the same selection. " +
      `${runFindings(runs.map(finding))} A best inside its band could come from selection ` +
      "alone, which doesn't show that the mean gain is 0.",
    tables: [noiseTable(runs, reasonNotes(allRuns, [])), parametersTable(runs)],
    panels: [climbPanel(runs), sweepPanel(runs)],
  };
}

function finding({ label, result: { best, byNoise } }: Row<SelectionEstimate>): string {
  const { median, band } = byNoise[0]!;
  return (
    `${label}: the real best, ${rate(best)}, lies ${sideOf(best, band)} the band of ` +
    `${hundredths(band[0])} to ${hundredths(band[1])} (median ${hundredths(median)}).`
  );
}

function sideOf(best: number, [low, high]: SimulatedBest["band"]): string {
  if (best > high + TOLERANCE) return "above";
  return best < low - TOLERANCE ? "below" : "inside";
}

function noiseTable(runs: Runs, notesOnMissingRuns: string[]): Table {
  return {
    type: "table",
    id: "selection",
    title: "Selection alone, by the noise assumed",
    headers: ["Run", "Noise", "SD, points", "Real best", "Simulated median", "5-95% band"],
    labelColumns: 2,
    rows: runs.flatMap(({ label, result }) =>
      result.byNoise.map(({ source, noisePoints, median, band }) => [
        label,
        source,
        cell(noisePoints, (sd) => fixed(sd, 1)),
        cell(result.best, rate),
        cell(median, rate),
        interval(band, rate),
      ]),
    ),
    notes: [
      "The final best score of simulated runs with no mean gain. Each run's first row is the " +
        "one used.",
      ...notesOnMissingRuns,
    ],
  };
}

function parametersTable(runs: Runs): Table {
  return {
    type: "table",
    id: "selection-parameters",
    title: "Parameters of the simulation",
    headers: [
      "Run",
      "Parent rule",
      "Simulations",
      "Attempts",
      "Per step",
      "Tasks",
      "Working rate",
      "Start",
      "SD of change",
      "Noise",
      "Sigma",
      "Tau",
    ],
    labelColumns: 2,
    rows: runs.map(({ label, result: { parameters, sigmaPoints, tauPoints } }) => [
      label,
      parameters.parentRule,
      cell(parameters.simulations),
      cell(parameters.attempts),
      cell(parameters.attemptsPerStep),
      cell(parameters.tasks),
      cell(parameters.workingRate, rate),
      cell(parameters.start, rate),
      cell(parameters.sdPoints, hundredths),
      cell(parameters.noisePoints, hundredths),
      cell(sigmaPoints, hundredths),
      cell(tauPoints, hundredths),
    ]),
    notes: [
      "The last four are in points. Sigma is the SD of one evaluation's noise, and tau that of " +
        "a child's true gain.",
    ],
  };
}
