import { defineAnalysis } from "../analysis.js";
import { below } from "../resampled.js";
import { computeSelection } from "./compute.js";
import { selectionRequest } from "./request.js";
import { selectionSteps } from "./selection-steps.view.js";
import { selectionPresenter } from "./view.js";

export const selection = defineAnalysis({
  kind: "selection",
  request: selectionRequest,
  needs: ["verdicts"],
  compute: computeSelection,
  resampled: {
    shares: below(["runs.result.sweep"], ["atMost", "monteCarloError"]),
    simulated: below(["runs.result.simulated", "runs.result.byNoise"], ["median", "band"]),
  },
  presenter: selectionPresenter,
  methodSteps: selectionSteps,
});
