import { defineAnalysis } from "../analysis.js";
import { computeNeutralized } from "./compute.js";
import { neutralizedRequest } from "./request.js";
import { neutralizedSteps } from "./neutralized-steps.view.js";
import { neutralizedPresenter } from "./view.js";

export const neutralized = defineAnalysis({
  kind: "neutralized",
  request: neutralizedRequest,
  needs: ["verdicts"],
  compute: computeNeutralized,
  resampled: {},
  presenter: neutralizedPresenter,
  methodSteps: neutralizedSteps,
});
