// A fitted table as floats of a page each at most, as a longtable, or as a bare tabular.
import type { Table } from "../document.js";
import { unnumbered } from "../numbering.js";
import { latex } from "../render/latex-text.js";
import { fitOf, spanOf, unsplitFit, type Fit } from "./column-fit.js";
import { fontCommands, stretchable, tabularOf, tabularText, type Sized } from "./tabular.js";
import { breakable, leading, lineCount } from "./text-measure.js";

/** In points. The text of the standard classes and of most proceedings is 540 or more high. */
const FLOAT_HEIGHT = 510;
/** The largest size in which a document is likely to set its captions. */
const CAPTION_SIZE = 12;
const NOTES_SIZE = 8;
/** How often a float may call LaTeX's output routine without a page coming of it. */
const CYCLES_PER_FLOAT = 4;
/** A note is cut into paragraphs of about this many characters, so that each fits a float. */
const NOTE_PARAGRAPH = /\S.{0,1200}(?=\s|$)|\S{1,1200}/gs;

function captionOf({ title }: Table, width: number): string {
  return breakable(unnumbered(title), width, CAPTION_SIZE);
}

/** A table that is too tall or too wide for one float goes on in others, under the same number. */
export function floatsOf(table: Table, fit: Fit, width: number, environment: string): string {
  const caption = captionOf(table, width);
  const captionLines = lineCount(`Table 10 (continued): ${table.title}`, width, CAPTION_SIZE);
  const room = FLOAT_HEIGHT - (captionLines + 1) * leading(CAPTION_SIZE);
  const floats = paginate(table, fit, width, room).map((parts, index) =>
    [
      `\\begin{${environment}}[htbp]`,
      "\\centering",
      index === 0
        ? `\\caption{${caption}}\n\\label{tab:${table.id}}`
        : `\\tablename~\\thetable{} (continued): ${caption}\\par`,
      fontCommands(fit.fontSize),
      ...parts.map((part) => `\\smallskip\n${part}\\par`),
      `\\end{${environment}}`,
    ].join("\n"),
  );
  if (floats.length === 1) return floats[0]!;
  // LaTeX holds only so many floats that wait for a page, and takes too many in a row for a loop.
  const allowance = `\\extrafloats{${floats.length}}\\global\\advance\\maxdeadcycles by ${CYCLES_PER_FLOAT * floats.length}\\relax`;
  return [allowance, ...floats].join("\n");
}

/** The tabulars and notes of each float. */
function paginate(table: Table, fit: Fit, width: number, room: number): string[][] {
  const floats: string[][] = [[]];
  // The parts of a split table are all as wide as the widest.
  const stretchTo = fit.strips.length > 1 ? Math.max(...fit.strips.map(spanOf)) : undefined;
  let used = 0;
  const makeRoom = (height: number): void => {
    if (used > 0 && used + height > room) {
      floats.push([]);
      used = 0;
    }
  };
  for (const strip of fit.strips) {
    const tabular = tabularOf(table, strip, fit.fontSize);
    for (const { rows, height } of stretchesOf(tabular.rows, room - tabular.head.height)) {
      makeRoom(tabular.head.height + height);
      floats.at(-1)!.push(tabularText(tabular, rows, { stretchTo }));
      used += tabular.head.height + height;
    }
  }
  for (const { text, height } of notesOf(table, fit, width)) {
    makeRoom(height);
    floats.at(-1)!.push(text);
    used += height;
  }
  return floats;
}

/** The rows in order, in stretches that are no taller than `room`. */
function stretchesOf(rows: readonly Sized[], room: number): { rows: Sized[]; height: number }[] {
  const stretches = [{ rows: [] as Sized[], height: 0 }];
  for (const row of rows) {
    const last = stretches.at(-1)!;
    if (last.rows.length > 0 && last.height + row.height > room) {
      stretches.push({ rows: [row], height: row.height });
    } else {
      last.rows.push(row);
      last.height += row.height;
    }
  }
  return stretches;
}

function notesOf({ notes, layout }: Table, { fontSize }: Fit, width: number): Sized[] {
  const size = layout?.fontSize ?? Math.min(fontSize, NOTES_SIZE);
  const font = `\\fontsize{${size}}{${leading(size)}}\\selectfont`;
  return (notes.join(" ").match(NOTE_PARAGRAPH) ?? []).map((paragraph) => ({
    text: `\\parbox{\\linewidth}{${font}\\raggedright ${breakable(paragraph, width, size)}}`,
    height: (lineCount(paragraph, width, size) + 1) * leading(size),
  }));
}

/** It repeats its head on each page. Further strips follow under the same number. */
export function longtableOf(table: Table, width: number): string {
  const fit = fitOf(table, width);
  const caption = captionOf(table, width);
  const continued = `\\caption[]{\\normalsize ${caption} (continued)}\\\\`;
  const opening = `\\caption{\\normalsize ${caption}}\\label{tab:${table.id}}\\\\`;
  const isSplit = fit.strips.length > 1;
  const margins = isSplit ? "\\setlength{\\LTleft}{0pt}\\setlength{\\LTright}{0pt}" : "";
  const strips = fit.strips.map((strip, index) => {
    const { preamble, head, rows } = tabularOf(table, strip, fit.fontSize);
    return [
      `\\begin{longtable}{${isSplit ? stretchable(preamble) : preamble}}`,
      `${index === 0 ? opening : continued}\n${head.text}\n\\endfirsthead`,
      `${continued}\n${head.text}\n\\endhead`,
      "\\bottomrule\n\\endfoot",
      ...rows.map(({ text }) => text),
      "\\end{longtable}",
    ].join("\n");
  });
  return [
    `\\par\\begingroup${fontCommands(fit.fontSize)}${margins}`,
    strips.join("\n\\addtocounter{table}{-1}\n"),
    ...notesOf(table, fit, width).map(({ text }) => `\\noindent${text}\\par\\smallskip`),
    "\\endgroup",
  ].join("\n");
}

/** Without a caption, a line under the table says what the caption must not lose. Notes become comments. */
export function bareTabularOf(table: Table, width: number): string {
  const { fontSize, strips } = unsplitFit(table, width);
  const strip = strips[0]!;
  const tabular = tabularOf(table, strip, fontSize);
  const foot = (table.layout?.marks ?? []).map((mark) => {
    // The box has no width, so that it can't stretch the last column.
    const box = `\\parbox[t]{${tabular.width}pt}{\\raggedright ${breakable(mark, tabular.width, fontSize)}}`;
    return `\\multicolumn{${strip.length}}{@{}l@{}}{\\makebox[0pt][l]{${box}}} \\\\`;
  });
  return [
    ...[unnumbered(table.title), ...table.notes].map((text) => `% ${latex(text)}`),
    `{${fontCommands(fontSize)}%`,
    `${tabularText(tabular, tabular.rows, { foot })}}%`,
  ].join("\n");
}
