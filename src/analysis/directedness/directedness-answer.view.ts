// What was found of directedness, and what that does not establish.
import type { SystemWords } from "../../model/system-words.js";
import { count } from "../../model/text.js";
import { fixed, points, pStatement, ratio, scoreChange } from "../../report/number-text.js";
import { unanswered } from "../../report/view.js";
import { improvedBy } from "../shared/improvement.view.js";
import { dissentingRunsSentence, locatedVerdict } from "../shared/runs-apart.view.js";
import { answerWith, sharedDrawsSentence } from "../shared/target-answer.view.js";
import type { DirectednessEntry } from "./compute.js";
import type { DirectednessResult } from "./directedness-result.js";
import { nullConclusion } from "./null-result.view.js";
import { probeSentence } from "./probe.view.js";
import { screenedFinding } from "./screened.view.js";

const NOT_THE_CAUSE = "It does not establish that the editor found the cause of the failure.";

export function directednessAnswer(
  entry: DirectednessEntry,
  alpha: number,
  words: SystemWords,
): string {
  const result = entry.pooled;
  if (result.reason !== undefined) return unanswered(result.reason);
  const answer = answerWith(locatedVerdict(entry), findingOf(result, words), () => [
    sharedDrawsSentence(result.sharedDraws),
    ...conclusionOf(result, alpha),
    groupsSentence(entry),
  ]);
  const additions = [
    probeSentence(result),
    dissentingRunsSentence(entry),
    siblingsSentence(result),
  ];
  return [answer, ...additions].filter((text) => text !== undefined).join(" ");
}

/** The numbers of a result without a verdict come without their p, which would be read as one. */
function findingOf(result: DirectednessResult, words: SystemWords): string {
  if (result.screening) return screenedFinding(result, words);
  const isTest = result.verdict?.answer !== "cant-tell";
  const lead = `In ${count(result.eligible, "revision")} that could be tested`;
  const { repaired, targets, expected, oddsRatioInterval, scores } = result;
  if (scores) {
    const both = [scores.targetChange, scores.otherChange];
    const changes =
      `${lead}, the targets' scores ${improvedBy(scores.targetChange, both)} and the other ` +
      `failures' ${improvedBy(scores.otherChange, both)}, a lead of ${scoreChange(scores.difference)} for the targets`;
    const range = scores.interval
      ? `; 95% interval ${scores.interval.map(scoreChange).join(" to ")}`
      : "";
    return isTest ? `${changes} (one-sided ${pStatement(scores.p)}${range}).` : `${changes}.`;
  }
  const repairs =
    `${lead}, ${repaired} of ${count(targets, "target")} ${repaired === 1 ? "was" : "were"} ` +
    `repaired, where chance would repair ${fixed(expected, 1)}`;
  if (!isTest) return `${repairs}.`;
  const range = oddsRatioInterval.map(ratio).join(" to ");
  return `${repairs} (one-sided ${pStatement(result.p)}; 95% interval for the odds ratio ${range}).`;
}

function conclusionOf(result: DirectednessResult, alpha: number): (string | undefined)[] {
  const isYes = result.verdict!.answer === "yes";
  // The verdict then comes from the comparison by minibatches, which the finding has described.
  if (result.interpretation === "descriptive") return isYes ? [NOT_THE_CAUSE] : [];
  if (!isYes) return [differingSentence(result), nullConclusion(result)];
  return [
    includesNoEffectSentence(result),
    allRoseSentence(result),
    belowMarginSentence(result),
    differingSentence(result),
    stoppingSentence(result, alpha),
    categorySentence(result, alpha),
    NOT_THE_CAUSE,
  ];
}

function includesNoEffectSentence({
  scores,
  oddsRatioInterval,
}: DirectednessResult): string | undefined {
  if (!scores) {
    return oddsRatioInterval[0] <= 1
      ? "The test is one-sided, and the two-sided interval includes 1."
      : undefined;
  }
  const includesZero = scores.interval && scores.interval[0] <= 0;
  return includesZero
    ? "The verdict follows p, and the more cautious two-sided interval includes 0."
    : undefined;
}

function belowMarginSentence(result: DirectednessResult): string | undefined {
  const { equivalence, heterogeneity } = result.scores ?? result;
  if (!equivalence?.ruledOut || heterogeneity?.differ) return undefined;
  const margin = result.scores ? `${equivalence.margin}` : `${equivalence.margin} points`;
  return `The effect is smaller than the margin of ${margin}.`;
}

function differingSentence(result: DirectednessResult): string | undefined {
  const { heterogeneity } = result.scores ?? result;
  if (!heterogeneity?.differ) return undefined;
  return (
    `The runs ${differenceWords(heterogeneity)}, so the pooled interval says nothing of any one of ` +
    "them: read each run's own."
  );
}

function differenceWords({ p, sparse }: { p: number; sparse?: boolean }): string {
  return sparse ? "may differ (repairs are too few to tell)" : `differ (${pStatement(p)})`;
}

/** A loop that logs only the children that improved on their targets leaves the same sign. */
function allRoseSentence({ scores, eligible }: DirectednessResult): string | undefined {
  if (scores?.rose !== eligible) return undefined;
  return (
    "Every target's score rose. That is also what a blind editor gives if the other children were " +
    "never logged: in that case, give --draw screened."
  );
}

/** Whether a significant result survives the chance that the run was stopped when it looked good. */
function stoppingSentence(result: DirectednessResult, alpha: number): string {
  const { anytimeP, scores } = result;
  // The anytime test is of repairs, so it can't vouch for a result of scores.
  const applies = result.anytimeValid && !scores;
  const test = applies ? ` (${pStatement(anytimeP, "anytime p")})` : "";
  return applies && anytimeP <= alpha
    ? `That holds even if the data was looked at as it grew${test}.`
    : `That holds only if the stopping point was fixed in advance${test}.`;
}

function categorySentence(
  { withinCategory }: DirectednessResult,
  alpha: number,
): string | undefined {
  if (!withinCategory) return undefined;
  const { p } = withinCategory.scores ?? withinCategory;
  return p <= alpha
    ? `The target also did better than the rest of its own category (${pStatement(p)}).`
    : `Against its own category alone there is no evidence (${pStatement(p)}), so edits may help ` +
        "the category and not the target itself.";
}

function groupsSentence(entry: DirectednessEntry): string | undefined {
  const tests = entry.pooled.scores ? entry.scoreHeterogeneity : entry.heterogeneity;
  const test = tests?.find(({ scoring }) => scoring === entry.scoring);
  if (!test) return undefined;
  if (test.differ) return `The groups ${differenceWords(test)}.`;
  if ("sparse" in test) return "Repairs are too few to tell whether the groups differ.";
  return `There is no evidence that the groups differ (${pStatement(test.p)}).`;
}

/** Where the draw wasn't random, the test among siblings needs less. */
function siblingsSentence(result: DirectednessResult): string | undefined {
  const { amongSiblings: test, flaw, scores } = result;
  if (flaw !== "not-random" || !test) return undefined;
  const excess = test.observed - test.expected;
  const size = scores ? scoreChange(excess) : `${points(100 * excess)} points`;
  return (
    `Among ${count(test.revisions, "sibling")}, a child's result on its own targets against that on ` +
    `all the siblings' targets is ${size} (${pStatement(test.p)}). That is a test only if it was ` +
    "arbitrary which sibling got which target."
  );
}
