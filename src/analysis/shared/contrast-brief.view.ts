// A contrast in one line, for hypotheses and paired children alike.
import { interval, pStatement } from "../../report/number-text.js";
import type { Finding } from "../../report/view.js";
import type { Contrast, ContrastEstimate } from "./contrast.js";
import type { Question } from "./contrast.view.js";
import { described, drawnDifference, findingOver, type Brief } from "./findings.view.js";
import type { Part } from "./headlined.js";
import { differencePrinter, differenceUnitOf, measureName } from "./measure-name.view.js";

/** More groups than this share one row. */
const MOST_ROWS = 4;

const SIDES = { greater: "higher", less: "lower", "two-sided": "different" };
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
  return alternative === "none"
    ? `How much higher is ${measure} with ${first} than with ${second}?`
    : `Is ${measure} ${SIDES[alternative]} with ${first} than with ${second}?`;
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
  if (question.alternative !== "none") {
    return [findingOver(ask(), { by: "group", parts }, (result) => briefOf(result, question))];
  }
  const sentence = `Estimated in ${parts.length} groups, and not tested.`;
  return [described(ask(), sentence)];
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
  const { estimate, p, pAdjusted, roughInterval } = result;
  const print = differencePrinter(question);
  const size = `${print(estimate)} ${differenceUnitOf(question)}`;
  const range = `${interval(result.interval, print)}${roughInterval ? ", roughly" : ""}`;
  const label = result.interval ? `${size} ${range}` : size;
  let test = "not tested";
  if (pAdjusted !== undefined) test = pStatement(pAdjusted, "adjusted p");
  else if (p !== undefined) test = pStatement(p);
  return {
    sentence: `${label} (${test}).`,
    interval: drawnDifference(estimate, result.interval, label),
  };
}
