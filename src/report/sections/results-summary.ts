import { paragraph, type Block } from "../document.js";
import type { Presentation } from "../presentation.js";
import { markTables } from "../simulated-mark.js";
import { sectionsOf } from "./analysis-sections.js";
import { answerBlocks } from "./answer-blocks.js";
import { designChecksTables } from "./design-checks-table.js";

/** The short form of a report, which the terminal shows. */
export function resultsSummary(presentation: Presentation): Block[] {
  const { results } = presentation;
  const sections = sectionsOf(presentation);
  const title =
    results.title === undefined ? [] : [paragraph(results.description ?? "", results.title)];
  return [
    ...title,
    ...markTables(designChecksTables(presentation), results),
    ...sections.flatMap(({ tables, headlines }) => tables.slice(0, headlines)),
    ...answerBlocks(presentation, sections),
  ];
}
