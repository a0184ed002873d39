import { defineAnalysis } from "../analysis.js";
import { computeSelection } from "./compute.js";
import { selectionRequest } from "./request.js";
import { selectionPresenter } from "./view.js";

export const selection = defineAnalysis({
  kind: "selection",
  request: selectionRequest,
  needs: ["verdicts"],
  compute: computeSelection,
  resampled: {},
  presenter: selectionPresenter,
});
