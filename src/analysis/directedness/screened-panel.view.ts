import type { SystemWords } from "../../model/system-words.js";
import type { Mark, Panel } from "../../report/figures/plot.js";
import { placeOf, sizes } from "../../report/panel-parts.js";
import type { Row } from "../../report/row-labels.js";
import type { DirectednessResult } from "./compute.js";
import { wasScreened } from "./screened.view.js";

type Rows = readonly Row<DirectednessResult>[];

export function screenedPanel(
  allRows: Rows,
  figure: string,
  words: SystemWords,
): Panel | undefined {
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
      `Of the failures that the editor was shown (the targets), the share that accepted ${words.child[1]} ` +
      `repaired (${children}). Beside it is what an editor blind to them would give, with and ` +
      `without the same screen for acceptance. ${fairness} No interval is drawn.`,
    plots: [
      {
        kind: "rows",
        axis: { title: "Targets repaired (%)" },
        marks,
        seriesFactor: "repairs",
        noteName: "Targets repaired",
      },
    ],
  };
}

function screenedMarks(row: Row<DirectednessResult>): Mark[] {
  const place = placeOf(row);
  const { repaired, expected, unadjusted, targets } = row.result;
  const shareOf = (repairs: number): number => (100 * repairs) / targets;
  return [
    { ...place, series: "Observed", estimate: shareOf(repaired), note: `${repaired}/${targets}` },
    { ...place, series: "Blind editor, screened", estimate: shareOf(expected) },
    { ...place, series: "Blind editor, unscreened", estimate: shareOf(unadjusted!.expected) },
  ];
}
