import { defineAnalysis } from "../analysis.js";
import { computeCells } from "./compute.js";
import { cellsRequest } from "./request.js";
import { cellsSteps } from "./cells-steps.view.js";
import { cellsPresenter } from "./view.js";

export const cells = defineAnalysis({
  kind: "cells",
  request: cellsRequest,
  needs: ["verdicts"],
  compute: computeCells,
  resampled: { intervals: ["groups.result.means.interval"] },
  presenter: cellsPresenter,
  methodSteps: cellsSteps,
});
