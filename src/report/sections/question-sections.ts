// A section a question, which keeps its answer, cautions, figures, tables and method together.
import { groupBy } from "../../model/collections.js";
import type { Warning } from "../../model/problems.js";
import { heading, paragraph, type Block } from "../document.js";
import { letterOf } from "../figures/captions.js";
import type { Figure } from "../figures/plot.js";
import { referenceTo } from "../numbering.js";
import type { Presentation } from "../presentation.js";
import { figuresIn, type Section } from "./analysis-sections.js";
import { answerBlocks, drawNoteBlocks } from "./answer-blocks.js";
import { REVISION_FIGURE } from "./revision-panel.js";

interface QuestionSections {
  blocks: Block[];
  /** The warnings that belong to no one question. */
  otherWarnings: Warning[];
  /** What the other analyses show of the data, such as why no attempt could be tested. */
  otherBlocks: Block[];
}

/** `numbered` is called on each figure in the order of its appearance. */
export function questionSections(
  presentation: Presentation,
  sections: readonly Section[],
  numbered: (figure: Figure) => Figure,
): QuestionSections {
  const answered = sections.filter(({ applies }) => applies);
  const firstToUseDraw = answered.find(({ usesDraw }) => usesDraw);
  const homeOf = (figure: Figure): Section | undefined =>
    answered.find((section) => lettersIn(figure, section).length > 0) ??
    (figure.id === REVISION_FIGURE ? firstToUseDraw : undefined);
  const unnumbered = groupBy(exampleLast(figuresIn(presentation, sections)), homeOf);
  const figuresByHome = new Map(
    [...answered, undefined].map((home) => [home, (unnumbered.get(home) ?? []).map(numbered)]),
  );
  const warningsByHome = groupBy(presentation.results.warnings, ({ code }) =>
    answered.find(({ cautions }) => cautions.includes(code)),
  );

  const blocks = answered.flatMap((section, index) => {
    const earlier = answered.slice(0, index);
    const methods = section.methods.filter(
      (text) => !earlier.some((other) => other.methods.includes(text)),
    );
    return [
      heading(section.heading, section.anchor),
      ...answerBlocks(section, presentation),
      ...(section === firstToUseDraw ? drawNoteBlocks(presentation) : []),
      ...warningBlocks(warningsByHome.get(section) ?? []),
      ...earlier.flatMap((home) => pointersTo(figuresByHome.get(home)!, section)),
      ...exhibitsOf(section, figuresByHome.get(section)!),
      ...methodBlocks(methods),
    ];
  });
  const unanswered = sections.filter(({ applies, onlyLine }) => !applies && !onlyLine);
  return {
    blocks,
    otherWarnings: warningsByHome.get(undefined) ?? [],
    otherBlocks: [...figuresByHome.get(undefined)!, ...unanswered.flatMap(tablesOf)],
  };
}

export function warningBlocks(warnings: readonly Warning[]): Block[] {
  if (warnings.length === 0) return [];
  const items = warnings.map(({ message, code }) => `${message} [${code}]`);
  return [{ type: "warnings", items }];
}

/** The letters that a section's panels have in a figure. */
function lettersIn({ panels }: Figure, section: Section): string[] {
  return panels.flatMap(({ name }, index) =>
    section.panels.some((panel) => panel.name === name) ? letterOf(index) : [],
  );
}

/** A figure that several questions share stands with the first, and the others point to it. */
function pointersTo(figures: readonly Figure[], section: Section): Block[] {
  return figures.flatMap((figure) => {
    const letters = lettersIn(figure, section).map((letter) => `(${letter})`);
    if (letters.length === 0) return [];
    return paragraph(`This is drawn above, in ${referenceTo(figure)} ${letters.join(" and ")}.`);
  });
}

/** The figure of one revision shows what is counted, and no result, so it comes after the others. */
function exampleLast(figures: readonly Figure[]): Figure[] {
  return figures.toSorted(
    (a, b) => Number(a.id === REVISION_FIGURE) - Number(b.id === REVISION_FIGURE),
  );
}

/** The main figure and tables come first, beside the answer. */
function exhibitsOf(section: Section, figures: readonly Figure[]): Block[] {
  const tables = tablesOf(section);
  const main = Math.min(section.headlines, section.tables.length);
  return [
    ...figures.slice(0, 1),
    ...tables.slice(0, main),
    ...figures.slice(1),
    ...tables.slice(main),
  ];
}

function tablesOf({ tables, listings }: Section): Block[] {
  const pointers = listings.map(({ id, title }) => paragraph(`${title}: see tables/${id}.csv.`));
  return [...tables, ...pointers];
}

function methodBlocks(methods: readonly string[]): Block[] {
  if (methods.length === 0) return [];
  return [{ type: "note", lead: "Method.", text: methods.join(" "), folded: true }];
}
