// The short form of a report, which the terminal shows.
import type { CoreResults } from "../../engine/core-results.js";
import { count } from "../../model/text.js";
import { paragraph, type Block, type Table } from "../document.js";
import { numberer } from "../numbering.js";
import { labelsIn, relabelled } from "../paper/table-labels.js";
import type { Presentation } from "../presentation.js";
import { markTables } from "../simulated-mark.js";
import { sectionsOf, type Section } from "./analysis-sections.js";
import { answerBlocks, drawNoteBlocks } from "./answer-blocks.js";
import { designChecksTables } from "./design-checks-table.js";
import { openingBlocks } from "./opening-blocks.js";
import { runVerdictsTables } from "./run-verdicts-table.js";

/** A short table keeps its pooled rows and this many others, or fewer if it has a row for each run. */
const MOST_ROWS = 30;
const MOST_RUNS = 12;

/** With `details`, each question's main tables and whole answer follow the verdicts. */
export function resultsSummary(presentation: Presentation, { details = false } = {}): Block[] {
  const { results } = presentation;
  const sections = sectionsOf(presentation);
  const title =
    results.title === undefined ? [] : [paragraph(results.description ?? "", results.title)];
  const byRun = runVerdictsTables(results, sections);
  const hasVerdicts = sections.some(({ findings }) => findings.length > 0);
  const rest =
    details || !hasVerdicts
      ? [...byRun, ...detailBlocks(presentation, sections)]
      : [
          ...byRun.map((table) => shortened(table, results)),
          ...briefBlocks(presentation, sections),
        ];
  // The page holds more tables, so only the paper's numbers would mean the same here.
  const numbered = results.style?.numbering === "paper" ? numberer(results.style) : undefined;
  const labels = labelsIn(results);
  const shown = (table: Table): Table => relabelled(numbered ? numbered(table) : table, labels);
  return [
    ...title,
    ...openingBlocks(presentation, sections),
    ...rest.map((block) => (block.type === "table" ? shown(block) : block)),
  ];
}

function detailBlocks(presentation: Presentation, sections: readonly Section[]): Block[] {
  return [
    ...markTables(designChecksTables(presentation), presentation.results),
    ...sections
      .filter(({ onlyLine }) => !onlyLine)
      .flatMap((section) => [
        ...section.tables.slice(0, section.headlines),
        ...answerBlocks(section, presentation),
      ]),
    ...drawNoteBlocks(presentation),
  ];
}

/** An analysis without a verdict has no row, so its answer stands in for one. */
function briefBlocks(presentation: Presentation, sections: readonly Section[]): Block[] {
  return [
    ...sections.flatMap((section) => [
      ...section.tables
        .slice(0, section.briefTables)
        .map((table) => shortened(table, presentation.results)),
      ...(section.hasOpening ? [] : answerBlocks(section, presentation)),
    ]),
    paragraph(
      "Add --details for each question's tables and whole answer, or --out DIR for the report.",
    ),
  ];
}

function shortened(table: Table, { runs }: CoreResults): Table {
  const { rows, pooledRows = [], notes } = table;
  const others = rows.filter((_, index) => !pooledRows.includes(index));
  const most = runs.length > MOST_RUNS && others.length >= runs.length ? MOST_RUNS : MOST_ROWS;
  const cut = others.length - most;
  if (cut <= 1) return table;
  return {
    ...table,
    rows: [...others.slice(0, most), ...pooledRows.map((index) => rows[index]!)],
    pooledRows: pooledRows.map((_, index) => most + index),
    notes: [
      `${count(cut, "more row")} are in --details, and in the report's tables/${table.id}.csv.`,
      ...notes,
    ],
  };
}
