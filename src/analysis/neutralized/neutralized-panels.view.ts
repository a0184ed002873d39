import type { Slice } from "../../engine/groups.js";
import type { Mark, Panel } from "../../report/figures/plot.js";
import { inPercent, sizes } from "../../report/panel-parts.js";
import type { Share } from "./compute.js";

export interface ShareInSlice extends Share {
  slice: Slice;
}

/** Where a child's evidence came from. */
const SERIES = { inside: "In the rule's category", outside: "Outside it", none: "No category" };

export function sharesPanel(
  shares: readonly ShareInSlice[],
  namesScoring: boolean,
): Panel | undefined {
  if (shares.length === 0) return undefined;
  const children = sizes(shares.map((share) => share.children));
  const marks = shares.map((share) => shareMark(share, namesScoring));
  return {
    name: "shares",
    figure: "figure-6",
    title: "Children that neutralized each rule",
    caption:
      `The share of viable children that neutralized a rule (${children}), with its 95% ` +
      "Clopper-Pearson interval, by where their evidence came from.",
    plots: [{ kind: "rows", axis: { title: "Neutralized (%)", domain: [0, 100] }, marks }],
  };
}

function shareMark(row: ShareInSlice, namesScoring: boolean): Mark {
  const label = [row.cause, ...Object.values(row.slice.group)];
  if (namesScoring) label.push(row.slice.scoring!);
  return {
    label,
    series: SERIES[row.evidence],
    estimate: 100 * row.share,
    interval: inPercent(row.interval),
    note: `${row.neutralized}/${row.children}`,
  };
}
