// Hypotheses are no kind of analysis: a plan lists them apart, and adjusts them in families.
import type { PathOf, Resampled } from "../resampled.js";
import type { HypothesisResult } from "./compute.js";

export const HYPOTHESIS_RESAMPLED: Resampled<PathOf<HypothesisResult>> = {
  intervals: ["interval", "limits"],
  shares: ["p", "pAdjusted", "monteCarloError"],
};
