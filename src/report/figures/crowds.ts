// Rows that are too many to label are drawn as hairlines, in order of their estimates. None is left out.
import { firstOccurrences, groupBy } from "../../model/collections.js";
import type { FigureSettings } from "../../model/figure-settings.js";
import { factorsIn, labelFor, RUN, type Mark, type Plot, type RowsPlot } from "./plot.js";

/** Runs are replicates, so their names matter less than those of another factor's levels. */
const MOST_LABELLED = { runs: 20, levels: 60 };
/** So few rows keep their labels, even beside a crowd. */
const FEW_ROWS = 4;
/** A plan that gives a plot this height for each mark gets every label. */
const MILLIMETRES_PER_MARK = 4;

/** `height` is the plot's, in millimetres, if the plan sets one. */
export function withCrowds(plot: Plot, { height = 0, labels = {} }: FigureSettings): Plot {
  if (plot.kind !== "rows" || height >= MILLIMETRES_PER_MARK * plot.marks.length) return plot;
  const factor = crowdedFactor(plot);
  if (factor === undefined) return plot;
  const crowds = groupBy(plot.marks, ({ label, factors = [], pooled }) =>
    JSON.stringify([pooled, label.filter((_, part) => factors[part] !== factor)]),
  );
  const members =
    factor === RUN ? "runs" : `levels of ${labelFor(factor, new Map(Object.entries(labels)))}`;
  return {
    ...plot,
    marks: [...crowds.values()].flatMap((marks) => asCrowd(marks, factor, members)),
  };
}

function crowdedFactor(plot: RowsPlot): string | undefined {
  const rows = { ...plot, seriesFactor: undefined, factor: undefined };
  const crowded = [...factorsIn(rows)].find(
    ([factor, { length }]) => length > (factor === RUN ? MOST_LABELLED.runs : MOST_LABELLED.levels),
  );
  return crowded?.[0];
}

function asCrowd(marks: readonly Mark[], factor: string, members: string): readonly Mark[] {
  const rows = [...groupBy(marks, ({ label }) => JSON.stringify(label)).values()];
  if (rows.length <= FEW_ROWS) return marks;
  const name = `${rows.length} ${members}, sorted`;
  const estimateOf = (row: readonly Mark[]): number => row[0]!.estimate ?? 0;
  return rows
    .sort((a, b) => estimateOf(b) - estimateOf(a))
    .flatMap((row, rank) =>
      row.map((mark) => ({
        ...mark,
        label: mark.label.map((part, index) => (mark.factors?.[index] === factor ? name : part)),
        crowd: { label: mark.label, rank, size: rows.length },
        each: undefined,
        note: undefined,
      })),
    );
}

/** What a caption must add about a figure's crowds, given its plots before and after they were made. */
export function crowdNote(before: readonly Plot[], after: readonly Plot[]): string[] {
  const marksOf = (plots: readonly Plot[]): Mark[] =>
    plots.flatMap((plot) => (plot.kind === "rows" ? plot.marks : []));
  const crowded = marksOf(after).filter((mark) => mark.crowd);
  if (crowded.length === 0) return [];
  const sortedBy = firstOccurrences(crowded.map(({ series }) => series)).length > 1 ? "first " : "";
  const hidesValues = marksOf(before).some((mark) => mark.each);
  return [
    `Rows that are too many to name are all drawn as hairlines, sorted by their ${sortedBy}estimate` +
      `${hidesValues ? ", without the single values behind it" : ""}.`,
  ];
}
