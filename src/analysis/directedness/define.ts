import { defineAnalysis } from "../analysis.js";
import { below } from "../resampled.js";
import { QUANTITY_RESULTS } from "../shared/quantity-groups.js";
import { computeDirectedness } from "./compute.js";
import { directednessRequest } from "./request.js";
import { directednessSteps } from "./directedness-steps.view.js";
import { directednessPresenter } from "./view.js";

const ESTIMATES = [...QUANTITY_RESULTS, ...below(QUANTITY_RESULTS, ["byCause"])];
const OTHER_SAMPLED_TESTS = ["amongSiblings", "withinCategory.scores"] as const;

export const directedness = defineAnalysis({
  kind: "directedness",
  request: directednessRequest,
  needs: ["verdicts"],
  compute: computeDirectedness,
  resampled: {
    intervals: below(ESTIMATES, ["otherInterval", "differenceInterval", "scores.interval"]),
    shares: [
      ...below(below(ESTIMATES, ["scores"]), ["p", "pAdjusted", "monteCarloError"]),
      ...below(below(QUANTITY_RESULTS, OTHER_SAMPLED_TESTS), ["p", "monteCarloError"]),
    ],
  },
  presenter: directednessPresenter,
  methodSteps: directednessSteps,
});
