import { defineAnalysis } from "../analysis.js";
import { computeSpread } from "./compute.js";
import { spreadRequest } from "./request.js";
import { spreadPresenter } from "./view.js";

export const spread = defineAnalysis({
  kind: "spread",
  request: spreadRequest,
  needs: ["verdicts"],
  compute: computeSpread,
  resampled: {},
  presenter: spreadPresenter,
});
