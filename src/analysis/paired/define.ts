import { defineAnalysis } from "../analysis.js";
import { computePaired } from "./compute.js";
import { pairedRequest } from "./request.js";
import { pairedSteps } from "./paired-steps.view.js";
import { pairedPresenter } from "./view.js";

export const paired = defineAnalysis({
  kind: "paired",
  request: pairedRequest,
  needs: ["verdicts"],
  compute: computePaired,
  resampled: {
    intervals: ["groups.result.interval", "groups.result.limits"],
    shares: ["groups.result.p", "groups.result.pAdjusted", "groups.result.monteCarloError"],
  },
  presenter: pairedPresenter,
  methodSteps: pairedSteps,
});
