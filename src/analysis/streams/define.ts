import { defineAnalysis } from "../analysis.js";
import { below } from "../resampled.js";
import { computeStreams } from "./compute.js";
import { streamsRequest } from "./request.js";
import { streamsSteps } from "./streams-steps.view.js";
import { streamsPresenter } from "./view.js";

const CHAIN_RATES = below(
  ["chains"],
  ["stepAccuracy", "chainAccuracy", "solvedPrefix", "regressionPerStep", "regressionPerCheck"],
);

export const streams = defineAnalysis({
  kind: "streams",
  request: streamsRequest,
  needs: ["episodes"],
  compute: computeStreams,
  resampled: {
    intervals: [
      "comparisons.interval",
      "chainComparisons.interval",
      ...below(CHAIN_RATES, ["interval"]),
    ],
    shares: [
      ...below(["curricula", "chainComparisons"], ["p", "pAdjusted", "monteCarloError"]),
      // Holm's method ranks these among the resampled p-values.
      ...below(["comparisons", "orderEffects"], ["pAdjusted"]),
    ],
  },
  presenter: streamsPresenter,
  methodSteps: streamsSteps,
});
