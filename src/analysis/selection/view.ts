import type { CoreResults } from "../../engine/core-results.js";
import { distinct } from "../../model/collections.js";
import { reaches } from "../../model/scores.js";
import type { Table } from "../../report/document.js";
import { cell, fixed, interval, rate, scoreText } from "../../report/number-text.js";
import { estimated, reasonNotes, runRows, type Row } from "../../report/row-labels.js";
import type { Presenter, View } from "../../report/view.js";
import { unansweredRuns } from "../shared/archive-reasons.view.js";
import { runFindings } from "../shared/run-findings.view.js";
import type { SelectionEntry, SelectionEstimate, SimulatedBest } from "./compute.js";
import { climbPanel, sweepPanel } from "./selection-panels.view.js";

type Runs = readonly Row<SelectionEstimate>[];

const HOW_TO_READ =
  "The bands come from a model, and are no tests. A best inside its band could come from " +
  "selection alone, which doesn't show that the mean gain is 0.";

const hundredths = (value: number): string => fixed(value, 2);

export const selectionPresenter: Presenter<SelectionEntry> = {
  title: "Selection alone",
  question: "Could selection alone have done this?",
  view: selectionView,
  methods:
    "In the simulation of selection alone, a working child's true score is its parent's plus a " +
    "normal gain, and its observed score adds normal noise. Scores stay between 0 and 1, and " +
    "those of pass/fail tasks are rounded to whole tasks. Parents are chosen by observed scores. This model is the tool's own.",
};

function selectionView(entry: SelectionEntry, results: CoreResults): View {
  const allRuns = runRows(entry.runs, results);
  const runs = estimated(allRuns);
  if (runs.length === 0) return unansweredRuns(allRuns);
  const scorings = distinct(results.runs.map(({ rules }) => rules?.scoring));
  return {
    scope: scorings.map((scoring) => `scoring ${scoring}`),
    answer: [
      "Edits with no mean gain were simulated.",
      runFindings(runs.map(finding)),
      ...(runs.some(({ result }) => result.mismatch === undefined) ? [HOW_TO_READ] : []),
    ].join(" "),
    tables: tablesOf(runs, reasonNotes(allRuns, [])),
    headlines: new Set(runs.map(isOfScores)).size,
    panels: [climbPanel(runs), sweepPanel(runs)],
  };
}

function finding({ label, result }: Row<SelectionEstimate>): string {
  const { best, byNoise, mismatch, parameters } = result;
  const { median, band } = byNoise[0]!;
  const print = parameters.unrounded ? scoreText : hundredths;
  const simulated = `${print(band[0])} to ${print(band[1])} (median ${print(median)})`;
  if (mismatch !== undefined) {
    return (
      `${label}: the simulated best is ${simulated}, which says nothing of the real run. ` +
      mismatch
    );
  }
  const realBest = scorePrinter(result)(best);
  return `${label}: the real best, ${realBest}, lies ${sideOf(best, band)} the band of ${simulated}.`;
}

function scorePrinter({ parameters }: SelectionEstimate): (score: number) => string {
  return parameters.unrounded ? scoreText : rate;
}

/** Scores are multiples of one task, so a best often equals a band's end but for rounding. */
function sideOf(best: number, [low, high]: SimulatedBest["band"]): string {
  if (!reaches(high, best)) return "above";
  return reaches(best, low) ? "inside" : "below";
}

function isOfScores({ result }: Row<SelectionEstimate>): boolean {
  return result.parameters.graded === true;
}

/** Graded runs get tables of their own, since a macro key that held a pass rate must not hold a score. */
function tablesOf(runs: Runs, notesOnMissingRuns: string[]): Table[] {
  const ofPasses = runs.filter((run) => !isOfScores(run));
  const ofScores = runs.filter(isOfScores);
  const tables = [
    noiseTable(ofPasses, notesOnMissingRuns),
    markedAsScores(noiseTable(ofScores, ofPasses.length > 0 ? [] : notesOnMissingRuns)),
    parametersTable(ofPasses),
    markedAsScores(parametersTable(ofScores)),
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

function markedAsScores(table: Table): Table {
  return { ...table, id: `${table.id}-of-scores`, title: `${table.title}, for graded scores` };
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
        cell(result.best, scorePrinter(result)),
        cell(median, scorePrinter(result)),
        interval(band, scorePrinter(result)),
      ]),
    ),
    notes: [
      "The final best score of simulated runs with no mean gain. Each run's first row is the " +
        "one used.",
      ...runs.flatMap(({ label, result }) =>
        result.mismatch ? `${label}: ${result.mismatch}` : [],
      ),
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
      parameters.unrounded ? "not rounded" : cell(parameters.tasks),
      cell(parameters.workingRate, rate),
      cell(parameters.start, rate),
      cell(parameters.sdPoints, hundredths),
      cell(parameters.noisePoints, hundredths),
      cell(sigmaPoints, hundredths),
      cell(tauPoints, hundredths),
    ]),
    notes: [
      "The last four are in points, or hundredths of a score. Sigma is the SD of one " +
        "evaluation's noise, and tau that of a child's true gain.",
    ],
  };
}
