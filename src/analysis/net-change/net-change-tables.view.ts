import { groupBy } from "../../model/collections.js";
import { listOf } from "../../model/text.js";
import { workingChild, type SystemWords } from "../../model/system-words.js";
import type { Table } from "../../report/document.js";
import {
  capital,
  cell,
  interval,
  points,
  pValue,
  rate,
  scoreChange,
} from "../../report/number-text.js";
import { reasonNotes } from "../../report/row-labels.js";
import { verdictWords } from "../shared/verdict.view.js";
import { BIASES } from "./biases.js";
import { evidenceOf, type NetChangeEstimate } from "./change-estimate.js";
import type { NetChange } from "./change-summary.js";
import type { ListedChange } from "./compute.js";
import type { Basis } from "./fair-comparison.js";
import { headlineOf } from "./headline.view.js";
import type { Exposure, SplitRow } from "./split-rows.view.js";

type Cells = Table["rows"][number];

const EXPOSURE_NOTES: [Exposure, string][] = [
  ["shown", "(shown): the editor saw tasks of this split."],
  ["maybe shown", "(maybe shown): the log doesn't say whether the editor saw tasks of this split."],
];

const HELD_OUT_NOTE = "A split is held out only if neither the editor nor selection used it.";

const BASIS_LABELS: Record<Basis["on"], string> = {
  "held-out": "held out",
  "unshown-tasks": "tasks not shown",
  "parent-minibatches": "by minibatches",
};

const NO_VERDICT: Cells = [undefined, undefined];

const BASIS_NOTE = "The verdict is in the next row, whose comparison is fairer.";

const GRADED_NOTE =
  "For graded scores these count only passes, and can miss the whole change. The verdict is in " +
  "the table of scores.";

/** Counts of passes, for every row. `method` says how the intervals were made. */
export function netChangeTable(
  rows: readonly SplitRow[],
  method: string,
  words: SystemWords,
): Table {
  const decided = rows.filter(({ result }) => !result.scores);
  const figures = ["Repaired", "Broken", "Mean", "95% interval", "Above", "Breakage"];
  const notes = [
    `${capital(workingChild(words)[1])}. Mean: in points. Interval: ${method}. Above: beat the parent. ` +
      "Breakage: share of passes broken.",
    ...testNotes(decided, rows),
  ];
  if (decided.length < rows.length) notes.push(GRADED_NOTE);
  return {
    type: "table",
    id: "net-change",
    title: "Net change",
    headers: ["Run", "Children", ...figures, "p", "Verdict"],
    labelColumns: 1,
    rows: rows.flatMap(({ label, result }) => [
      [
        label,
        cell(result.revisions),
        cell(result.repaired),
        cell(result.broken),
        cell(result.meanPoints, points),
        interval(result.interval, points),
        cell(result.above),
        cell(result.meanBreakage, rate),
        ...(result.scores ? NO_VERDICT : plainVerdictCells(result)),
      ],
      ...(result.scores ? [] : basisRowsInPoints(label, result)),
    ]),
    notes: [...notes, ...reasonNotes(rows, ["interval", "meanBreakage"])],
  };
}

/** It has only the rows whose scores are graded. */
export function scoreChangeTable(
  allRows: readonly SplitRow[],
  method: string,
  words: SystemWords,
): Table {
  const rows = allRows.filter(({ result }) => result.scores);
  const ofScores = rows.map(({ label, result }) => ({ label, result: result.scores! }));
  return {
    type: "table",
    id: "net-change-scores",
    title: "Net change, in scores",
    headers: ["Run", "Children", "Mean", "95% interval", "Above", "Below", "p", "Verdict"],
    labelColumns: 1,
    rows: rows.flatMap(({ label, result }) => [
      [
        label,
        cell(result.revisions),
        cell(result.scores!.mean, scoreChange),
        interval(result.scores!.interval, scoreChange),
        cell(result.scores!.above),
        cell(result.scores!.below),
        ...plainVerdictCells(result),
      ],
      ...basisRowsInScores(label, result),
    ]),
    notes: [
      `${capital(workingChild(words)[1])}. Mean: the improvement on the parent in the score's unit, so positive is better. ` +
        `Interval: ${method}. Above: beat the parent.`,
      ...testNotes(rows, allRows),
      ...reasonNotes(ofScores, ["interval"]),
    ],
  };
}

function basisRowsInPoints(label: string, result: NetChange): Cells[] {
  const { basis } = result;
  if (!basis) return [];
  const figures = [cell(basis.mean, points), interval(basis.interval, points)];
  const opening = [basisLabel(label, basis), cell(basis.revisions), undefined, undefined];
  return [[...opening, ...figures, undefined, undefined, ...verdictCells(result)]];
}

