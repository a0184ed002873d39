// The order of a report's page, from its warnings to its provenance.
import type { CoreResults } from "../engine/core-results.js";
import { changesMeaning, type Warning } from "../model/problems.js";
import { heading, paragraph, type Block, type Document } from "./document.js";
import type { Presentation } from "./presentation.js";
import { figuresIn, type Section } from "./sections/analysis-sections.js";
import { answerBlocks } from "./sections/answer-blocks.js";
import { designChecksTables } from "./sections/design-checks-table.js";
import { designTables } from "./sections/design-tables.js";
import { logsTables, runsTable } from "./sections/input-tables.js";
import { methodsBlocks } from "./sections/methods-blocks.js";
import { provenanceBlocks } from "./sections/provenance-blocks.js";
import { revisionList } from "./sections/revision-list.js";
import { markTables, simulatedMark } from "./simulated-mark.js";

export function reportDocument(presentation: Presentation, sections: readonly Section[]): Document {
  const { results } = presentation;
  const description = results.description === undefined ? [] : [paragraph(results.description)];
  const cautions = results.warnings.filter((warning) => !changesMeaning(warning));
  return {
    title: titleOf(presentation),
    blocks: [
      ...description,
      ...headed("Read this first", readFirstBlocks(presentation)),
      ...headed("Answers", answerBlocks(presentation, sections)),
      ...headed("Figures", figuresIn(presentation, sections)),
      ...headed("Tables", tableBlocks(presentation, sections)),
      ...revisionList(presentation),
      ...headed("Data", dataBlocks(results)),
      ...headed("Cautions", warningBlocks(cautions)),
      ...methodsBlocks(presentation),
      ...provenanceBlocks(results),
    ],
  };
}

function titleOf({ results, overview }: Presentation): string {
  const title = results.title ?? overview.title;
  const mark = simulatedMark(results);
  return mark ? `${title} (${mark.toLowerCase()})` : title;
}

/** A heading with nothing under it is left out. */
function headed(title: string, blocks: readonly Block[]): Block[] {
  return blocks.length > 0 ? [heading(title), ...blocks] : [];
}

function readFirstBlocks(presentation: Presentation): Block[] {
  const { results } = presentation;
  return [
    ...warningBlocks(results.warnings.filter(changesMeaning)),
    ...markTables(designChecksTables(presentation), results),
  ];
}

function warningBlocks(warnings: readonly Warning[]): Block[] {
  if (warnings.length === 0) return [];
  const items = warnings.map(({ message, code }) => `${message} [${code}]`);
  return [{ type: "warnings", items }];
}

function tableBlocks({ results, overview }: Presentation, sections: readonly Section[]): Block[] {
  const listings = sections.flatMap((section) => section.listings);
  return [
    ...markTables([...overview.tables, ...designTables(results)], results),
    ...sections.flatMap((section) => section.tables),
    ...listings.map(({ id, title }) => paragraph(`${title}: see tables/${id}.csv.`)),
  ];
}

function dataBlocks(results: CoreResults): Block[] {
  const tables = [runsTable(results.runs), ...logsTables(results.logs)];
  return markTables(tables, results).filter(({ rows }) => rows.length > 0);
}
