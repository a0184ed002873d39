import type { Table } from "../document.js";
import type { Figure } from "../figures/plot.js";
import { unnumbered } from "../numbering.js";
import { easyFit, fitOf } from "../paper/column-fit.js";
import { bareTabularOf, floatsOf, longtableOf } from "../paper/table-environments.js";
import { latex } from "./latex-text.js";

// Widths are in points, and each is the narrowest that is common.
/** One of two columns, as in ACL's style. */
const COLUMN = 219;
/** The text of a page with one column, as in the standard article. */
const NARROW_PAGE = 345;
/** Both of two columns. */
const WIDE_PAGE = 455;
/** A width that a plan gives in millimetres spans both columns if it is above this. */
const WIDEST_COLUMN = 256;
const POINTS_PER_MILLIMETRE = 72.27 / 25.4;

/** A table is never scaled. It wraps, spans both columns, or goes on in further parts. */
export function latexTable(table: Table): string {
  const { long, bare } = table.layout ?? {};
  const packages = long ? "booktabs,longtable" : "booktabs";
  const head = `% A table of the report. Needs \\usepackage{${packages}}`;
  if (bare) return `${head}\n${bareTabularOf(table, bareWidthOf(table))}\n`;
  if (!long) return `${head}\n${floatingTable(table)}\n`;
  // A longtable can't be set in two columns.
  const inOneColumn = longtableOf(table, givenWidthOf(table) ?? NARROW_PAGE);
  return `${head}\n\\csname if@twocolumn\\endcsname\n${floatingTable(table)}\n\\else\n${inOneColumn}\n\\fi\n`;
}

/** Undefined where the width is the page's, or is left open. */
function givenWidthOf({ layout }: Table): number | undefined {
  const width = layout?.width;
  if (typeof width === "number") return width * POINTS_PER_MILLIMETRE;
  return width === "single" ? COLUMN : undefined;
}

function bareWidthOf(table: Table): number {
  return givenWidthOf(table) ?? (table.layout?.width === "double" ? WIDE_PAGE : NARROW_PAGE);
}

function floatingTable(table: Table): string {
  const given = givenWidthOf(table);
  if (given !== undefined) {
    return floatsOf(table, fitOf(table, given), given, given > WIDEST_COLUMN ? "table*" : "table");
  }
  const inColumn = table.layout?.width === undefined && easyFit(table, COLUMN);
  if (inColumn) return floatsOf(table, inColumn, COLUMN, "table");

  const narrowFit = fitOf(table, NARROW_PAGE);
  const wideFit = fitOf(table, WIDE_PAGE);
  const narrow = floatsOf(table, narrowFit, NARROW_PAGE, "table*");
  const wide = floatsOf(table, wideFit, WIDE_PAGE, "table*");
  if (narrow === wide) return narrow;
  return `\\ifdim\\textwidth<${WIDE_PAGE}pt\n${narrow}\n\\else\n${wide}\n\\fi`;
}

/** Places what was saved in box 0, shrunk if it is wider than the line. */
const PLACE_BOX =
  "\\ifdim\\wd0>\\linewidth\\resizebox{\\linewidth}{!}{\\usebox0}\\else\\usebox0\\fi";

/** LaTeX has told a file its own folder since 2020. The box's group keeps this from the rest of the document. */
const LOOK_IN_OWN_FOLDER = String.raw`\ifdefined\CurrentFilePath\ifx\CurrentFilePath\empty\else\edef\figurefolder{{\CurrentFilePath/}}\expandafter\graphicspath\expandafter{\figurefolder}\fi\fi`;

/** A float for a figure's PDF or PNG. A wide one spans both columns of a page. */
export function latexFigure({ id, title, caption }: Figure, wide: boolean): string {
  const environment = wide ? "figure*" : "figure";
  return `% Needs \\usepackage{graphicx}, and this folder in \\graphicspath if LaTeX is older than October 2020
\\begin{${environment}}[tbp]
\\centering
\\sbox0{${LOOK_IN_OWN_FOLDER}\\includegraphics{${id}}}
${PLACE_BOX}
\\caption{${latex(unnumbered(title))}. ${latex(caption)}}
\\label{fig:${id}}
\\end{${environment}}
`;
}
