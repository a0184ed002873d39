import { textOf, type Cell, type Table } from "../document.js";
import type { Figure } from "../figures/plot.js";
import { printable } from "../number-text.js";

const COMMANDS = new Map(
  Object.entries({
    "\\": "\\textbackslash{}",
    "~": "\\textasciitilde{}",
    "^": "\\textasciicircum{}",
    "|": "\\textbar{}",
    "<": "\\textless{}",
    ">": "\\textgreater{}",
    '"': "\\texttt{\\char34}",
    "`": "\\textasciigrave{}",
    "−": "\\ensuremath{-}",
    "±": "\\ensuremath{\\pm}",
    "×": "\\ensuremath{\\times}",
    "–": "--",
    "…": "\\dots{}",
    // A row may start with these, and the line break before it would read them as its argument.
    "[": "{[}",
    "*": "{*}",
  }),
);
/** The accented letters that pdfLaTeX knows with its default fonts. */
const LATIN = /[À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ]/;

/** Anything but printable ASCII, and the ASCII characters that mean something to LaTeX. */
const SPECIAL = /[^ -~]|[\\~^|<>"`[*#$%&_{}]/gu;
/** A hyphen that starts a number, at the start of the text or after a space or an opening bracket. */
const MINUS_SIGN = /(?<=^|[ (]|\{\[\})-(?=\d)/g;

/** Escapes text, so that it stays text. */
export function latex(text: string): string {
  return printable(text).replace(SPECIAL, escapeCharacter).replace(MINUS_SIGN, "\\ensuremath{-}");
}

/** A character that pdfLaTeX lacks shows as its code point there, and as itself in XeLaTeX and LuaLaTeX. */
function escapeCharacter(character: string): string {
  const command = COMMANDS.get(character);
  if (command !== undefined) return command;
  if (character <= "~") return `\\${character}`;
  if (LATIN.test(character)) return character;
  const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
  return `\\ifdefined\\Umathcode\\symbol{"${code}}\\else{[}U+${code}]\\fi{}`;
}

/** LaTeX numbers its floats itself. */
function unnumbered(title: string): string {
  return latex(title.replace(/^(Table|Figure) \d+\. /, ""));
}

/** A column of labels wraps if one of them has more characters than this. */
const LONG_LABEL = 40;

/** Places what was saved in box 0, shrunk if it is wider than the line. */
const PLACE_BOX =
  "\\ifdim\\wd0>\\linewidth\\resizebox{\\linewidth}{!}{\\usebox0}\\else\\usebox0\\fi";

export function latexTable(table: Table): string {
  const { id, title, headers, rows, notes } = table;
  const line = (cells: string[]): string => `${cells.map(latex).join(" & ")} \\\\`;
  const columnTypes = headers.map((_, column) => columnType(table, column));
  return `% Needs \\usepackage{booktabs,graphicx}
\\begin{table}[htbp]
\\centering
\\caption{${unnumbered(title)}}
\\label{tab:${id}}
\\sbox0{\\small\\begin{tabular}{${columnTypes.join("")}}
\\toprule
${line(headers)}
\\midrule
${rows.map((row) => line(row.map(textOf))).join("\n")}
\\bottomrule
\\end{tabular}}
${PLACE_BOX}
${footnoteLine(notes)}\\end{table}
`;
}

function columnType({ labelColumns, rows }: Table, column: number): string {
  if (column >= labelColumns) return "r";
  return rows.some((row) => textOf(row[column]).length > LONG_LABEL) ? "p{4.2cm}" : "l";
}

function footnoteLine(notes: readonly string[]): string {
  if (notes.length === 0) return "";
  return `\\par\\smallskip\\parbox{\\linewidth}{\\footnotesize ${notes.map(latex).join(" ")}}\n`;
}

/** A float for a figure's PDF or PNG. A wide one spans both columns of a page. */
export function latexFigure({ id, title, caption }: Figure, wide: boolean): string {
  const environment = wide ? "figure*" : "figure";
  return `% Needs \\usepackage{graphicx}, and this folder in \\graphicspath
\\begin{${environment}}[tbp]
\\centering
\\sbox0{\\includegraphics{${id}}}
${PLACE_BOX}
\\caption{${unnumbered(title)}. ${latex(caption)}}
\\label{fig:${id}}
\\end{${environment}}
`;
}

/** `\result{table/row/column}` for every number in these tables, and a plain macro for each headline. */
export function latexMacros(
  tables: readonly Table[],
  headlines: Record<string, string | undefined>,
  mark?: string,
): string {
  const markSentence = mark ? ` ${mark}.` : "";
  const lines = [
    `% The numbers of this report, as its tables print them.${markSentence}`,
    "% \\result{table/row/column} gives one, and stops LaTeX if there is none of that name.",
    "\\providecommand{\\defineresult}[2]{\\expandafter\\gdef\\csname result:#1\\endcsname{#2}}",
    "\\providecommand{\\result}[1]{\\ifcsname result:#1\\endcsname\\csname result:#1\\endcsname\\else\\PackageError{directedness}{There is no result #1}{See macros.tex.}\\fi}",
  ];
  for (const [name, text] of Object.entries(headlines)) {
    if (text !== undefined) lines.push(`\\gdef\\${name}{${latex(text)}}`);
  }
  for (const [key, cell] of cellsByKey(tables)) {
    lines.push(`\\defineresult{${key}}{${latex(textOf(cell))}}`);
  }
  return `${lines.join("\n")}\n`;
}

/** Every cell that `\result` gives, by its key. */
export function cellsByKey(tables: readonly Table[]): Map<string, Cell> {
  const numbers = new Map(numbersByKey(tables));
  const asReleased = tables.map(underReleasedNames);
  for (const [key, cell] of [asReleased, asReleased.map(withoutMarks)].flatMap(numbersByKey)) {
    if (!numbers.has(key)) numbers.set(key, cell);
  }
  return numbers;
}

/** A row may gain one of these marks when a method is corrected, so its key works without them too. */
const STANDING_MARK = / \((descriptive|held out|maybe shown)\)$/;

function withoutMarks(table: Table): Table {
  const unmarked = (cell: Cell, column: number): Cell =>
    column < table.labelColumns ? textOf(cell).replace(STANDING_MARK, "") : cell;
  return { ...table, rows: table.rows.map((row) => row.map(unmarked)) };
}

function underReleasedNames(table: Table): Table {
  const { id, headers, released } = table;
  return {
    ...table,
    id: released?.id ?? id,
    headers: headers.map((header) => released?.headers?.[header] ?? header),
  };
}

/** A key that recurs gets /2, /3 and so on. Empty cells count too, so that a gap shifts no later key. */
function numbersByKey(tables: readonly Table[]): [key: string, cell: Cell][] {
  const timesSeen = new Map<string, number>();
  const numbers: [string, Cell][] = [];
  for (const { key, cell } of tables.flatMap(keyedNumbers)) {
    const occurrence = (timesSeen.get(key) ?? 0) + 1;
    timesSeen.set(key, occurrence);
    if (cell === undefined) continue;
    const uniqueKey = occurrence > 1 ? `${key}/${occurrence}` : key;
    numbers.push([uniqueKey, cell]);
  }
  return numbers;
}

function keyedNumbers({ id, headers, labelColumns, rows }: Table): { key: string; cell: Cell }[] {
  const columnSlugs = headers.slice(labelColumns).map(slug);
  return rows.flatMap((row) => {
    const rowSlug = slug(row.slice(0, labelColumns).map(textOf).join(" "));
    return row
      .slice(labelColumns)
      .map((cell, column) => ({ key: `${id}/${rowSlug}/${columnSlugs[column]}`, cell }));
  });
}

/** Lower-case letters without their accents, digits and hyphens. Text with none of those becomes "x". */
function slug(text: string): string {
  const unaccented = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return unaccented.replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "") || "x";
}
