import { defineAnalysis } from "../analysis.js";
import { computeDirectedness } from "./compute.js";
import { directednessRequest } from "./request.js";
import { directednessPresenter } from "./view.js";

export const directedness = defineAnalysis({
  kind: "directedness",
  request: directednessRequest,
  needs: ["verdicts"],
  compute: computeDirectedness,
  resampled: {},
  presenter: directednessPresenter,
});
