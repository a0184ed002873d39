import { defineAnalysis } from "../analysis.js";
import { computeGain } from "./compute.js";
import { gainRequest } from "./request.js";
import { gainPresenter } from "./view.js";

export const gain = defineAnalysis({
  kind: "gain",
  request: gainRequest,
  needs: ["scores"],
  compute: computeGain,
  resampled: { intervals: ["pooled.interval", "runs.result.interval"] },
  presenter: gainPresenter,
});
