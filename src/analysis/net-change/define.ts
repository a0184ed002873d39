import { defineAnalysis } from "../analysis.js";
import { below } from "../resampled.js";
import { QUANTITY_RESULTS } from "../shared/quantity-groups.js";
import { computeNetChange } from "./compute.js";
import { netChangeRequest } from "./request.js";
import { netChangeSteps } from "./net-change-steps.view.js";
import { netChangePresenter } from "./view.js";

export const netChange = defineAnalysis({
  kind: "net-change",
  request: netChangeRequest,
  needs: ["verdicts"],
  compute: computeNetChange,
  resampled: {
    intervals: below(QUANTITY_RESULTS, [
      "interval",
      "scores.interval",
      "bySplit.interval",
      "bySplit.scores.interval",
    ]),
  },
  presenter: netChangePresenter,
  methodSteps: netChangeSteps,
});
