// The answers in words, which both the page and the terminal show.
import type { CoreResults } from "../../engine/core-results.js";
import { describeLevels } from "../../model/text.js";
import { paragraph, type Block } from "../document.js";
import type { Presentation } from "../presentation.js";
import { simulatedMark } from "../simulated-mark.js";
import type { Section } from "./analysis-sections.js";

export function answerBlocks(
  { results, hypotheses, overview }: Presentation,
  sections: readonly Section[],
): Block[] {
  const blocks: Block[] = [];
  if (results.where) {
    const levels = describeLevels(results.where);
    blocks.push(paragraph(`Every result is limited to attempts with ${levels}.`));
  }
  for (const { id, status, text } of hypotheses?.findings ?? []) {
    blocks.push(paragraph(text, leadOf([id], status, results)));
  }
  for (const section of sections) blocks.push(sectionAnswer(section, results), ...section.advice);
  if (overview.drawNote !== undefined) blocks.push(paragraph(overview.drawNote, "The draw."));
  return blocks;
}

function sectionAnswer({ entry, name, answer, scope }: Section, results: CoreResults): Block {
  if (!entry) return paragraph(answer);
  // Under a lock, the section's name already holds its status.
  const status = results.provenance?.lock ? undefined : entry.status;
  return paragraph(answer, leadOf([name, ...scope], status, results));
}

/** The words before an answer, which say what it is about. */
function leadOf(subject: string[], status: string | undefined, results: CoreResults): string {
  const parts = [...subject];
  if (status) parts.push(status);
  const mark = simulatedMark(results);
  if (mark) parts.push(mark.toLowerCase());
  return `${parts.join(", ")}.`;
}
