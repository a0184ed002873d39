import { defineAnalysis } from "../analysis.js";
import { computeLoops } from "./compute.js";
import { loopsRequest } from "./request.js";
import { loopsSteps } from "./loops-steps.view.js";
import { loopsPresenter } from "./view.js";

export const loops = defineAnalysis({
  kind: "loops",
  request: loopsRequest,
  needs: ["verdicts"],
  compute: computeLoops,
  resampled: {},
  presenter: loopsPresenter,
  methodSteps: loopsSteps,
});
