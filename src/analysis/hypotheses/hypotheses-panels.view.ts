import { groupBy } from "../../model/collections.js";
import type { StatisticalOptions } from "../../model/options.js";
import type { Panel, Plot } from "../../report/figures/plot.js";
import { capital } from "../../report/number-text.js";
import { placeOfSlice, sizes } from "../../report/panel-parts.js";
import { differenceUnitOf, gradedCaption, measureName } from "../shared/measure-name.view.js";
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
      `Each hypothesis's contrast, with its 95% ${method} interval over clusters (${clusters}). ` +
      "Each measure has an axis of its own. The intervals don't allow for the number of hypotheses." +
      roughCaption(estimates) +
      gradedCaption(estimates),
    plots: [...groupBy(estimates, measureName).values()].map(estimatesPlot),
  };
}

/** The estimates are all of one measure. */
function estimatesPlot(estimates: readonly HypothesisResult[]): Plot {
  const marks = estimates.map((result) => {
    const { label, factors = [] } = placeOfSlice(result);
    return {
      label: factors.length > 0 ? [result.id, ...label] : [result.id],
      factors: ["hypothesis", ...factors],
      estimate: result.estimate,
      interval: result.interval,
    };
  });
  return {
    kind: "rows",
    heading: capital(measureName(estimates[0]!)),
    axis: { title: `Contrast (${differenceUnitOf(estimates[0]!)})` },
    estimateName: "Estimate and 95% interval",
    marks,
  };
}
