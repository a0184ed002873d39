import { resolveModes } from "../../model/failure-modes.js";
import { defineAnalysis } from "../analysis.js";
import { computeModes } from "./compute.js";
import { modesRequest } from "./request.js";
import { modesSteps } from "./modes-steps.view.js";
import { modesPresenter } from "./view.js";

export const modes = defineAnalysis({
  kind: "modes",
  request: modesRequest,
  needs: ["verdicts"],
  compute: computeModes,
  resampled: {},
  modesToFind: ({ modes }) => resolveModes(modes),
  presenter: modesPresenter,
  methodSteps: modesSteps,
});
