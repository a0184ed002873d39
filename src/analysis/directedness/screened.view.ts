// Directedness where children were screened: the adjusted result first, and the raw one apart.
import { count } from "../../model/text.js";
import type { Table } from "../../report/document.js";
import type { Mark, Panel } from "../../report/figures/plot.js";
import { cell, fixed, interval, pStatement, pValue, rate, ratio } from "../../report/number-text.js";
import { sizes } from "../../report/panel-parts.js";
import { reasonNotes, type Row } from "../../report/row-labels.js";
import type { Directedness, DirectednessResult } from "./compute.js";

type Rows = readonly Row<DirectednessResult>[];

const WHY_RAW_MISLEADS =
  "A child was evaluated in full only if it beat its parent on the tasks shown, so among those " +
  "children the targets look repaired even if the editor never read them. The test therefore " +
  "compares with a blind editor whose children pass the same screen, and the raw rates don't.";

const tenths = (value: number): string => fixed(value, 1);

/** The numbers that follow the verdict word for a screened result. */
export function screenedFinding(result: DirectednessResult): string {
  const { repaired, targets, expected, p } = result;
  return (
    `Accepted children repaired ${repaired} of ${count(targets, "target")}, where a blind editor ` +
    `under the same screen would repair ${tenths(expected)} (one-sided ${pStatement(p)}).`
  );
}

/** The notes also explain `unestimated`: rows that no other table accounts for. */
export function adjustedTable(rows: Rows, unestimated: readonly Row<Directedness>[]): Table {
  return {
    type: "table",
    id: "directedness-screened",
    title: "Directedness, allowing for screening",
    headers: ["Run", "Test", "M", "Targets", "Repaired", "Expected", "OR", "95% interval", "p"],
    labelColumns: 2,
    rows: rows.map(({ label, result }) => [
      label,
      result.screening!.exact ? "exact" : "approximate",
      cell(result.eligible),
      cell(result.targets),
      cell(result.repaired),
      cell(result.expected, tenths),
      cell(result.conditionalOddsRatio, ratio),
      interval(result.oddsRatioInterval, ratio),
      cell(result.p, pValue),
    ]),
    notes: [
      `M: accepted, eligible children. OR: conditional odds ratio. p: one-sided. ${WHY_RAW_MISLEADS}`,
      ...reasonNotes([...rows, ...unestimated], ["conditionalOddsRatio"]),
    ],
  };
}

export function unadjustedTable(rows: Rows): Table {
  return {
    type: "table",
    id: "directedness-unadjusted",
    title: "Raw rates under screening",
    headers: [
      "Run",
      "P(target), biased",
      "P(other)",
      "Expected, biased",
      "p, biased",
      "Targets of all proposals",
      "Repaired",
    ],
    labelColumns: 1,
    rows: rows.map(({ label, result: { targetRate, otherRate, unadjusted, allProposals } }) => [
      label,
      cell(targetRate, rate),
      cell(otherRate, rate),
      cell(unadjusted!.expected, tenths),
      cell(unadjusted!.p, pValue),
      cell(allProposals?.targets),
      cell(allProposals?.repaired),
    ]),
    notes: [
      "Conclude nothing from the biased columns. The last two take accepted and rejected " +
        "proposals alike, so screening doesn't bias them.",
    ],
  };
}

export function screenedPanel(rows: Rows, figure: string): Panel | undefined {
  if (rows.length === 0) return undefined;
  const children = sizes(rows.map(({ result }) => result.eligible));
  const marks = rows.flatMap(screenedMarks);
  return {
    name: "screened",
    figure,
    title: "Target repair under screening",
    caption:
      `The share of targets that accepted children repaired (${children}), beside what a blind ` +
      "editor would give with and without the same screen. Only the screened one is a fair " +
      "comparison. No interval is drawn.",
    plots: [{ kind: "rows", axis: { title: "Targets repaired (%)" }, marks }],
  };
}

function screenedMarks({ parts: label, result }: Row<DirectednessResult>): Mark[] {
  const { repaired, expected, unadjusted, targets } = result;
  const shareOf = (repairs: number): number => (100 * repairs) / targets;
  return [
    { label, series: "Observed", estimate: shareOf(repaired), note: `${repaired}/${targets}` },
    { label, series: "Blind editor, screened", estimate: shareOf(expected) },
    { label, series: "Blind editor, unscreened", estimate: shareOf(unadjusted!.expected) },
  ];
}
