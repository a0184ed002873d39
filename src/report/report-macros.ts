// The numbers that a report names for LaTeX.
import type { Cell } from "./document.js";
import type { Presentation } from "./presentation.js";
import { cellsByKey, latexMacros, latexTable } from "./render/latex.js";
import { reportDocument } from "./report-document.js";
import { sectionsOf } from "./sections/analysis-sections.js";
import { simulatedMark } from "./simulated-mark.js";
import type { Macros } from "./view.js";

export function macrosOf({ results, presenters }: Presentation): Macros {
  const macros: Macros = {};
  for (const presenter of presenters.values()) Object.assign(macros, presenter.macros?.(results));
  return macros;
}

/** What the head of macros.tex says of its numbers, without the last full stop. */
export function macrosRemark({ results }: Presentation): string | undefined {
  const poolsGroups = results.analyses.some(({ pooledStatus }) => pooledStatus !== undefined);
  const remarks = [
    simulatedMark(results),
    poolsGroups &&
      "Where the plan asks within groups, the named macros pool them, and are exploratory",
  ];
  return remarks.filter(Boolean).join(". ") || undefined;
}

/** The text of the report's macros.tex, and of each of its tables. */
export function latexFilesOf(presentation: Presentation): string[] {
  const sections = sectionsOf(presentation);
  const tables = reportDocument(presentation, sections).blocks.filter(
    (block) => block.type === "table",
  );
  const analysisTables = sections.flatMap((section) => section.tables);
  const mark = macrosRemark(presentation);
  return [latexMacros(analysisTables, macrosOf(presentation), mark), ...tables.map(latexTable)];
}

/** All that macros.tex defines: the headlines by their names, and the cells by `table/row/column`. */
export function macroCellsOf(presentation: Presentation): Map<string, NonNullable<Cell>> {
  const tables = sectionsOf(presentation).flatMap((section) => section.tables);
  const named = [...Object.entries(macrosOf(presentation)), ...cellsByKey(tables)];
  return new Map(
    named.filter((pair): pair is [string, NonNullable<Cell>] => pair[1] !== undefined),
  );
}
