import { groupBy } from "../../model/collections.js";
import type { StatisticalOptions } from "../../model/options.js";
import { sliceLabel } from "../../model/text.js";
import type { Panel, Plot } from "../../report/figures/plot.js";
import { sizes } from "../../report/panel-parts.js";
import { partsOf } from "../../report/slice-labels.js";
import { differenceUnitOf, gradedCaption } from "../shared/measure-name.view.js";
import { roughCaption } from "../shared/rough-interval.view.js";
import type { HypothesisResult } from "./compute.js";

export function estimatesPanel(
  results: readonly HypothesisResult[],
  { bootstrap }: StatisticalOptions,
): Panel | undefined {
  const estimates = results.filter((result) => result.reason === undefined);
  if (estimates.length === 0) return undefined;
  const clusters = sizes(estimates.map((result) => result.clusters));
  const method = bootstrap === "none" ? "sign-flip" : "bootstrap";
  return {
    name: "estimates",
    figure: "hypotheses",
    title: "The hypotheses' estimates",
    caption:
      `Each contrast with its unadjusted 95% ${method} interval over clusters (${clusters}).` +
      roughCaption(estimates) +
      gradedCaption(estimates),
    // Points and scores can't share an axis.
    plots: [...groupBy(estimates, differenceUnitOf)].map(([unit, members]) =>
      estimatesPlot(unit, members),
    ),
  };
}

function estimatesPlot(unit: string, estimates: readonly HypothesisResult[]): Plot {
  const marks = estimates.map((result) => ({
    label: sliceLabel(result) ? [result.id, ...partsOf(result)] : [result.id],
    estimate: result.estimate,
    interval: result.interval,
  }));
  return { kind: "rows", axis: { title: `Contrast (${unit})` }, marks };
}
