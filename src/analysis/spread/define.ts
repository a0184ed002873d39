import { defineAnalysis } from "../analysis.js";
import { below } from "../resampled.js";
import { QUANTITY_RESULTS } from "../shared/quantity-groups.js";
import { computeSpread } from "./compute.js";
import { spreadRequest } from "./request.js";
import { spreadSteps } from "./spread-steps.view.js";
import { spreadPresenter } from "./view.js";

const ESTIMATES = [...QUANTITY_RESULTS, ...below(QUANTITY_RESULTS, ["byCause"])];

export const spread = defineAnalysis({
  kind: "spread",
  request: spreadRequest,
  needs: ["verdicts"],
  compute: computeSpread,
  resampled: {
    intervals: below(ESTIMATES, [
      "interval",
      "nullBand",
      "scores.interval",
      "scores.nullBand",
      "rates.category.interval",
      "rates.outside.interval",
    ]),
    shares: below(
      [...ESTIMATES, ...below(ESTIMATES, ["scores"])],
      ["p", "pAdjusted", "monteCarloError"],
    ),
  },
  presenter: spreadPresenter,
  methodSteps: spreadSteps,
});
