// The net change in one line, and what to do about it.
import type { CoreResults } from "../../engine/core-results.js";
import { distinct } from "../../model/collections.js";
import { wordsOf, workingChild, type SystemWords } from "../../model/system-words.js";
import { count } from "../../model/text.js";
import type { NextStep } from "../../report/document.js";
import { namerOf } from "../../report/paper/table-labels.js";
import type { Opening } from "../../report/view.js";
import {
  drawnDifference,
  findingOver,
  obstacleOf,
  remedySteps,
  renamed,
  resultsIn,
  verdictColumn,
  withPooledAnswer,
  type Brief,
} from "../shared/findings.view.js";
import { headlined } from "../shared/headlined.js";
import { verdictWords } from "../shared/verdict.view.js";
import { BIASES } from "./biases.js";
import { evidenceOf, type NetChangeEstimate } from "./change-estimate.js";
import type { NetChange, NetChangeEntry } from "./compute.js";
import type { Basis } from "./fair-comparison.js";
import { headlineOf, meanText } from "./headline.view.js";
import { headlinedChanges, splitParts } from "./headlined-changes.js";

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
  const next = remedySteps("net change", resultsIn(shown));
  if (finding.words === "Harm") next.push(harmStep(words));
  return {
    findings: [withPooledAnswer(finding, shown, entry.pooled)],
    next,
    byRun: verdictColumn("Net change", entry, headlined(entry, results), wordsOfRun),
  };
}

/** The numbers are those that the verdict rests on, whatever interval the plan shows beside them. */
function briefOf(estimate: NetChangeEstimate, words: SystemWords): Brief {
  const { test, mean } = evidenceOf(estimate);
  const { print, unit } = headlineOf(estimate);
  const ends = test.testInterval ?? test.interval;
  const label = meanText({ mean, interval: ends, print, unit });
  const { basis } = estimate;
  const children = count((basis ?? estimate).revisions, ...workingChild(words));
  return {
    sentence: `${label} over ${children}${basis ? BASIS_BRIEFS[basis.on] : ""}.`,
    interval: drawnDifference(mean, ends, label),
  };
}

function whyNot(result: NetChange): string {
  return result.verdict?.because === BIASES["lucky-parents"].because
    ? "Parents seem chosen for their scores, so their luck makes edits look worse."
    : obstacleOf(result);
}

function wordsOfRun(result: NetChange): string | undefined {
  const words = distinct(splitParts({ result }).map((part) => verdictWords(part.result.verdict)));
  return words.length > 1 ? "By split" : words[0];
}

function harmStep({ child: [child] }: SystemWords): NextStep {
  return {
    text: `An average edit does harm, so adopt a ${child} only once it has been scored against its parent.`,
  };
}
