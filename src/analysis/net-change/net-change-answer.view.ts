// The answer in words: the verdict, what was seen, and whatever qualifies it.
import type { Margins } from "../../model/options.js";
import { workingChild, type SystemWords } from "../../model/system-words.js";
import { count } from "../../model/text.js";
import { interval, points, pStatement, scoreText } from "../../report/number-text.js";
import { unanswered } from "../../report/view.js";
import { noiseText } from "../shared/evaluation-noise.view.js";
import { betterBy } from "../shared/improvement.view.js";
import { NO_STORED_VERDICT, verdictWords } from "../shared/verdict.view.js";
import { BIASES, type Bias } from "./biases.js";
import { evidenceOf, type NetChangeEstimate } from "./change-estimate.js";
import type { NetChange, SplitEstimate } from "./change-summary.js";
import type { Basis } from "./fair-comparison.js";
import { headlineOf, meanText, type Headline } from "./headline.view.js";
import { exposureOf, type Exposure } from "./split-rows.view.js";
import { marginIn } from "./standing-answer.js";

const EXPOSURE_WORDS: Record<Exposure, string> = {
  shown: "which the editor saw",
  "held out": "which is taken as held out",
  "maybe shown": "which the editor may have seen",
  "not shown": "of which no task was shown",
};

export const BASIS_WORDS: Record<Basis["on"], string> = {
  "held-out": "the held-out split",
  "unshown-tasks": "the tasks that each child was not shown",
  "parent-minibatches": "the parents' scores in minibatches, which selection never saw",
};

export function netChangeAnswer(result: NetChange, margins: Margins, words: SystemWords): string {
  if (result.reason !== undefined) return unanswered(result.reason);
  const answers = result.bySplit
    ? heldOutFirst(result.bySplit).map((onSplit) =>
        answerOn(onSplit, margins, words, splitWords(onSplit)),
      )
    : [answerOn(result, margins, words, "")];
  // Once a held-out split has settled the question, the other splits need no remedy.
  const isSettled = result.basis?.on === "held-out" && result.interpretation === "test";
  const remedies = (result.bySplit ?? [result]).map(({ verdict }) => verdict?.remedy);
  const sentences = [
    ...answers.flat(),
    ...(isSettled ? [] : new Set(remedies)),
    result.screened && `This describes only the ${words.child[1]} that were accepted.`,
    !result.verdict && NO_STORED_VERDICT,
  ];
  return sentences.filter(Boolean).join(" ");
}

function heldOutFirst(bySplit: readonly SplitEstimate[]): SplitEstimate[] {
  return bySplit.toSorted((a, b) => Number(b.heldOut ?? false) - Number(a.heldOut ?? false));
}

function splitWords(onSplit: SplitEstimate): string {
  return `On the split "${onSplit.split}", ${EXPOSURE_WORDS[exposureOf(onSplit)]}: `;
}

function answerOn(
  estimate: NetChangeEstimate,
  margins: Margins,
  words: SystemWords,
  opening: string,
): string[] {
  const { verdict, biases = [], basis } = estimate;
  const seen = finding(estimate, words);
  if (!verdict) return [`${opening}${seen}`];
  const sentences = [
    `${opening}${verdictWords(verdict)}.`,
    basis ? basisSentence(estimate, basis, words) : seen,
    ...noiseSentences(estimate),
    ...causesOf(evidenceOf(estimate).biases),
    basis ? undefined : disagreement(estimate),
    oneSidedCaution(estimate),
    marginSentence(estimate, margins),
    verdict.because ?? headlineOf(estimate).absent?.interval,
    ...(basis
      ? [`In the plain comparison, which has no verdict, ${seen}`, ...causesOf(biases)]
      : []),
  ];
  // The reason for "can't tell" is often a bias that has just been named.
  return [...new Set(sentences.filter((sentence) => sentence !== undefined))];
}

function noiseSentences({ scores }: NetChangeEstimate): (string | undefined)[] {
  if (!scores?.noise || !scores.interval) return [];
  const { noise, parentLuck } = scores;
  const allowance =
    parentLuck === undefined
      ? undefined
      : `Parents were chosen for their scores, and their luck may have lowered the mean by up to ${scoreText(parentLuck)}. The verdict and its interval allow for that.`;
  return [noiseText(noise), allowance];
}

