// The net change in one line, and what to do about it.
import type { CoreResults } from "../../engine/core-results.js";
import { distinct } from "../../model/collections.js";
import { wordsOf, workingChild, type SystemWords } from "../../model/system-words.js";
import { count, listOf } from "../../model/text.js";
import type { NextStep } from "../../report/document.js";
import { namerOf } from "../../report/paper/table-labels.js";
import type { Opening } from "../../report/view.js";
import {
  answerOf,
  drawnDifference,
  findingOver,
  obstacleOf,
  remedySteps,
  renamed,
  renamedParts,
  resultsIn,
  verdictColumn,
  withPooledAnswer,
  type Brief,
} from "../shared/findings.view.js";
import { headlined, type Part } from "../shared/headlined.js";
import { betterBy, rowWithSignNote } from "../shared/improvement.view.js";
import { dissentSentence, locatedRow } from "../shared/runs-apart.view.js";
import { verdictWords } from "../shared/verdict.view.js";
import { BIASES } from "./biases.js";
import { evidenceOf, type NetChangeEstimate } from "./change-estimate.js";
import type { NetChange, NetChangeEntry } from "./compute.js";
import type { Basis } from "./fair-comparison.js";
import { headlineOf, meanText } from "./headline.view.js";
import { headlinedChanges, splitParts } from "./headlined-changes.js";
import { withHeldOutAdvice } from "./held-out-advice.view.js";
import { tallyText } from "./net-change-answer.view.js";

export const NET_CHANGE_QUESTION = "Does an average edit help?";

const BASIS_BRIEFS: Record<Basis["on"], string> = {
  "held-out": ", on held-out tasks",
  "unshown-tasks": ", on the tasks not shown",
  "parent-minibatches": ", against the parents' minibatch scores",
};

export function netChangeOpening(entry: NetChangeEntry, results: CoreResults): Opening {
  const shown = renamed(headlinedChanges(entry, results), namerOf(results));
  const words = wordsOf(results.runs);
  const finding = findingOver(
    NET_CHANGE_QUESTION,
    shown,
    (result) => briefOf(result, words),
    whyNot,
  );
  const next = remedySteps("net change", resultsIn(shown), (remedy) =>
    withHeldOutAdvice(remedy, results),
  );
  const harmed = [...shown.parts, ...pooledRuns(entry, results)].filter(
    ({ result }) => answerOf(result) === "harm",
  );
  if (harmed.length > 0) next.push(harmStep(words, finding.words === "Harm" ? [] : harmed));
  const located =
    shown.by === "all" ? locatedRow(finding, entry, namerOf(results), hasObstacle) : finding;
  const isInWords = resultsIn(shown).some(({ scores }) => scores);
  const noted = isInWords ? located : rowWithSignNote(located, results);
  const row = withPooledAnswer(noted, shown, entry.pooled);
  const sentence = [row.sentence, runsSentence(entry, results)].filter(Boolean).join(" ");
  return {
    findings: [{ ...row, sentence }],
    next,
    byRun: verdictColumn("Net change", entry, headlined(entry, results), wordsOfRun),
  };
}

/** The runs behind a row that answers for their pool. Their splits are never summed. */
function pooledRuns(entry: NetChangeEntry, results: CoreResults): Part<NetChange>[] {
  if (entry.runs.length < 2 || headlined(entry, results).by !== "all") return [];
  const parts = entry.runs.flatMap(({ run, result }) => splitParts({ label: run, result }));
  return renamedParts(parts, namerOf(results));
}

export function runsSentence(entry: NetChangeEntry, results: CoreResults): string | undefined {
  const pool = splitParts({ result: entry.pooled }).map(({ result }) => result);
  return dissentSentence(pooledRuns(entry, results), pool);
}

/** A run can have a bias and a verdict too, where the bias works against it. */
export function hasObstacle(result: NetChange, because: string): boolean {
  const biases = result.reason === undefined ? (result.biases ?? []) : [];
  return (
    result.verdict?.because === because || biases.some((bias) => BIASES[bias].because === because)
  );
}

/** The numbers are those that the verdict rests on, whatever interval the plan shows beside them. */
function briefOf(estimate: NetChangeEstimate, words: SystemWords): Brief {
  const { test, mean } = evidenceOf(estimate);
  const ends = test.testInterval ?? test.interval;
  const { basis, scores } = estimate;
  const label = scores
    ? betterBy(mean, ends)
    : meanText({ ...headlineOf(estimate), mean, interval: ends });
  const lead = scores ? `On average ${label}` : label;
  const children = count((basis ?? estimate).revisions, ...workingChild(words));
  const tally = estimate.oneScore && !basis ? `: ${tallyText(estimate)}` : ".";
  return {
    sentence: `${lead} over ${children}${basisText(estimate)}${tally}`,
    interval: drawnDifference(mean, ends, label),
  };
}

function basisText({ basis, oneScore }: NetChangeEstimate): string {
  if (!basis) return "";
  return oneScore && basis.on === "held-out" ? ", in the held-out score" : BASIS_BRIEFS[basis.on];
}

function whyNot(result: NetChange): string {
  const hasTally = result.reason === undefined && result.oneScore;
  return hasTally ? `${tallyText(result)} ${obstacleText(result)}` : obstacleText(result);
}

function obstacleText(result: NetChange): string {
  return result.verdict?.because === BIASES["lucky-parents"].because
    ? "Parents seem chosen for their scores, so their luck makes edits look worse."
    : obstacleOf(result);
}

function wordsOfRun(result: NetChange): string | undefined {
  const words = distinct(splitParts({ result }).map((part) => verdictWords(part.result.verdict)));
  return words.length > 1 ? "By split" : words[0];
}

/** `places` is empty where the harm is everywhere. */
function harmStep({ child: [child] }: SystemWords, places: readonly Part<NetChange>[]): NextStep {
  const where = places.length > 0 ? ` in ${listOf(places.map(({ label }) => label!))}` : "";
  return {
    text: `An average edit does harm${where}, so progress can come only from selection: judge a run by its best ${child}, and not by its latest.`,
  };
}
