// How a contrast is shown, for hypotheses and paired children alike.
import type { Measure } from "../../engine/measures.js";
import { distinct } from "../../model/collections.js";
import type { StatisticalOptions } from "../../model/options.js";
import { isScoreMeasure } from "../../model/score-measures.js";
import { count } from "../../model/text.js";
import type { Cell } from "../../report/document.js";
import { cell, interval, pStatement, pValue } from "../../report/number-text.js";
import { reasonNotes, type Labelled } from "../../report/row-labels.js";
import type { Alternative } from "../../stats/sign-flip.js";
import type { Contrast, ContrastEstimate } from "./contrast.js";
import {
  differencePrinter,
  differenceUnitOf,
  gradedCaution,
  SCORE_NOTE,
} from "./measure-name.view.js";
import { monteCarloCell } from "./monte-carlo.view.js";
import { roughNotes } from "./rough-interval.view.js";
import { thresholdObstacle } from "./threshold-obstacle.js";
import type { Obstacle } from "./verdict.js";
import { NO_STORED_VERDICT } from "./verdict.view.js";

/** What the plan asked of a contrast. */
export interface Question extends Measure {
  alternative: Alternative | "none";
  margin?: number;
}

export const CONTRAST_HEADERS = [
  "Units",
  "Dropped",
  "Clusters",
  "Estimate",
  "95% interval",
  "p",
  "MC error",
];

export const CONTRAST_LIMITS =
  "A large p does not show that there is no effect: only a margin can rule one out. Conclusions " +
  "hold for these parents and tasks.";

export const CONTRAST_METHODS =
  "A contrast averages, within each paired unit, the revisions that match each term, and " +
  "takes the weighted sum of the terms. A unit that lacks a term is dropped. The p flips " +
  "the signs of whole clusters, which is exact if their sums are independent and " +
  "symmetric under the null. These rules are inferred from the paper's tables. Unless the plan " +
  "asks for a bootstrap, the interval inverts that test. A verdict also allows for skew that few " +
  "clusters could hide, which is this tool's own rule.";

const SIDES = { greater: "above 0", less: "below 0", "two-sided": "other than 0" };

/** The cells under `CONTRAST_HEADERS`. */
export function contrastCells(result: Contrast, measure: Measure): Cell[] {
  const print = differencePrinter(measure);
  return [
    cell(result.units),
    cell(result.dropped),
    cell(result.clusters),
    cell(result.estimate, print),
    interval(result.interval, print),
    cell(result.p, pValue),
    monteCarloCell(result),
  ];
}

/** The notes under a table of contrasts of these measures. */
export function contrastNotes(
  rows: readonly Labelled<Contrast>[],
  measures: readonly Measure[],
  { bootstrap }: StatisticalOptions,
): string[] {
  const method =
    bootstrap === "none"
      ? "The p flips the signs of whole clusters, and the interval inverts that test."
      : "Intervals resample whole clusters, and p flips their signs.";
  const gradedMeasures = distinct(rows.map(({ result }) => result.gradedMeasure));
  return [
    `${unitsSentence(measures)} ${method}`,
    ...(gradedMeasures.length > 0 ? [gradedCaution(gradedMeasures)] : []),
    ...roughNotes(rows),
    ...reasonNotes(rows, ["interval"]),
  ];
}

function unitsSentence(measures: readonly Measure[]): string {
  if (!measures.some(isScoreMeasure)) return "Estimates are in points.";
  return measures.every(isScoreMeasure)
    ? SCORE_NOTE
    : `Counts of passes are in points. ${SCORE_NOTE}`;
}

/** A sentence for each row, which starts with its label, and then each caution once. */
export function contrastFindings(rows: readonly Labelled<Contrast>[], question: Question): string {
  const sentences = rows.map(({ label, result }) => {
    const start = label ? `${label}: ` : "";
    if (result.reason !== undefined) return `${start}no answer. ${result.reason}`;
    return `${start}${sizeText(result, question)}${verdictText(result, question)}.`;
  });
  const cautions = rows.flatMap(({ result }) => cautionOf(result) ?? []);
  const remedies = rows.flatMap(({ result }) => obstacleOf(result)?.remedy ?? []);
  const advice = new Set([...cautions, ...remedies]);
  return [...sentences, ...advice].join(" ");
}

function sizeText(result: ContrastEstimate, measure: Measure): string {
  const print = differencePrinter(measure);
  const range = interval(result.interval, print) ?? "(no interval)";
  const estimate = `${print(result.estimate)} ${differenceUnitOf(measure)}`;
  const rough = result.roughInterval ? " (rough)" : "";
  return `${estimate} ${range}${rough} over ${count(result.units, "unit")}`;
}

function verdictText(result: ContrastEstimate, question: Question): string {
  const { alternative } = question;
  if (alternative === "none") return "";
  const { estimate, p, pAdjusted, verdict, withinMargin } = result;
  const test = pAdjusted === undefined ? pStatement(p!) : pStatement(pAdjusted, "Holm p");
  const margin = marginText(question);
  if (!verdict) return ` (${test})`;
  if (verdict.answer === "cant-tell") return `; can't tell (${test}, descriptive)`;
  if (verdict.answer === "ruled-out") return `; ${margin} is ruled out (${test})`;
  if (verdict.answer === "yes") {
    const small = withinMargin ? `, but ${margin} is ruled out` : "";
    return `, evidence of a value ${SIDES[estimate < 0 ? "less" : "greater"]} (${test})${small}`;
  }
  const open = question.margin === undefined ? "" : `, but ${margin} is not ruled out`;
  return `, no evidence of a value ${SIDES[alternative]} (${test})${open}`;
}

/** "a value of +5 points or more". */
function marginText(question: Question): string {
  const size = `${question.margin} ${differenceUnitOf(question)}`;
  if (question.alternative === "greater") return `a value of +${size} or more`;
  if (question.alternative === "less") return `a value of -${size} or less`;
  return `a difference of ${size} either way`;
}

/** A count of passes on graded scores needs its caution beside any verdict. */
function obstacleOf({ verdict, gradedMeasure }: Contrast): Partial<Obstacle> | undefined {
  if (verdict?.answer === "cant-tell") return verdict;
  return gradedMeasure && thresholdObstacle(gradedMeasure);
}

function cautionOf(result: Contrast): string | undefined {
  if (result.p !== undefined && !result.verdict) return NO_STORED_VERDICT;
  return obstacleOf(result)?.because;
}
