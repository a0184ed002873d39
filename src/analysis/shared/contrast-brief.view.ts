// A contrast in one line, for hypotheses and paired children alike.
import { isScoreMeasure } from "../../model/score-measures.js";
import { interval, pStatement } from "../../report/number-text.js";
import type { Finding } from "../../report/view.js";
import type { Contrast, ContrastEstimate } from "./contrast.js";
import type { Question } from "./contrast.view.js";
import { answerOf, described, drawnDifference, findingOver, type Brief } from "./findings.view.js";
import type { Part } from "./headlined.js";
import { differencePrinter, differenceUnitOf, measureName } from "./measure-name.view.js";
import { ANSWER_WORDS } from "./verdict.view.js";

/** More groups than this get neither a row nor an estimate each. */
const MOST_ROWS = 4;

const SIDES = { greater: "higher", less: "lower", "two-sided": "different" };
/** Scores are negated where lower is better, so "higher" could be false of them. */
const SCORE_SIDES = { ...SIDES, greater: "better", less: "worse" };
const SIGNS = { greater: "above 0", less: "below 0", "two-sided": "other than 0" };

/** "Is target repair higher with feedback = shown than with feedback = none?" */
export function contrastQuestion(question: Question, arms?: [string, string]): string {
  const { alternative } = question;
  const measure = measureName(question);
  if (!arms) {
    return alternative === "none"
      ? `How large is the contrast in ${measure}?`
      : `Is the contrast in ${measure} ${SIGNS[alternative]}?`;
  }
  const [first, second] = arms;
  const sides = isScoreMeasure(question) ? SCORE_SIDES : SIDES;
  return alternative === "none"
    ? `How much ${sides.greater} is ${measure} with ${first} than with ${second}?`
    : `Is ${measure} ${sides[alternative]} with ${first} than with ${second}?`;
}

/** A row for each group, where they are few. `ask` words the question for a group. */
export function contrastRows(
  parts: readonly Part<Contrast>[],
  question: Question,
  ask: (label?: string) => string,
): Finding[] {
  if (parts.length <= MOST_ROWS) {
    return parts.map((part) => contrastRow(ask(part.label), part.result, question));
  }
  return [contrastSummary(ask(), parts, question)];
}

/** One row for all the groups, with each one's estimate where they are few. */
export function contrastSummary(
  asked: string,
  parts: readonly Part<Contrast>[],
  question: Question,
): Finding {
  if (parts.length === 1) return contrastRow(asked, parts[0]!.result, question);
  const isTested = question.alternative !== "none";
  const row = isTested
    ? findingOver(asked, { by: "group", parts }, (result) => briefOf(result, question))
    : described(asked, `Estimated in ${parts.length} groups, and not tested.`);
  const isUntold = isTested && parts.every(({ result }) => answerOf(result) === "cant-tell");
  if (parts.length > MOST_ROWS || isUntold) return row;
  const sentences = parts.map(({ label, result }) => `${label}: ${groupText(result, question)}.`);
  return { ...row, sentence: [...sentences, ...(isTested ? [] : ["Not tested."])].join(" ") };
}

/** A number without a verdict would be read as one, unless nothing is tested. */
function groupText(result: Contrast, question: Question): string {
  if (result.reason !== undefined) return "no estimate";
  if (question.alternative === "none") return estimateText(result, question);
  const answer = answerOf(result);
  const words = ANSWER_WORDS[answer].toLowerCase();
  return answer === "cant-tell" ? words : `${words}, ${estimateText(result, question)}`;
}

function estimateText(result: ContrastEstimate, question: Question): string {
  const print = differencePrinter(question);
  const size = `${print(result.estimate)} ${differenceUnitOf(question)}`;
  const range = `${interval(result.interval, print)}${result.roughInterval ? ", roughly" : ""}`;
  return result.interval ? `${size} ${range}` : size;
}

function contrastRow(asked: string, result: Contrast, question: Question): Finding {
  if (result.reason === undefined && question.alternative === "none") {
    const { sentence, interval: drawn } = briefOf(result, question);
    return { ...described(asked, sentence), interval: drawn };
  }
  return findingOver(asked, { by: "all", parts: [{ result }] }, (estimate) =>
    briefOf(estimate, question),
  );
}

function briefOf(result: ContrastEstimate, question: Question): Brief {
  const { estimate, p, pAdjusted } = result;
  const label = estimateText(result, question);
  let test = "not tested";
  if (pAdjusted !== undefined) test = pStatement(pAdjusted, "adjusted p");
  else if (p !== undefined) test = pStatement(p);
  return {
    sentence: `${label} (${test}).`,
    interval: drawnDifference(estimate, result.interval, label),
  };
}
