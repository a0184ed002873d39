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
      `The share of working children that neutralized a rule (${children}), by repairing at least ` +
      "half of its failures or by removing a rule that causes none. Lines are 95% Clopper-Pearson " +
      "intervals, and colour says where a child's evidence came from.",
    plots: [
      {
        kind: "rows",
        axis: { title: "Neutralized (%)", domain: [0, 100] },
        marks,
        seriesFactor: "evidence from",
        noteName: "Children",
      },
    ],
  };
}

function shareMark(row: ShareInSlice, namesScoring: boolean): Mark {
  const label = [row.cause, ...Object.values(row.slice.group)];
  const factors = ["rule", ...Object.keys(row.slice.group)];
  if (namesScoring) {
    label.push(row.slice.scoring!);
    factors.push("scoring");
  }
  return {
    label,
    factors,
    series: SERIES[row.evidence],
    estimate: 100 * row.share,
    interval: inPercent(row.interval),
    note: `${row.neutralized}/${row.children}`,
  };
}
