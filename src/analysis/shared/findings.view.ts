// From results to the rows that open a report, and to what should be done next.
import { distinct, groupBy } from "../../model/collections.js";
import { count, listOf } from "../../model/text.js";
import type { DrawnInterval, NextStep } from "../../report/document.js";
import { capital } from "../../report/number-text.js";
import type { Namer } from "../../report/paper/table-labels.js";
import type { Finding, RunColumn } from "../../report/view.js";
import type { Analysed } from "../../engine/quantity.js";
import type { Headlined, Part } from "./headlined.js";
import type { Answer, Verdict } from "./verdict.js";
import { ANSWER_WORDS, NO_STORED_VERDICT } from "./verdict.view.js";

/** A result has a verdict, or a reason why it has no estimate. Those of release 0.1.0 may have neither. */
export interface Judged {
  verdict?: Verdict;
  reason?: string;
}

/** What a row says of one result. */
export type Brief = Pick<Finding, "sentence" | "interval">;

type Estimated<Result> = Extract<Result, { reason?: undefined }>;

/** The order in which a tally names the answers. */
const ANSWERS: Answer[] = ["yes", "harm", "ruled-out", "no-evidence", "cant-tell"];
const MOST_NAMED = 3;
/** Among more parts, only those where something was found are named. */
const FEW_PARTS = 4;

export function answerOf({ verdict }: Judged): Answer {
  return verdict?.answer ?? "cant-tell";
}

/** One row for a question. `briefOf` is asked only of a result with a verdict that says something. */
export function findingOver<Result extends Judged>(
  question: string,
  { by, parts }: { by: string; parts: readonly Part<Result>[] },
  briefOf: (result: Estimated<Result>) => Brief,
  whyNot: (result: Result) => string = obstacleOf,
): Finding {
  if (parts.length > 1) return { question, ...tally(parts, by, whyNot) };
  const { result } = parts[0]!;
  const answer = answerOf(result);
  const brief =
    answer === "cant-tell" ? { sentence: whyNot(result) } : briefOf(result as Estimated<Result>);
  return { question, answer, words: ANSWER_WORDS[answer], ...brief };
}

/** The parts under the names that the plan's style gives them. */
export function renamed<Result>(shown: Headlined<Result>, nameOf: Namer): Headlined<Result> {
  return { ...shown, parts: renamedParts(shown.parts, nameOf) };
}

export function renamedParts<Result>(
  parts: readonly Part<Result>[],
  nameOf: Namer,
): Part<Result>[] {
  return parts.map(({ label, result }) => ({ label: label && nameOf(label), result }));
}

/** The pool's answer, where a plan asks within groups and no group gives that answer. */
export function answerOnlyTogether(shown: Headlined<Judged>, pooled: Judged): Answer | undefined {
  const answer = answerOf(pooled);
  if (shown.by !== "group" || answer === "cant-tell") return undefined;
  return resultsIn(shown).some((result) => answerOf(result) === answer) ? undefined : answer;
}

/** The question's section gives the pool's answer too, so the row must not seem to contradict it. */
export function withPooledAnswer(
  finding: Finding,
  shown: Headlined<Judged>,
  pooled: Judged,
): Finding {
  const answer = answerOnlyTogether(shown, pooled);
  if (!answer) return finding;
  const words = ANSWER_WORDS[answer].toLowerCase();
  const together = `Taken together, which the plan didn't ask for, the groups give "${words}".`;
  return { ...finding, sentence: `${finding.sentence} ${together}` };
}

export function undecided(question: string, sentence: string): Finding {
  return { question, answer: "cant-tell", words: ANSWER_WORDS["cant-tell"], sentence };
}

/** A row that tests nothing, and so shows no verdict. */
export function described(question: string, sentence: string): Finding {
  return { question, answer: "cant-tell", words: "", sentence };
}

/** The gist of an obstacle is its first sentence. The question's section has the rest. */
export function obstacleOf({ verdict, reason }: Judged): string {
  if (reason !== undefined) return reason;
  return verdict?.because?.split(/(?<=\.) (?=[A-Z])/)[0] ?? NO_STORED_VERDICT;
}

