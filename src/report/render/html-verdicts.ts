// The opening of a report: a row for each question, and then what to do next.
import type { NextStep, VerdictRow } from "../document.js";
import { renderInterval } from "./html-interval.js";
import { classes, codeBlock, escape, prose, tag } from "./html-markup.js";

const KEY =
  "A dot is an estimate, a bar its interval, and the upright line no effect. Each row has its own scale.";

export function renderVerdicts(subject: string | undefined, rows: readonly VerdictRow[]): string {
  const lead = subject ? tag("p", subject, ' class="subject"') : "";
  const key = rows.some(({ interval }) => interval) ? tag("p", KEY, ' class="key"') : "";
  return `<div class="verdicts">${lead}<ul>${rows.map(renderRow).join("\n")}</ul>${key}</div>`;
}

function renderRow({ question, answer, words, sentence, section, interval }: VerdictRow): string {
  const asked = section ? tag("a", question, ` href="#${section}"`) : escape(question);
  const parts = [
    `<p class="question">${asked}</p>`,
    words ? tag("p", words, ' class="answer"') : "",
    tag("p", sentence, ' class="sentence"'),
    interval ? `<p class="interval">${renderInterval(interval)}${escape(interval.label)}</p>` : "",
  ];
  // A row that tests nothing has no verdict, and so no verdict's colour.
  return `<li${classes(words !== "" && answer)}>${parts.join("")}</li>`;
}

export function renderNextSteps(steps: readonly NextStep[]): string {
  if (steps.length === 0) return "";
  const items = steps.map(
    ({ text, command }) => `<li><p>${prose(text)}</p>${command ? codeBlock(command) : ""}</li>`,
  );
  return `<div class="next"><p class="kicker">What to do next</p><ul>${items.join("")}</ul></div>`;
}
