// The text of macros.tex.
import { textOf, type Cell } from "../document.js";
import { latex } from "../render/latex-text.js";
import type { Macros } from "../view.js";

const COMMANDS = String.raw`% \result{table/row/column} gives one, and stops LaTeX if there is none of that name.
% $p\resultis{table/row/column}$ gives it with its relation, as in p = 0.03 or p < 0.0001.
\providecommand{\defineresult}[2]{\expandafter\gdef\csname result:#1\endcsname{#2}}
\providecommand{\definebound}[3]{\expandafter\gdef\csname bound:#1\endcsname{\resultrelation{#2}#3}}
\providecommand{\result}[1]{\ifcsname result:#1\endcsname\csname result:#1\endcsname\else\PackageError{directedness}{There is no result #1}{See macros.tex.}\fi}
\providecommand{\resultis}[1]{\ifcsname bound:#1\endcsname\csname bound:#1\endcsname\else\resultrelation{=}\result{#1}\fi}
\protected\gdef\resultrelation#1{\ifmmode#1\else\unskip~$#1$~\fi}
\protected\gdef\resulttext#1{\ifmmode\mbox{#1}\else#1\fi}`;

/** It reads the same in text and in maths. */
const PLAIN_NUMBER = /^[+-]?\d+(\.\d+)?$/;
const BOUND = /^([<>])(\d.*)$/;

/** A plain macro for each headline, and `\result{key}` for each headline and cell. */
export function macrosFile(
  headlines: Macros,
  cells: ReadonlyMap<string, Cell>,
  remark?: string,
): string {
  const remarkSentence = remark ? ` ${remark}.` : "";
  const named = Object.entries(headlines).filter(([, text]) => text !== undefined);
  const lines = [
    `% The numbers of this report, as its tables print them.${remarkSentence}`,
    COMMANDS,
    ...named.map(([name, text]) => `\\gdef\\${name}{${valueOf(text!)}}`),
    ...[...named, ...cells].flatMap(([key, cell]) => definitionsOf(key, textOf(cell))),
  ];
  return `${lines.join("\n")}\n`;
}

function definitionsOf(key: string, text: string): string[] {
  const definition = `\\defineresult{${key}}{${valueOf(text)}}`;
  const [, relation, bound] = BOUND.exec(text) ?? [];
  if (bound === undefined) return [definition];
  return [definition, `\\definebound{${key}}{${relation}}{${valueOf(bound)}}`];
}

/** Maths would set words in italics, and space a sign in an interval as a sum. */
function valueOf(text: string): string {
  if (PLAIN_NUMBER.test(text)) return latex(text);
  return `\\resulttext{${latex(text).replace(/^\\textless\{\}/, "\\ensuremath{<}")}}`;
}
