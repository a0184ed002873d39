// The files of a report's folder.
import type { FigureFormat } from "../model/figure-settings.js";
import type { Warn } from "../model/problems.js";
import type { Document } from "./document.js";
import { pageFiles, type ReportFiles } from "./page-files.js";
import { methodsFiles } from "./paper/methods-files.js";
import { styledDocument, tablesIn } from "./paper/styled-document.js";
import type { ReportPlatform } from "./platform.js";
import type { Presentation } from "./presentation.js";
import { renderCsv } from "./render/csv.js";
import { latexTable } from "./render/latex.js";
import { markdownTable } from "./render/markdown.js";
import { macrosText } from "./report-macros.js";
import { sectionsOf } from "./sections/analysis-sections.js";
import { withoutRepeatedNotes } from "./sections/repeated-notes.js";
import { simulatedMark } from "./simulated-mark.js";

/** Every file of a report folder, from the results alone. */
export async function reportFiles(
  presentation: Presentation,
  formats: readonly FigureFormat[],
  warn: Warn,
  platform: ReportPlatform,
): Promise<ReportFiles> {
  const { results, presenters } = presentation;
  const sections = sectionsOf(presentation);
  const document = styledDocument(presentation, sections);
  const mark = simulatedMark(results);

  const tableFiles: ReportFiles = new Map();
  // A question that doesn't apply has no place on the page, and a paper may still take its tables.
  const offPage = sections.flatMap(({ onlyLine, tables }) => (onlyLine ? tables : []));
  for (const table of [...tablesIn(document), ...offPage]) {
    tableFiles.set(`tables/${table.id}.csv`, renderCsv(table, mark));
    tableFiles.set(`tables/${table.id}.md`, `${markdownTable(table)}\n`);
    tableFiles.set(`tables/${table.id}.tex`, latexTable(table));
  }
  const files = await pageFiles(
    withoutRepeatedNotes(document),
    formats,
    warn,
    platform,
    tableFiles,
  );
  for (const listing of sections.flatMap((section) => section.listings)) {
    files.set(`tables/${listing.id}.csv`, renderCsv(listing, mark));
  }
  for (const presenter of presenters.values()) {
    const furtherFiles = presenter.files?.(results) ?? {};
    for (const [path, text] of Object.entries(furtherFiles)) files.set(path, text);
  }
  files.set("macros.tex", macrosText(presentation, sections));
  for (const [path, text] of Object.entries(methodsFiles(presentation))) files.set(path, text);
  files.set("results.json", jsonText(results));
  return files;
}

/** The files of findings that are one page. `findings` is saved beside it, as `<name>.json`. */
export async function findingsFiles(
  document: Document,
  name: string,
  findings: unknown,
  formats: readonly FigureFormat[],
  platform: ReportPlatform,
): Promise<ReportFiles> {
  const files = await pageFiles(document, formats, () => {}, platform);
  files.set(`${name}.json`, jsonText(findings));
  return files;
}

function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