/** "12 beat their parent and 3 did worse." With one score an agent, ties are told too. */
export function tallyText(estimate: NetChangeEstimate): string {
  const { above, below } = headlineOf(estimate);
  const ties = estimate.oneScore ? `, ${estimate.revisions - above - below} scored the same` : "";
  return `${above} beat their parent${ties} and ${below} did worse.`;
}

function causesOf(biases: readonly Bias[]): string[] {
  return biases.map((bias) => BIASES[bias].because);
}

function finding(estimate: NetChangeEstimate, words: SystemWords): string {
  const { revisions, repaired, broken, scores, basis, interpretation } = estimate;
  const headline = headlineOf(estimate);
  const isTest = headline.p !== undefined && !basis && interpretation === "test";
  const test = isTest ? pStatement(headline.p!) : undefined;
  const children = count(revisions, ...workingChild(words));
  const isOne = revisions === 1;
  const change = scores
    ? scoredText(scores, isOne, test)
    : `repaired ${count(repaired!, "task")} and broke ${broken}, ` +
      `${isOne ? "a change" : "a mean change"} of ${pointsText(headline, test)}`;
  return isOne ? `${children} ${change}.` : `${children} ${change}; ${tallyText(estimate)}`;
}

type Figures = Pick<Headline, "mean" | "interval">;

function scoredText({ mean, interval: ends }: Figures, isOne: boolean, test?: string): string {
  return `${isOne ? "did" : "on average did"} ${betterBy(mean, ends)}${test ? `, ${test}` : ""}`;
}

function pointsText({ mean, interval: ends }: Figures, test?: string): string {
  const figures = meanText({ mean, interval: ends, print: points, unit: " points" });
  return test ? `${figures} (${test})` : figures;
}

function basisSentence(estimate: NetChangeEstimate, basis: Basis, words: SystemWords): string {
  const { on, p } = basis;
  const test = p !== undefined && estimate.interpretation === "test" ? pStatement(p) : undefined;
  const children = count(basis.revisions, ...workingChild(words));
  const change = estimate.scores
    ? scoredText(basis, basis.revisions === 1, test)
    : `made a mean change of ${pointsText(basis, test)}`;
  return `On ${BASIS_WORDS[on]}, ${children} ${change}.`;
}

/** Says why, where the interval shown would lead a reader to another verdict. */
function disagreement(estimate: NetChangeEstimate): string | undefined {
  const { interval: shown, testInterval, print } = headlineOf(estimate);
  const { answer } = estimate.verdict!;
  if (!shown || answer === "cant-tell") return undefined;
  const excludesZero = shown[0] > 0 || shown[1] < 0;
  if (excludesZero === (answer === "yes" || answer === "harm")) return undefined;
  if (!testInterval) return "The verdict follows p at the level alpha, and not the 95% interval.";
  return (
    "That interval is a bootstrap over children, which ignores what they share. The verdict " +
    `follows the one ${estimate.oneScore ? "that allows for it" : "clustered by child and task"}, ${interval(testInterval, print)}.`
  );
}

/** A verdict that stands against a strong bias leaves one end of its interval in doubt. */
function oneSidedCaution(estimate: NetChangeEstimate): string | undefined {
  const strongBias = evidenceOf(estimate).biases.find((bias) => !BIASES[bias].mild);
  if (!strongBias || estimate.interpretation !== "test") return undefined;
  const side = BIASES[strongBias].direction === "down" ? "above" : "below";
  return `The bias works against the verdict, and the true change may lie ${side} the interval.`;
}

function marginSentence(estimate: NetChangeEstimate, margins: Margins): string | undefined {
  const margin = marginIn(evidenceOf(estimate).unit, margins);
  if (margin === undefined) {
    const hasOtherMargin = (margins.margin ?? margins.scoreMargin) !== undefined;
    const needed = estimate.scores
      ? "graded scores need --score-margin (scoreMargin in a plan)"
      : "passes need --margin (margin in a plan)";
    return hasOtherMargin ? `The margin given doesn't apply: ${needed}.` : undefined;
  }
  const { print, unit } = headlineOf(estimate);
  const { test, biases } = evidenceOf(estimate);
  const isSound = estimate.interpretation === "test" && test.upperBound !== undefined;
  if (!isSound || biases.some((bias) => BIASES[bias].direction === "down")) return undefined;
  const outcome = test.upperBound! < margin ? "is ruled out" : "is not ruled out";
  const bound = `the one-sided 95% limit is ${print(test.upperBound!)}`;
  return `A mean gain of ${margin}${unit} ${outcome}: ${bound}.`;
}
