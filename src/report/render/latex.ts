import { textOf, type Table } from "../document.js";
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
    // A row may start with these, which the line break before it would take for its own.
    "[": "{[}",
    "*": "{*}",
  }),
);
/** The accented letters that pdfLaTeX knows with its default fonts. */
const LATIN = /[À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ]/;

/** Text stays text. A character that pdfLaTeX lacks shows as its code point there, and as itself in XeLaTeX and LuaLaTeX. */
export function latex(text: string): string {
  return printable(text)
    .replace(/[^ -~]|[\\~^|<>"`[*#$%&_{}]/gu, (character) => {
      if (COMMANDS.has(character)) return COMMANDS.get(character)!;
      if (character <= "~") return `\\${character}`;
      const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
      return LATIN.test(character)
        ? character
        : `\\ifdefined\\Umathcode\\symbol{"${code}}\\else{[}U+${code}]\\fi{}`;
    })
    .replace(/(?<=^|[ (]|\{\[\})-(?=\d)/g, "\\ensuremath{-}");
}

/** LaTeX numbers its own floats. */
const unnumbered = (title: string): string => latex(title.replace(/^(Table|Figure) \d+\. /, ""));

const LONG_TEXT = 40;

export function latexTable({ id, title, headers, labelColumns, rows, notes }: Table): string {
  const line = (cells: string[]): string => `${cells.map(latex).join(" & ")} \\\\`;
  const columns = headers.map((_, i) => {
    if (i >= labelColumns) return "r";
    return rows.some((row) => textOf(row[i]).length > LONG_TEXT) ? "p{4.2cm}" : "l";
  });
  return `% Needs \\usepackage{booktabs,graphicx}
\\begin{table}[htbp]
\\centering
\\caption{${unnumbered(title)}}
\\label{tab:${id}}
\\sbox0{\\small\\begin{tabular}{${columns.join("")}}
\\toprule
${line(headers)}
\\midrule
${rows.map((row) => line(row.map(textOf))).join("\n")}
\\bottomrule
\\end{tabular}}
\\ifdim\\wd0>\\linewidth\\resizebox{\\linewidth}{!}{\\usebox0}\\else\\usebox0\\fi
${notes.length > 0 ? `\\par\\smallskip\\parbox{\\linewidth}{\\footnotesize ${notes.map(latex).join(" ")}}\n` : ""}\\end{table}
`;
}

export function latexFigure({ id, title, caption }: Figure, wide: boolean): string {
  const environment = wide ? "figure*" : "figure";
  return `% Needs \\usepackage{graphicx}, and this folder in \\graphicspath
\\begin{${environment}}[tbp]
\\centering
\\sbox0{\\includegraphics{${id}}}
\\ifdim\\wd0>\\linewidth\\resizebox{\\linewidth}{!}{\\usebox0}\\else\\usebox0\\fi
\\caption{${unnumbered(title)}. ${latex(caption)}}
\\label{fig:${id}}
\\end{${environment}}
`;
}

const slug = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "") || "x";

/** `\result{table/row/column}` for every number in these tables, and a plain macro for each headline. */
export function latexMacros(
  tables: readonly Table[],
  headlines: Record<string, string | undefined>,
  mark?: string,
): string {
  const uses = new Map<string, number>();
  const cells = tables.flatMap(({ id, headers, labelColumns, rows }) =>
    rows.flatMap((row) =>
      row.flatMap((cell, i) => {
        if (i < labelColumns) return [];
        const key = [
          id,
          slug(row.slice(0, labelColumns).map(textOf).join(" ")),
          slug(headers[i]!),
        ].join("/");
        uses.set(key, (uses.get(key) ?? 0) + 1);
        return cell === undefined
          ? []
          : `\\defineresult{${key}${uses.get(key)! > 1 ? `/${uses.get(key)}` : ""}}{${latex(textOf(cell))}}`;
      }),
    ),
  );
  return `${[
    `% The numbers of this report, as its tables print them.${mark ? ` ${mark}.` : ""}`,
    "% \\result{table/row/column} gives one, and stops LaTeX if there is none of that name.",
    "\\providecommand{\\defineresult}[2]{\\expandafter\\gdef\\csname result:#1\\endcsname{#2}}",
    "\\providecommand{\\result}[1]{\\ifcsname result:#1\\endcsname\\csname result:#1\\endcsname\\else\\PackageError{directedness}{There is no result #1}{See macros.tex.}\\fi}",
    ...Object.entries(headlines).flatMap(([name, text]) =>
      text === undefined ? [] : `\\gdef\\${name}{${latex(text)}}`,
    ),
    ...cells,
  ].join("\n")}\n`;
}
