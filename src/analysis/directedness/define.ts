import { defineAnalysis } from "../analysis.js";
import { below } from "../resampled.js";
import { QUANTITY_RESULTS } from "../shared/quantity-groups.js";
import { computeDirectedness } from "./compute.js";
import { directednessRequest } from "./request.js";
import { directednessPresenter } from "./view.js";

const ESTIMATES = [...QUANTITY_RESULTS, ...below(QUANTITY_RESULTS, ["byCause"])];

export const directedness = defineAnalysis({
  kind: "directedness",
  request: directednessRequest,
  needs: ["verdicts"],
  compute: computeDirectedness,
  resampled: { intervals: below(ESTIMATES, ["otherInterval", "differenceInterval"]) },
  presenter: directednessPresenter,
});
