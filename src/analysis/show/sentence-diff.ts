// A diff for prompts, whose lines are whole paragraphs. It and its package load only when needed.
import { diffArrays, diffWordsWithSpace } from "diff";
import type { DiffLine } from "../../model/agent-texts.js";
import { sumBy } from "../../model/collections.js";

/** The number of an item in a list, as in "1. Read", ends no sentence. */
const SENTENCE_END = /(?<=[.!?])(?<!^\s*\d+\.)\s+|(?<=[。！？])/;

/** The work grows with the square of the edits. Past this many, the text counts as replaced. */
const LIMIT = { maxEditLength: 2000 };

/** Marks within a sentence help only while most of it stays. */
const LEAST_SHARE_KEPT = 0.6;

export function sentenceDiff(before: string, after: string): DiffLine[] {
  const oldSentences = sentencesOf(before);
  const newSentences = sentencesOf(after);
  const stretches = diffArrays(oldSentences, newSentences, LIMIT);
  if (!stretches) return [...linesOf("removed", oldSentences), ...linesOf("added", newSentences)];

  // A removal always comes before the addition that takes its place.
  return stretches.flatMap(({ added, removed, value }, index) => {
    const previous = stretches[index - 1];
    if (removed) return stretches[index + 1]?.added ? [] : linesOf("removed", value);
    if (!added) return linesOf("same", value);
    return replacement(previous?.removed ? previous.value : [], value);
  });
}

function sentencesOf(text: string): string[] {
  return text
    .split("\n")
    .flatMap((line) => line.split(SENTENCE_END))
    .map((sentence) => sentence.trimEnd())
    .filter((sentence) => sentence !== "");
}

function linesOf(change: DiffLine["change"], sentences: readonly string[]): DiffLine[] {
  return sentences.map((text) => ({ change, text }));
}

/** Pairs sentences off from the start, for as long as each new one rewords the old. */
function replacement(removed: readonly string[], added: readonly string[]): DiffLine[] {
  const reworded: string[] = [];
  for (const [index, sentence] of removed.slice(0, added.length).entries()) {
    const marked = rewording(sentence, added[index]!);
    if (marked === undefined) break;
    reworded.push(marked);
  }
  return [
    ...linesOf("reworded", reworded),
    ...linesOf("removed", removed.slice(reworded.length)),
    ...linesOf("added", added.slice(reworded.length)),
  ];
}

/** Undefined if too little of the sentence stays. */
function rewording(before: string, after: string): string | undefined {
  const words = diffWordsWithSpace(before, after, LIMIT);
  if (!words) return undefined;
  const kept = sumBy(words, ({ added, removed, value }) => (added || removed ? 0 : inkOf(value)));
  if (kept < LEAST_SHARE_KEPT * Math.max(inkOf(before), inkOf(after))) return undefined;
  const marked = words.map(({ added, removed, value }) => {
    if (added) return `{+${value}+}`;
    return removed ? `[-${value}-]` : value;
  });
  return marked.join("");
}

/** Any two sentences share their spaces, so those don't count. */
function inkOf(text: string): number {
  return text.replace(/\s/g, "").length;
}
