import type { Mark, Panel } from "../../report/figures/plot.js";
import { sizes } from "../../report/panel-parts.js";
import type { SplitRow } from "./split-rows.view.js";

export function childrenPanel(allRows: readonly SplitRow[], figure: string): Panel | undefined {
  const rows = allRows.filter(({ result }) => result.reason === undefined);
  if (rows.length === 0) return undefined;
  const children = sizes(rows.map(({ childPoints }) => childPoints.length));
  const marks = rows.map(({ chartLabel, series, childPoints, result }): Mark => ({
    label: chartLabel,
    series,
    each: childPoints,
    estimate: result.meanPoints,
    interval: result.interval,
    note: `${result.above}/${result.revisions}`,
  }));
  return {
    name: "children",
    figure,
    title: "Net change of each viable child",
    caption:
      `Each viable child's score minus its parent's (${children}), as points or, where they are ` +
      "many, as a histogram. Below them is the mean, with its 95% bootstrap interval. The " +
      "fractions count children above their parent.",
    plots: [{ kind: "rows", axis: { title: "Child minus parent (points)" }, marks }],
  };
}
