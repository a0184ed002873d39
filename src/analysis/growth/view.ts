import type { CoreResults } from "../../engine/core-results.js";
import { wordsOf } from "../../model/system-words.js";
import { count } from "../../model/text.js";
import type { Cell, Table } from "../../report/document.js";
import { cell } from "../../report/number-text.js";
import { estimated, reasonNotes, runRows, type Row } from "../../report/row-labels.js";
import type { Presenter, View } from "../../report/view.js";
import { unansweredRuns } from "../shared/archive-reasons.view.js";
import { runFindings } from "../shared/run-findings.view.js";
import type { GrowthEntry, GrowthResult, Viability } from "./compute.js";
import { courseOf, courseOfPasses, PASSES, type Course } from "./course.view.js";
import { changesPanel, standingsPanel, viabilityPanel } from "./growth-panels.view.js";
import { lineagePanel } from "./lineage-panel.view.js";
import { noiseSize, noiseText } from "./noise-text.view.js";

export const growthPresenter: Presenter<GrowthEntry> = {
  title: "Growth",
  question: "How did the scores grow?",
  view: growthView,
};

interface ScoringRows {
  scoring?: string;
  rows: Row<GrowthResult>[];
}

function growthView(entry: GrowthEntry, results: CoreResults): View {
  const firstRows = runRows(entry.runs, results);
  if (estimated(firstRows).length === 0) return unansweredRuns(firstRows);
  const courses = rowsByScoring(entry, results).flatMap(({ scoring, rows }) =>
    estimated(rows).map((row) => courseOf(row, scoring)),
  );
  // Viability and the lineage are the same under every scoring.
  const firstCourses = estimated(firstRows).map((row) => courseOf(row, undefined));
  return {
    answer:
      `${runFindings(courses.map(finding))} An improving best score doesn't show that the ` +
      "average edit helps: picking the best of many improves it too.",
    tables: growthTables(courses, firstRows),
    panels: [
      changesPanel(courses, wordsOf(results.runs)),
      viabilityPanel(firstCourses, wordsOf(results.runs)),
      standingsPanel(courses, wordsOf(results.runs)),
      lineagePanel(firstCourses, results),
    ],
  };
}

/** Rows name their scoring only where there are several. */
function rowsByScoring(entry: GrowthEntry, results: CoreResults): ScoringRows[] {
  if (!entry.otherScorings) return [{ rows: runRows(entry.runs, results) }];
  return [entry, ...entry.otherScorings].map(({ scoring, runs }) => ({
    scoring,
    rows: runRows(runs, results).map((row) => ({ ...row, label: `${row.label} (${scoring})` })),
  }));
}

function finding(course: Course): string {
  const sentences = [`${course.label}: ${climbText(course)}.`];
  const { changes, unit, result } = course;
  const graded = result.scores?.scoreChanges;
  if (graded) {
    const children = count(graded.changes.length, "working child", "working children");
    sentences.push(`${graded.above} of ${children} beat their parent.`);
  }
  if (changes?.sd !== undefined) {
    const noise = changes.noise
      ? `, where noise alone gives ${noiseSize(changes.noise, unit)}`
      : "";
    sentences.push(
      `Children's changes have an SD of ${unit.sd(changes.sd)}${unit.suffix}${noise}.`,
    );
  }
  return sentences.join(" ");
}

function climbText({ standings, unit, result }: Course): string {
  if (standings.length === 0) return "no agent has a score";
  const best = result.scores?.lowerIsBetter ? "best (lowest)" : "best";
  const first = unit.score(standings[0]!.best);
  return `the ${best} score went from ${first} to ${unit.score(standings.at(-1)!.best)}`;
}

/** The table `growth` always holds the passes under the first scoring, since papers cite it by its macro keys. */
function growthTables(
  courses: readonly Course[],
  firstRows: readonly Row<GrowthResult>[],
): Table[] {
  const notesOnMissingRuns = reasonNotes(firstRows, []);
  const withTasks = estimated(firstRows).filter(({ result }) => !result.oneScore);
  if (withTasks.length === 0) return [oneScoreTable(courses, notesOnMissingRuns)];
  const ofPasses = growthTable(withTasks.map(courseOfPasses), notesOnMissingRuns);
  if (courses.every(({ unit, scoring }) => unit === PASSES && scoring === undefined)) {
    return [ofPasses];
  }
  const passesNote =
    "A score here is the share of tasks passed, and a graded task passes at the threshold.";
  const scoring = courses[0]!.scoring;
  const underScoring = scoring === undefined ? "" : ` under ${scoring}`;
  return [
    { ...growthTable(courses, notesOnMissingRuns), id: "growth-of-scores" },
    {
      ...ofPasses,
      title: `Growth in tasks passed${underScoring}`,
      notes: [passesNote, ...ofPasses.notes],
    },
  ];
}

function growthTable(courses: readonly Course[], notesOnMissingRuns: string[]): Table {
  const thresholds = new Set(courses.map(({ result }) => count(result.workingTasks, "task")));
  return {
    type: "table",
    id: "growth",
    title: "Growth of the archive",
    headers: [
      "Run",
      "First",
      "Best",
      "Final mean",
      "Working",
      "Mean change",
      "SD",
      "Noise",
      "Viable, earlier",
      "Viable, later",
    ],
    labelColumns: 1,
    rows: courses.map(growthRow),
    notes: [
      `Working: children that ran, and were evaluated on at least ${[...thresholds].join(" or ")}; the best ` +
        `and the mean take these and the first agent. ${unitNote(courses)} Their mean is no test: ` +
        `net change has that. The noise is ${noiseText(courses)}.`,
      ...notesOnMissingRuns,
    ],
  };
}

function oneScoreTable(courses: readonly Course[], notesOnMissingRuns: string[]): Table {
  const table = growthTable(courses, []);
  const noiseColumn = table.headers.indexOf("Noise");
  return {
    ...table,
    id: "growth-of-scores",
    headers: table.headers.toSpliced(noiseColumn, 1),
    rows: table.rows.map((row) => row.toSpliced(noiseColumn, 1)),
    notes: [
      "Working: children that ran and have a score; the best and the mean take these and the first " +
        `agent. ${unitNote(courses)} Their mean is no test: net change has that.`,
      ...notesOnMissingRuns,
    ],
  };
}

function unitNote(courses: readonly Course[]): string {
  const graded = courses.filter(({ unit }) => unit !== PASSES);
  if (graded.length === 0) return "Changes are in points.";
  const inOwnUnit = "in the score's own unit, and positive where the child is better";
  if (graded.length === courses.length) return `Changes are ${inOwnUnit}.`;
  const labels = graded.map(({ label }) => label).join(", ");
  return `Changes are in points, but for ${labels} ${inOwnUnit}.`;
}

function growthRow({ label, unit, standings, changes, result }: Course): Cell[] {
  const [earlierHalf, laterHalf] = result.viability;
  // The noise is there to be compared with the SD, so it is not shown alone.
  const noise = changes?.sd === undefined ? undefined : changes.noise?.sd;
  return [
    label,
    cell(standings[0]?.best, unit.score),
    cell(standings.at(-1)?.best, unit.score),
    cell(standings.at(-1)?.mean, unit.score),
    cell(changes?.changes.length ?? 0),
    cell(changes?.mean, unit.change),
    cell(changes?.sd, unit.sd),
    cell(noise, unit.sd),
    viableFraction(earlierHalf),
    viableFraction(laterHalf),
  ];
}

function viableFraction(half: Viability | undefined): Cell {
  return half && `${half.viable}/${half.attempts}`;
}
