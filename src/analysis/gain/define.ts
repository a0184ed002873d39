import { defineAnalysis } from "../analysis.js";
import { below } from "../resampled.js";
import { computeGain } from "./compute.js";
import { gainRequest } from "./request.js";
import { gainSteps } from "./gain-steps.view.js";
import { gainPresenter } from "./view.js";

export const gain = defineAnalysis({
  kind: "gain",
  request: gainRequest,
  needs: ["scores"],
  compute: computeGain,
  resampled: {
    posterior: below(
      ["pooled", "runs.result"],
      [
        "estimate",
        "interval",
        "p",
        "pAdjusted",
        "shown.estimate",
        "shown.interval",
        "agents.estimate",
        "agents.chance",
      ],
    ),
  },
  presenter: gainPresenter,
  methodSteps: gainSteps,
});