/** A verdict stands without a count only where it is true of every part. */
function tally<Result extends Judged>(
  parts: readonly Part<Result>[],
  unit: string,
  whyNot: (result: Result) => string,
): Omit<Finding, "question"> {
  const byAnswer = groupBy(parts, ({ result }) => answerOf(result));
  const answers = ANSWERS.filter((answer) => byAnswer.has(answer));
  const answer = answers[0]!;
  const all = count(parts.length, unit);
  if (answers.length === 1) {
    const sentence = answer === "cant-tell" ? obstaclesOf(parts, whyNot) : `In each of the ${all}.`;
    return { answer, words: ANSWER_WORDS[answer], sentence };
  }
  const clauses = answers.map((each) => {
    const labels = byAnswer.get(each)!.map(({ label }) => label!);
    const isNamed = labels.length <= MOST_NAMED && (parts.length <= FEW_PARTS || isFound(each));
    const where = isNamed ? namesOf(labels) : count(labels.length, unit);
    return `${ANSWER_WORDS[each].toLowerCase()} in ${where}`;
  });
  const sentence = `${capital(clauses.join("; "))}.`;
  if (answer === "yes" && byAnswer.has("harm")) return { answer: "harm", words: "Mixed", sentence };
  const counted = (leading: Answer): Omit<Finding, "question"> => {
    const share = `${byAnswer.get(leading)!.length} of ${parts.length}`;
    return { answer: leading, words: `${ANSWER_WORDS[leading]} in ${share}`, sentence };
  };
  if (isFound(answer)) return counted(answer);
  const untold = byAnswer.get("cant-tell")?.length ?? 0;
  // Where an effect is ruled out, there is no evidence of one either.
  if (untold === 0) return { answer: "no-evidence", words: ANSWER_WORDS["no-evidence"], sentence };
  const isMostlyTold = 2 * untold <= parts.length;
  return counted(byAnswer.has("no-evidence") && isMostlyTold ? "no-evidence" : "cant-tell");
}

function isFound(answer: Answer): boolean {
  return answer === "yes" || answer === "harm";
}

/** The first obstacle, with its parts unless it is everyone's. */
function obstaclesOf<Result>(
  parts: readonly Part<Result>[],
  whyNot: (result: Result) => string,
): string {
  const first = whyNot(parts[0]!.result);
  const labels = parts.filter(({ result }) => whyNot(result) === first).map(({ label }) => label!);
  if (labels.length === parts.length) return first;
  return `${listOf(labels, MOST_NAMED)}: ${first} Elsewhere the reason differs.`;
}

/** Brackets keep a label with commas from reading as several. */
function namesOf(labels: readonly string[]): string {
  return labels.map((label) => (label.includes(",") ? `[${label}]` : label)).join(" and ");
}

/** A difference to draw against 0. There is nothing to draw without an interval. */
export function drawnDifference(
  estimate: number,
  ends: readonly [number, number] | undefined,
  label: string,
): DrawnInterval | undefined {
  return ends && { estimate, low: ends[0], high: ends[1], reference: 0, scale: "linear", label };
}

/** What would give a verdict where there is none, each remedy once. */
export function remedySteps(
  subject: string,
  results: readonly Judged[],
  reword = (remedy: string): string => remedy,
): NextStep[] {
  const remedies = distinct(results.map(({ verdict }) => verdict?.remedy)).map(reword);
  return remedies.map((remedy) => ({
    text: remedy.includes(TO_SETTLE)
      ? remedy.replace(TO_SETTLE, () => `To settle ${subject},`)
      : `For ${subject}: ${remedy.charAt(0).toLowerCase()}${remedy.slice(1)}`,
    subject,
  }));
}

const TO_SETTLE = "To settle it,";

export function resultsIn<Result>({ parts }: Headlined<Result>): Result[] {
  return parts.map(({ result }) => result);
}

/** Each run's verdict in a word or two, and the pool's where the report opens with that. */
export function verdictColumn<Result extends Judged>(
  header: string,
  { runs }: Analysed<Result>,
  { by, parts }: Headlined<Result>,
  wordsFor: (result: Result) => string | undefined = plainWords,
): RunColumn[] {
  if (by === "group") return [];
  const pooled = by === "all" ? wordsFor(parts[0]!.result) : undefined;
  return [{ header, cells: runs.map(({ result }) => wordsFor(result)), pooled }];
}

function plainWords({ verdict }: Judged): string | undefined {
  return verdict && ANSWER_WORDS[verdict.answer];
}
