import { absences } from "../../engine/absence.js";
import { groupBy } from "../../model/collections.js";
import { listOf } from "../../model/text.js";
import type { Table } from "../../report/document.js";
import { cell, interval, points, pValue, rate, scoreChange } from "../../report/number-text.js";
import { reasonNotes } from "../../report/row-labels.js";
import { verdictWords } from "../shared/verdict.view.js";
import { BIASES } from "./biases.js";
import { evidenceOf, type NetChangeEstimate } from "./change-estimate.js";
import type { Change } from "./child-changes.js";
import { headlineOf } from "./headline.view.js";
import type { SplitRow } from "./split-rows.view.js";

type Cells = Table["rows"][number];

const SPLIT_NOTE =
  "(shown): the editor saw tasks of this split. (maybe shown): the log doesn't say. A split is " +
  "held out only if neither the editor nor selection used it.";

const BASIS_NOTE = "The verdict and p come from a fairer comparison than the mean shown.";

/** `method` says how the intervals were made. */
export function netChangeTable(rows: readonly SplitRow[], method: string): Table {
  const estimates = rows.flatMap(({ result }) => (result.reason === undefined ? [result] : []));
  const isAdjusted = estimates.some((estimate) => evidenceOf(estimate).test.pAdjusted);
  const notes = [
    `Viable children. Mean: ${unitsOf(rows)}. Interval: ${method}. Above: beat the parent. ` +
      "Breakage: share of passes broken.",
    isAdjusted && "p: the one that the verdict rests on, with Holm's adjustment across the rows.",
    estimates.some((estimate) => headlineOf(estimate).testInterval) &&
      "p and the verdict are clustered by child and task, and may disagree with a bootstrap.",
    rows.some((row) => row.split !== undefined) && SPLIT_NOTE,
  ];
  const figures = ["Children", "Repaired", "Broken", "Mean", "95% interval", "Above", "Breakage"];
  return {
    type: "table",
    id: "net-change",
    title: "Net change",
    headers: ["Run", ...figures, "p", "Verdict"],
    labelColumns: 1,
    rows: rows.map(({ label, result }) => [
      label,
      cell(result.revisions),
      ...(result.reason === undefined ? cellsOf(result) : figures.map(() => undefined)),
      verdictWords(result.verdict),
    ]),
    notes: [
      ...notes.filter((note) => note !== false),
      ...verdictNotes(rows),
      ...reasonNotes(rows.map(withHeadlineReasons), ["interval", "meanBreakage"]),
    ],
  };
}

function cellsOf(estimate: NetChangeEstimate): Cells {
  const headline = headlineOf(estimate);
  const { p, pAdjusted = p } = evidenceOf(estimate).test;
  return [
    cell(estimate.repaired),
    cell(estimate.broken),
    cell(headline.mean, headline.print),
    interval(headline.interval, headline.print),
    cell(headline.above),
    cell(estimate.meanBreakage, rate),
    cell(estimate.interpretation === "test" ? pAdjusted : undefined, pValue),
  ];
}

function unitsOf(rows: readonly SplitRow[]): string {
  if (!rows.some(({ result }) => result.scores)) return "in points";
  const inScores = "in the score's unit, where positive is better";
  const inPoints = rows.filter(({ result }) => result.reason === undefined && !result.scores);
  const labels = inPoints.map(({ label }) => label);
  return labels.length > 0
    ? `${inScores}, but in points for ${listOf(labels, Infinity)}`
    : inScores;
}

function verdictNotes(rows: readonly SplitRow[]): string[] {
  const cautions = rows.flatMap(({ label, result: { biases = [], basis, verdict } }) => {
    // With one row, the answer gives these reasons.
    const reasons = rows.length > 1 ? biases.map((bias) => BIASES[bias].because) : [];
    const texts = new Set([...reasons, rows.length > 1 && verdict?.because, basis && BASIS_NOTE]);
    return [...texts].flatMap((text) => (text ? [{ label, text }] : []));
  });
  return [...groupBy(cautions, ({ text }) => text)].map(
    ([text, alike]) => `${listOf(alike.map(({ label }) => label))}: ${text}`,
  );
}

/** The interval shown is that of the scores, where there are any. */
function withHeadlineReasons(row: SplitRow): SplitRow {
  const { result } = row;
  if (!result.scores) return row;
  const { absent } = absences({
    interval: result.scores.absent?.interval ?? false,
    meanBreakage: result.absent?.meanBreakage ?? false,
  });
  return { ...row, result: { ...result, absent } };
}

export function changesTable(
  changes: readonly Change[],
  labelOfRun: (run: string) => string,
): Table {
  const graded = changes.some(({ scores }) => scores);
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
      ...(graded ? ["Score change", "Paired t p"] : []),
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
      ...(graded ? [cell(change.scores?.mean, scoreChange), cell(change.scores?.p, pValue)] : []),
    ]),
    notes: [],
  };
}
