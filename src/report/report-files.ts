import type { FigureFormat } from "../model/figure-settings.js";
import { changesMeaning, type Warn, type Warning } from "../model/problems.js";
import type { Results } from "../analysis/results.js";
import { countsOf } from "../analysis/directedness/counts-file.view.js";
import { heading, paragraph, type Block, type Document, type Table } from "./document.js";
import { findingsDocument, type Findings } from "../jobs/findings.js";
import { pageFiles, type ReportFiles } from "./page-files.js";
import type { ReportPlatform } from "./platform.js";
import { renderCsv } from "./render/csv.js";
import { latexMacros, latexTable } from "./render/latex.js";
import { markdownTable } from "./render/markdown.js";
import { logsTable, runsTable } from "./sections/accounting.js";
import { designChecks, designTables } from "./sections/design-tables.js";
import { headlinesOf } from "./sections/headlines.js";
import { methodsBlocks } from "./sections/methods.js";
import { provenanceBlocks } from "./sections/provenance-blocks.js";
import { quantitiesTable } from "./sections/quantities.js";
import { answerBlocks } from "./sections/summary.js";
import {
  figuresIn,
  marked,
  sectionsOf,
  simulatedMark,
  type Section,
} from "./sections/analysis-sections.js";
import { revisionList } from "./sections/revision-list.js";

/** Every file of a report folder, from the results alone. */
export async function reportFiles(
  results: Results,
  formats: readonly FigureFormat[],
  warn: Warn,
  platform: ReportPlatform,
): Promise<ReportFiles> {
  const sections = sectionsOf(results);
  const document = compose(results, sections);
  const mark = simulatedMark(results);
  const files = await pageFiles(document, formats, warn, platform);
  for (const table of document.blocks.filter((block) => block.type === "table")) {
    const path = `tables/${table.id}`;
    files
      .set(`${path}.csv`, renderCsv(table, mark))
      .set(`${path}.md`, `${markdownTable(table)}\n`)
      .set(`${path}.tex`, latexTable(table));
  }
  for (const listing of sections.flatMap((section) => section.listings))
    files.set(`tables/${listing.id}.csv`, renderCsv(listing, mark));
  if (results.runs.length > 0) files.set("counts.csv", countsOf(results));
  return files
    .set(
      "macros.tex",
      latexMacros(
        sections.flatMap((section) => section.tables),
        headlinesOf(results),
        mark,
      ),
    )
    .set("results.json", json(results));
}

export async function findingsFiles(
  findings: Findings,
  formats: readonly FigureFormat[],
  platform: ReportPlatform,
): Promise<ReportFiles> {
  const [document, name] = findingsDocument(findings);
  const files = await pageFiles(document, formats, () => {}, platform);
  return files.set(`${name}.json`, json(findings));
}

function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function compose(results: Results, sections: readonly Section[]): Document {
  const mark = simulatedMark(results);
  const title =
    results.title ??
    (results.runs.length > 0
      ? "Did the feedback direct the revisions?"
      : "Learning over a stream of tasks");
  const under = (name: string, blocks: Block[]): Block[] =>
    blocks.length > 0 ? [heading(name), ...blocks] : [];
  const listed = (own: Warning[]): Block[] =>
    own.length > 0 ? [{ type: "warnings", items: own.map((w) => `${w.message} [${w.code}]`) }] : [];
  const markAll = (tables: Table[]): Table[] => tables.map((table) => marked(table, results));
  const blocks = [
    ...(results.description === undefined ? [] : [paragraph(results.description)]),
    ...under("Read this first", [
      ...listed(results.warnings.filter(changesMeaning)),
      ...markAll(designChecks(results)),
    ]),
    ...under("Answers", answerBlocks(results, sections)),
    ...under("Figures", figuresIn(results, sections)),
    ...under("Tables", [
      ...markAll([...quantitiesTable(results), ...designTables(results)]),
      ...sections.flatMap(({ tables }) => tables),
      ...sections.flatMap(({ listings }) =>
        listings.map(({ id, title }) => paragraph(`${title}: see tables/${id}.csv.`)),
      ),
    ]),
    ...revisionList(results),
    ...under(
      "Data",
      markAll([runsTable(results.runs), ...logsTable(results.logs)]).filter(
        ({ rows }) => rows.length > 0,
      ),
    ),
    ...under("Cautions", listed(results.warnings.filter((warning) => !changesMeaning(warning)))),
    ...methodsBlocks(results),
    ...provenanceBlocks(results),
  ];
  return { title: mark ? `${title} (${mark.toLowerCase()})` : title, blocks };
}
