// The numbers that a report names for LaTeX.
import type { Cell } from "./document.js";
import { cellsByFileKey, cellsByLastingKey } from "./paper/macro-keys.js";
import { macrosFile } from "./paper/macros-file.js";
import { methodsFiles } from "./paper/methods-files.js";
import { styledDocument, tablesIn } from "./paper/styled-document.js";
import type { Presentation } from "./presentation.js";
import { latexTable } from "./render/latex.js";
import { sectionsOf, type Section } from "./sections/analysis-sections.js";
import { simulatedMark } from "./simulated-mark.js";
import type { Macros } from "./view.js";

function macrosOf({ results, presenters }: Presentation): Macros {
  const macros: Macros = {};
  for (const presenter of presenters.values()) Object.assign(macros, presenter.macros?.(results));
  return macros;
}

/** What the head of macros.tex says of its numbers, without the last full stop. */
function macrosRemark({ results }: Presentation): string | undefined {
  const poolsGroups = results.analyses.some(({ pooledStatus }) => pooledStatus !== undefined);
  const remarks = [
    simulatedMark(results),
    poolsGroups &&
      "Where the plan asks within groups, the named macros pool them, and are exploratory",
  ];
  return remarks.filter(Boolean).join(". ") || undefined;
}

/** The text of macros.tex. */
export function macrosText(presentation: Presentation, sections: readonly Section[]): string {
  const cells = new Map([...cellsByLastingKey(sections), ...cellsByFileKey(sections)]);
  return macrosFile(macrosOf(presentation), cells, macrosRemark(presentation));
}

/** The text of the report's macros.tex, of each of its tables, and of its methods. */
export function latexFilesOf(presentation: Presentation): string[] {
  const sections = sectionsOf(presentation);
  return [
    macrosText(presentation, sections),
    ...tablesIn(styledDocument(presentation, sections)).map(latexTable),
    methodsFiles(presentation)["methods.tex"]!,
  ];
}

type MacroCells = Map<string, NonNullable<Cell>>;

/** All that macros.tex defines: the headlines by their names, and the cells by `table/row/column`. */
export function macroCellsOf(presentation: Presentation): MacroCells {
  return new Map([
    ...lastingCellsOf(presentation),
    ...present(cellsByFileKey(sectionsOf(presentation))),
  ]);
}

/** Each number once: the headlines, and the cells by the keys that outlast an amendment. */
export function lastingCellsOf(presentation: Presentation): MacroCells {
  const cells = cellsByLastingKey(sectionsOf(presentation));
  return present([...Object.entries(macrosOf(presentation)), ...cells]);
}

function present(named: Iterable<[string, Cell]>): MacroCells {
  return new Map(
    [...named].filter((pair): pair is [string, NonNullable<Cell>] => pair[1] !== undefined),
  );
}
