import { defineAnalysis } from "../analysis.js";
import { computeGrowth } from "./compute.js";
import { growthRequest } from "./request.js";
import { growthSteps } from "./growth-steps.view.js";
import { growthPresenter } from "./view.js";

export const growth = defineAnalysis({
  kind: "growth",
  request: growthRequest,
  needs: ["verdicts"],
  compute: computeGrowth,
  resampled: {},
  presenter: growthPresenter,
  methodSteps: growthSteps,
});
