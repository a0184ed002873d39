// A question's whole answer in words, which both the page and the terminal show.
import type { CoreResults } from "../../engine/core-results.js";
import { paragraph, type Block } from "../document.js";
import type { Presentation } from "../presentation.js";
import { simulatedMark } from "../simulated-mark.js";
import type { Section } from "./analysis-sections.js";

export function answerBlocks(section: Section, { results, hypotheses }: Presentation): Block[] {
  const { entry, name, answer, scope, advice } = section;
  if (!entry) {
    const answers = hypotheses!.answers.map(({ id, status, text }) =>
      paragraph(text, leadOf([id], status, results)),
    );
    return [...answers, paragraph(answer)];
  }
  // Under a lock, the section's name already holds its status.
  const status = results.provenance?.lock ? undefined : entry.status;
  return [paragraph(answer, leadOf([name, ...scope], status, results)), ...advice];
}

export function drawNoteBlocks({ overview }: Presentation): Block[] {
  const text = overview.drawNote;
  return text === undefined ? [] : [{ type: "note", lead: "How targets were chosen.", text }];
}

/** The words before an answer, which say what it is about. */
function leadOf(subject: string[], status: string | undefined, results: CoreResults): string {
  const parts = [...subject];
  if (status) parts.push(status);
  const mark = simulatedMark(results);
  if (mark) parts.push(mark.toLowerCase());
  return `${parts.join(", ")}.`;
}
