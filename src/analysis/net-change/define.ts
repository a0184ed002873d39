import { defineAnalysis } from "../analysis.js";
import { computeNetChange } from "./compute.js";
import { netChangeRequest } from "./request.js";
import { netChangePresenter } from "./view.js";

export const netChange = defineAnalysis({
  kind: "net-change",
  request: netChangeRequest,
  needs: ["verdicts"],
  compute: computeNetChange,
  resampled: {},
  presenter: netChangePresenter,
});
