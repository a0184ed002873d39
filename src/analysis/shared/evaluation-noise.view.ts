import { count } from "../../model/text.js";
import { scoreText } from "../../report/number-text.js";
import type { EvaluationNoise } from "./evaluation-noise.js";

/** A sentence on how much one evaluation varies, and how that is known. */
export function noiseText({ sd, df }: EvaluationNoise): string {
  if (df === undefined) {
    return sd === 0
      ? "Scores are taken never to vary, as given."
      : `The SD of one evaluation is ${scoreText(sd)}, as given.`;
  }
  return sd === 0
    ? `No score changed in ${count(df, "repeat")}, so scores are taken never to vary.`
    : `The SD of one evaluation is ${scoreText(sd)}, from ${count(df, "repeat")}.`;
}
