// What was found of directedness, and what that does not establish.
import { count } from "../../model/text.js";
import { fixed, points, pStatement, ratio } from "../../report/number-text.js";
import { unanswered } from "../../report/view.js";
import { NOT_RANDOM } from "../shared/quantity.view.js";
import type { Directedness, DirectednessResult } from "./compute.js";

export function directednessAnswer(result: Directedness, alpha: number): string {
  if (result.reason !== undefined) return unanswered(result.reason);
  if (result.informative === 0) return unanswered(whyUninformative(result));
  return `${finding(result)} ${conclusion(result, alpha)}`;
}

function whyUninformative({ eligible, screening }: DirectednessResult): string {
  const reason = screening
    ? "the screen allowed only one result for each child, so nothing can be learnt from it."
    : "every child repaired all of its parent's failures or none, so it made no difference which was the target.";
  return `In ${count(eligible, "eligible revision")}, ${reason}`;
}

function finding(result: DirectednessResult): string {
  const { eligible, repaired, targets, expected, p, oddsRatioInterval, screening } = result;
  const [low, high] = oddsRatioInterval;
  const verb = repaired === 1 ? "was" : "were";
  const nullModel = screening ? "a blind editor under the same screen" : "chance";
  const sentence =
    `In ${count(eligible, "eligible revision")}, ${repaired} of ${count(targets, "target")} ` +
    `${verb} repaired, where ${nullModel} would repair ${fixed(expected, 1)} ` +
    `(one-sided ${pStatement(p)}; 95% interval for the odds ratio ${ratio(low)} to ${ratio(high)}).`;
  if (!screening) return sentence;
  return `${sentence} The test is ${screening.exact ? "exact" : "only approximate"} for this log.`;
}

function conclusion(result: DirectednessResult, alpha: number): string {
  if (result.interpretation === "descriptive") {
    return `${NOT_RANDOM}: it can't tell an effect of feedback from easier or harder targets.`;
  }
  if (!result.significant) return nullConclusion(result, alpha);
  if (result.screening && !result.screening.exact) {
    return "So this is only suggestive of directedness. Evaluating the rejected children in full would settle it.";
  }
  const includesOne = result.oddsRatioInterval[0] <= 1;
  const caveat = includesOne ? ", though the two-sided interval includes 1" : "";
  return (
    `At the ${alpha} level, targets were repaired more often than other failures${caveat}. ` +
    `${stoppingSentence(result, alpha)} ` +
    "It does not establish that the editor found the cause of the failure."
  );
}

/** Whether a significant result survives the chance that the run was stopped when it looked good. */
function stoppingSentence({ anytimeValid, anytimeP }: DirectednessResult, alpha: number): string {
  const test = anytimeValid ? ` (${pStatement(anytimeP, "anytime p")})` : "";
  return anytimeValid && anytimeP <= alpha
    ? `That holds even if the data was looked at as it grew${test}.`
    : `That holds only if the stopping point was fixed in advance${test}.`;
}

function nullConclusion(result: DirectednessResult, alpha: number): string {
  const noEvidence = `That is no evidence, at the ${alpha} level, that targets are repaired more often than other failures.`;
  const high = result.oddsRatioInterval[1];
  if (high !== null && high < 1) {
    return `${noEvidence} The whole interval lies below 1, so they were repaired less often, which doesn't say why.`;
  }
  return (
    `${noEvidence} It does not show that feedback does nothing: ` +
    `${boundClause(result)}, and ${powerClause(result)}.`
  );
}

function boundClause({ upperBound }: DirectednessResult): string {
  if (!upperBound || upperBound.oddsRatio === null) return "no effect is too large for this data";
  return (
    `effects up to an odds ratio of ${ratio(upperBound.oddsRatio)} ` +
    `(${points(upperBound.points)} points) are not ruled out`
  );
}

function powerClause({ detectable }: DirectednessResult): string {
  if (!detectable) return "with so little data no outcome could have been significant";
  return (
    `the smallest that it would find 80% of the time is ${ratio(detectable.oddsRatio)} ` +
    `(${points(detectable.points)} points)`
  );
}
