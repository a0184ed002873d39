// How the page and the terminal both open: what was read, a verdict a question, and what to do next.
import type { CoreResults } from "../../engine/core-results.js";
import { groupBy, sumBy } from "../../model/collections.js";
import { UNNAMED_METRIC } from "../../model/one-score.js";
import { wordsOf, workingChild } from "../../model/system-words.js";
import { count, describeLevels, listOf } from "../../model/text.js";
import { paragraph, type Block, type NextStep, type VerdictRow } from "../document.js";
import { namerOf } from "../paper/table-labels.js";
import type { Presentation } from "../presentation.js";
import { simulatedMark } from "../simulated-mark.js";
import type { Section } from "./analysis-sections.js";

const MOST_RUNS_NAMED = 3;

export function openingBlocks(presentation: Presentation, sections: readonly Section[]): Block[] {
  const { results, overview } = presentation;
  const statuses = sections.flatMap(({ findings }) => findings.map(({ status }) => status));
  // A status that every row shares is said once.
  const isShared = statuses.every((status) => status === statuses[0]);
  const rows = sections.flatMap((section) => rowsOf(section, !isShared));
  const subject = [
    readText(results) ?? sections.find(({ read }) => read)?.read,
    measureText(results),
    overview.poolingNote,
    ...scopeSentences(results),
  ];
  if (isShared && statuses[0]) subject.push(`Every verdict is ${statuses[0]}.`);

  const steps = [
    ...sections.flatMap((section) => section.next),
    ...overview.next,
    ...sections.flatMap(({ onlyLine }) => (onlyLine === undefined ? [] : { text: onlyLine })),
  ];
  const items = eachOnce(steps);
  const read = subject.filter(Boolean).join(" ") || undefined;
  if (rows.length === 0) return read === undefined ? [] : [paragraph(read)];
  const verdicts: Block = { type: "verdicts", subject: read, rows };
  return items.length > 0 ? [verdicts, { type: "next", items }] : [verdicts];
}

function eachOnce(steps: readonly NextStep[]): NextStep[] {
  const byAdvice = groupBy(steps, ({ text, subject = "" }) => text.replace(subject, ""));
  return [...byAdvice.values()].map((alike) => {
    const { subject, ...step } = alike[0]!;
    if (subject === undefined) return step;
    const subjects = new Intl.ListFormat("en-GB").format(
      new Set(alike.flatMap((each) => each.subject ?? [])),
    );
    return { ...step, text: step.text.replace(subject, subjects) };
  });
}

function rowsOf(
  { findings, anchor, applies, detail }: Section,
  showsStatus: boolean,
): VerdictRow[] {
  return findings.map(({ status, ...row }) => {
    const marks = [detail, showsStatus && status].filter(Boolean);
    return {
      ...row,
      question: marks.length > 0 ? `${row.question} (${marks.join("; ")})` : row.question,
      section: applies ? anchor : undefined,
    };
  });
}

/** "swe_dgm: 82 attempts, 40 working children." */
function readText(results: CoreResults): string | undefined {
  const { runs, pooled } = results;
  if (runs.length === 0) return undefined;
  const names = runs.map(({ run }) => run).map(namerOf(results));
  let subject = count(runs.length, "run");
  if (runs.length === 1) subject = names[0]!;
  else if (runs.length <= MOST_RUNS_NAMED) subject += ` (${listOf(names)})`;
  if (pooled.attempts === undefined)
    return `${subject}, read ${pooled.format ? "" : "partly "}from counts.`;
  const words = wordsOf(runs);
  const lost = sumBy(runs, ({ lostAttempts = 0 }) => lostAttempts);
  const made = count(pooled.attempts + lost, ...words.attempt);
  const attempts = lost > 0 ? `${made} (${lost} lost from the log)` : made;
  return `${subject}: ${attempts}, ${count(pooled.viable!, ...workingChild(words))}.`;
}

/** "The score is val_bpb, and lower is better." */
function measureText({ runs, pooled }: CoreResults): string | undefined {
  const [first] = runs;
  if (!first?.oneScore || pooled.unlike) return undefined;
  const better = first.rules!.lowerIsBetter ? "lower" : "higher";
  if (first.metric === UNNAMED_METRIC) return `A ${better} score is better.`;
  return `The score is ${first.metric}, and ${better} is better.`;
}

function scopeSentences(results: CoreResults): string[] {
  const sentences: string[] = [];
  const mark = simulatedMark(results);
  if (mark) sentences.push(`${mark}.`);
  if (results.where) {
    sentences.push(`Every result is limited to attempts with ${describeLevels(results.where)}.`);
  }
  return sentences;
}
