import type { Mark, Panel } from "../../report/figures/plot.js";
import { interval } from "../../report/number-text.js";
import { sizes } from "../../report/panel-parts.js";
import { type Row } from "../../report/row-labels.js";
import type { DirectednessResult } from "./compute.js";
import { wasScreened } from "./screened.view.js";

type Rows = readonly Row<DirectednessResult>[];

export function screenedPanel(allRows: Rows, figure: string): Panel | undefined {
  const rows = allRows.filter(({ result }) => wasScreened(result));
  if (rows.length === 0) return undefined;
  const children = sizes(rows.map(({ result }) => result.eligible));
  const marks = rows.flatMap(screenedMarks);
  const fairness = rows.every(({ result }) => result.screening!.exact)
    ? "Only the screened one is a fair comparison."
    : "Only the screened one can be a fair comparison, and only where the test is exact.";
  return {
    name: "screened",
    figure,
    title: "Target repair under screening",
    caption:
      `The share of targets that accepted children repaired (${children}), beside what a blind ` +
      `editor would give with and without the same screen. ${fairness} No interval is drawn.`,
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
