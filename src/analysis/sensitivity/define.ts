import { defineAnalysis } from "../analysis.js";
import { computeSensitivity } from "./compute.js";
import { sensitivityRequest } from "./request.js";
import { sensitivitySteps } from "./sensitivity-steps.view.js";
import { sensitivityPresenter } from "./view.js";

export const sensitivity = defineAnalysis({
  kind: "sensitivity",
  request: sensitivityRequest,
  needs: ["verdicts"],
  compute: computeSensitivity,
  resampled: {
    intervals: ["result.specifications.scores.interval"],
    shares: ["result.specifications.scores.p", "result.specifications.scores.monteCarloError"],
  },
  presenter: sensitivityPresenter,
  methodSteps: sensitivitySteps,
});