function basisRowsInScores(label: string, result: NetChange): Cells[] {
  const { basis } = result;
  if (!basis) return [];
  const figures = [cell(basis.mean, scoreChange), interval(basis.interval, scoreChange)];
  const opening = [basisLabel(label, basis), cell(basis.revisions)];
  return [[...opening, ...figures, undefined, undefined, ...verdictCells(result)]];
}

function basisLabel(label: string, { on }: Basis): string {
  return `${label} (${BASIS_LABELS[on]})`;
}

/** A verdict stands only beside the numbers that it rests on. */
function plainVerdictCells(result: NetChange): Cells {
  return result.basis ? NO_VERDICT : verdictCells(result);
}

function verdictCells(result: NetChange): Cells {
  if (result.reason !== undefined) return NO_VERDICT;
  const { p, pAdjusted = p } = evidenceOf(result).test;
  const tested = result.interpretation === "test" ? pAdjusted : undefined;
  return [cell(tested, pValue), verdictWords(result.verdict)];
}

/** The notes on the tests of `rows`, which are among `allRows`. */
function testNotes(rows: readonly SplitRow[], allRows: readonly SplitRow[]): string[] {
  const estimates = rows.flatMap(({ result }) => (result.reason === undefined ? [result] : []));
  const notes = [
    estimates.some(showsAdjustedP) &&
      "p: the one that the verdict rests on, with Holm's adjustment across the rows.",
    estimates.some((estimate) => headlineOf(estimate).testInterval) &&
      "p and the verdict are clustered by child and task, and may disagree with a bootstrap.",
    estimates.some((estimate) => estimate.basis && headlineOf(estimate).testInterval) &&
      "The interval of a fairer comparison is clustered too.",
    splitNote(allRows),
  ];
  return [...notes.filter((note) => note !== false), ...verdictNotes(rows, allRows.length > 1)];
}

function showsAdjustedP(estimate: NetChangeEstimate): boolean {
  return estimate.interpretation === "test" && evidenceOf(estimate).test.pAdjusted !== undefined;
}

/** It explains only the marks that the rows have. */
function splitNote(rows: readonly SplitRow[]): string | false {
  const exposures = new Set(rows.flatMap(({ exposure }) => exposure ?? []));
  const marks = EXPOSURE_NOTES.filter(([exposure]) => exposures.has(exposure));
  return exposures.size > 0 && [...marks.map(([, note]) => note), HELD_OUT_NOTE].join(" ");
}

function verdictNotes(rows: readonly SplitRow[], areSeveral: boolean): string[] {
  const cautions = rows.flatMap(({ label, result: { biases = [], basis, verdict } }) => {
    // With one row, the answer gives these reasons.
    const reasons = areSeveral ? biases.map((bias) => BIASES[bias].because) : [];
    const remaining = areSeveral ? (basis?.biases ?? []).map((bias) => BIASES[bias].because) : [];
    const texts = new Set([...reasons, areSeveral && verdict?.because, basis && BASIS_NOTE]);
    return [
      ...[...texts].flatMap((text) => (text ? [{ label, text }] : [])),
      ...remaining.map((text) => ({ label: basisLabel(label, basis!), text })),
    ];
  });
  return [...groupBy(cautions, ({ text }) => text)].map(
    ([text, alike]) => `${listOf(alike.map(({ label }) => label))}: ${text}`,
  );
}

export function changesTable(
  changes: readonly ListedChange[],
  labelOfRun: (run: string) => string,
  hasTasks: boolean,
): Table {
  const graded = changes.some(({ scores }) => scores);
  const ifTasks = <Item>(...items: Item[]): Item[] => (hasTasks ? items : []);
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
      ...ifTasks("Tasks", "Repaired", "Broken", "Points", "Breakage", "McNemar p"),
      ...(graded ? ["Score improvement", ...ifTasks("Paired t p")] : []),
    ],
    labelColumns: 5,
    rows: changes.map((change) => [
      labelOfRun(change.run),
      change.parent,
      change.child,
      change.split,
      String(change.viable),
      cell(change.step),
      ...ifTasks(
        cell(change.tasks),
        cell(change.repaired),
        cell(change.broken),
        cell(change.points, points),
        cell(change.breakage, rate),
        cell(change.p, pValue),
      ),
      ...(graded
        ? [cell(change.scores?.mean, scoreChange), ...ifTasks(cell(change.scores?.p, pValue))]
        : []),
    ]),
    notes: [],
  };
}
