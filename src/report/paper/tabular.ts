// One strip of a table as the lines of a LaTeX tabular, each with its height.
import { groupBy } from "../../model/collections.js";
import { textOf, type Table } from "../document.js";
import { latex } from "../render/latex-text.js";
import { COLUMN_PADDING, headerOf, holdsInterval, spanOf, type Strip } from "./column-fit.js";
import { breakable, leading, lineCount, splitWords, textWidth } from "./text-measure.js";

/** LaTeX, with about the height in points that it will take. */
export interface Sized {
  text: string;
  height: number;
}

interface Tabular {
  /** The argument that gives each column's type. */
  preamble: string;
  width: number;
  head: Sized;
  rows: Sized[];
}

/** What a rule of booktabs takes, with the space around it. */
const RULE_HEIGHT = 6;

/** Rows of several lines are told apart by this much space. */
const ROW_GAP = 2;

const RAGGED = { l: "\\raggedright", r: "\\raggedleft", c: "\\centering" };

interface Slot {
  width: number;
  align: keyof typeof RAGGED;
  /** Each interval goes under its estimate. */
  isStacked?: boolean;
}

export function fontCommands(fontSize: number): string {
  return `\\fontsize{${fontSize}}{${leading(fontSize)}}\\selectfont\\frenchspacing\\setlength{\\tabcolsep}{${COLUMN_PADDING}pt}`;
}

export function tabularOf(table: Table, strip: Strip, fontSize: number): Tabular {
  const slots = strip.map(({ column, width }): Slot => {
    const isStacked = table.rows
      .map((row) => textOf(row[column]))
      .some((text) => holdsInterval(text) && textWidth(text, fontSize) > width);
    return { width, align: column < table.labelColumns ? "l" : "r", isStacked };
  });
  const lineOf = (texts: readonly string[], anchor: "t" | "b"): Sized =>
    joined(texts.map((text, index) => cellOf(text, slots[index]!, anchor, fontSize)));

  const headers = lineOf(
    strip.map(({ column }) => headerOf(table, column)),
    "b",
  );
  const levels = levelsLine(table, strip, fontSize);
  const pooled = new Set(table.pooledRows);
  const lines = table.rows.map((row) =>
    lineOf(
      strip.map(({ column }) => textOf(row[column])),
      "t",
    ),
  );
  const wraps = lines.some(({ height }) => height > leading(fontSize));
  const rows = lines.map((line, index): Sized => {
    if (index === 0) return line;
    if (pooled.has(index) !== pooled.has(index - 1)) {
      return { text: `\\midrule\n${line.text}`, height: line.height + RULE_HEIGHT };
    }
    if (!wraps) return line;
    return { text: `\\addlinespace[${ROW_GAP}pt]\n${line.text}`, height: line.height + ROW_GAP };
  });
  return {
    preamble: `@{}${slots.map(({ align }) => align).join("")}@{}`,
    width: spanOf(strip),
    head: {
      text: `\\toprule\n${levels.text}${headers.text}\n\\midrule`,
      height: levels.height + headers.height + 4 * RULE_HEIGHT,
    },
    rows,
  };
}

/** The same columns, with the space between them free to stretch. */
export function stretchable(preamble: string): string {
  return preamble.replace("@{}", "@{\\extracolsep{\\fill}}");
}

/** `foot` goes under the last rule. With `stretchTo`, the tabular is that many points wide. */
export function tabularText(
  { preamble, head }: Tabular,
  rows: readonly Sized[],
  { foot = [], stretchTo }: { foot?: readonly string[]; stretchTo?: number },
): string {
  // Rows that are carried over may start with a rule or a gap, and the head already ends in a rule.
  const body = rows
    .map(({ text }) => text)
    .join("\n")
    .replace(/^\\(midrule|addlinespace.*)\n/, "");
  const lines = [head.text, body, "\\bottomrule", ...foot].join("\n");
  if (stretchTo === undefined) return `\\begin{tabular}{${preamble}}\n${lines}\n\\end{tabular}`;
  return `\\begin{tabular*}{${stretchTo}pt}{${stretchable(preamble)}}\n${lines}\n\\end{tabular*}`;
}

function cellOf(text: string, slot: Slot, anchor: "t" | "b", fontSize: number): Sized {
  const { width, align, isStacked } = slot;
  if (isStacked && holdsInterval(text)) {
    const [estimate, interval] = splitWords(text).map((word) => breakable(word, width, fontSize));
    return {
      text: `\\parbox[t]{${width}pt}{${RAGGED[align]}\\strut ${estimate}\\par ${interval}\\strut}`,
      height: Math.max(2, lineCount(text, width, fontSize)) * leading(fontSize),
    };
  }
  if (textWidth(text, fontSize) <= width) return { text: latex(text), height: leading(fontSize) };
  const content = `${RAGGED[align]}\\strut ${breakable(text, width, fontSize)}\\strut`;
  return {
    text: `\\parbox[${anchor}]{${width}pt}{${content}}`,
    height: lineCount(text, width, fontSize) * leading(fontSize),
  };
}

function joined(cells: readonly Sized[]): Sized {
  return {
    text: `${cells.map(({ text }) => text).join(" & ")} \\\\`,
    height: Math.max(...cells.map(({ height }) => height)),
  };
}

/** The levels that go across the top, each over its columns. It is empty if there are none. */
function levelsLine({ layout }: Table, strip: Strip, fontSize: number): Sized {
  if (!layout?.spanned) return { text: "", height: 0 };
  const { spanned } = layout;
  const cells: Sized[] = [];
  const rules: string[] = [];
  // A column of labels has no level, and so is a group by itself.
  for (const [level, members] of groupBy(strip, ({ column }) => spanned[column]?.level ?? column)) {
    if (typeof level === "number") {
      cells.push({ text: "", height: 0 });
      continue;
    }
    const { text, height } = cellOf(level, { width: spanOf(members), align: "c" }, "b", fontSize);
    const first = strip.indexOf(members[0]!) + 1;
    const last = first + members.length - 1;
    const isLast = last === strip.length;
    cells.push({
      text: `\\multicolumn{${members.length}}{c${isLast ? "@{}" : ""}}{${text}}`,
      height,
    });
    rules.push(`\\cmidrule(${isLast ? "l" : "lr"}){${first}-${last}}`);
  }
  const line = joined(cells);
  return { text: `${line.text}\n${rules.join("")}\n`, height: line.height + RULE_HEIGHT };
}
