// The order of a report's page: its verdicts, a section a question, and then its data and provenance.
import type { CoreResults } from "../engine/core-results.js";
import { changesMeaning } from "../model/problems.js";
import { wordsOf } from "../model/system-words.js";
import { heading, paragraph, type Block, type Document } from "./document.js";
import { numberer } from "./numbering.js";
import type { Presentation } from "./presentation.js";
import type { Section } from "./sections/analysis-sections.js";
import { withTermsExplained } from "./sections/column-terms.js";
import { designChecksTables } from "./sections/design-checks-table.js";
import { designTables } from "./sections/design-tables.js";
import { logsTables, runsTable } from "./sections/input-tables.js";
import { methodsBlocks } from "./sections/methods-blocks.js";
import { openingBlocks } from "./sections/opening-blocks.js";
import { provenanceBlocks } from "./sections/provenance-blocks.js";
import { questionSections, warningBlocks } from "./sections/question-sections.js";
import { revisionList } from "./sections/revision-list.js";
import { runVerdictsTables } from "./sections/run-verdicts-table.js";
import { markTables, simulatedMark } from "./simulated-mark.js";

/** A table of more runs would push the questions off the first screens, so it goes with the data. */
const MOST_RUNS_IN_OPENING = 12;

export function reportDocument(presentation: Presentation, sections: readonly Section[]): Document {
  const { results, overview } = presentation;
  const description = results.description === undefined ? [] : [paragraph(results.description)];
  const numbered = numberer(results.style);
  const questions = questionSections(presentation, sections, numbered);
  const byRun = runVerdictsTables(results, sections);
  const opensWithRuns = results.runs.length <= MOST_RUNS_IN_OPENING;
  const blocks = [
    ...description,
    ...openingBlocks(presentation, sections),
    ...warningBlocks(questions.otherWarnings.filter(changesMeaning)),
    ...(opensWithRuns ? byRun : []),
    ...questions.blocks,
    ...revisionList(presentation),
    ...headed("Data and checks", [
      ...warningBlocks(questions.otherWarnings.filter((warning) => !changesMeaning(warning))),
      ...dataTables(presentation),
      ...(opensWithRuns ? [] : byRun),
      ...questions.otherBlocks,
    ]),
    ...methodsBlocks(presentation),
    ...markTables(overview.tables, results),
    ...provenanceBlocks(results),
  ];
  return {
    title: titleOf(results, overview.title),
    blocks: blocks.map((block) => (block.type === "table" ? numbered(block) : block)),
  };
}

function titleOf(results: CoreResults, usualTitle: string): string {
  const title = results.title ?? usualTitle;
  const mark = simulatedMark(results);
  return mark ? `${title} (${mark.toLowerCase()})` : title;
}

/** A heading with nothing under it is left out. */
function headed(title: string, blocks: readonly Block[]): Block[] {
  return blocks.length > 0 ? [heading(title), ...blocks] : [];
}

function dataTables(presentation: Presentation): Block[] {
  const { results } = presentation;
  const tables = [
    runsTable(results.runs),
    ...logsTables(results.logs),
    ...designTables(results),
    ...designChecksTables(presentation),
  ];
  return markTables(tables, results)
    .filter(({ rows }) => rows.length > 0)
    .map((table) => withTermsExplained(table, wordsOf(results.runs)));
}
