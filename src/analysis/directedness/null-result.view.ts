// What a result without evidence of directedness rules out.
import { points, ratio, scoreChange } from "../../report/number-text.js";
import type { DirectednessResult } from "./directedness-result.js";
import type { Bound } from "./estimate.js";

const NOT_NOTHING = "That does not show that feedback does nothing";

export function nullConclusion(result: DirectednessResult): string | undefined {
  // The sentence on differing runs has said that no bound holds.
  if ((result.scores ?? result).heterogeneity?.differ) return undefined;
  const sentences = [marginSentence(result), boundSentence(result), anyRunSentence(result)];
  return sentences.filter((sentence) => sentence !== undefined).join(" ") || undefined;
}

function effectOf({ anyRunBound }: DirectednessResult): string {
  return anyRunBound ? "a shared effect" : "an effect";
}

function marginSentence(result: DirectednessResult): string | undefined {
  const { equivalence } = result.scores ?? result;
  if (!equivalence) {
    const isWrongMargin = result.scores && result.equivalence;
    return isWrongMargin
      ? "Graded scores need a margin in their own unit: give --score-margin."
      : undefined;
  }
  const { margin, upperLimit, ruledOut } = equivalence;
  const limit = result.scores ? scoreChange(upperLimit) : points(upperLimit);
  const size = result.scores ? `${margin}` : `${margin} points`;
  const finding = ruledOut ? "is ruled out" : "is not ruled out";
  return `The one-sided 95% limit is ${limit}, so ${effectOf(result)} of ${size} ${finding}.`;
}

function boundSentence(result: DirectednessResult): string | undefined {
  const { scores, upperBound, detectable } = result;
  if (result.verdict?.answer === "ruled-out") return undefined;
  if (scores) {
    if (!scores.interval) return `${NOT_NOTHING}.`;
    return `${NOT_NOTHING}: the mean difference could be up to ${scoreChange(scores.interval[1])}.`;
  }
  const high = result.oddsRatioInterval[1];
  if (high !== null && high < 1) {
    return "The whole interval lies below 1, so targets were repaired less often than other failures.";
  }
  const bound = `${effectOf(result)} could be ${boundText(upperBound)}`;
  if (!detectable) return `${NOT_NOTHING}: ${bound}.`;
  return (
    `${NOT_NOTHING}: ${bound}, and the smallest that this data would find 80% of the time is ` +
    `${ratio(detectable.oddsRatio)} (${points(detectable.points)} points).`
  );
}

function anyRunSentence({ anyRunBound, scores }: DirectednessResult): string | undefined {
  if (!anyRunBound) return undefined;
  if (scores) return "A single run's effect could be larger: see its own interval.";
  return `A single run's effect could be ${boundText(anyRunBound)}.`;
}

function boundText(bound: Bound | undefined): string {
  if (!bound || bound.oddsRatio === null) return "of any size";
  return `as large as an odds ratio of ${ratio(bound.oddsRatio)} (${points(bound.points)} points)`;
}
