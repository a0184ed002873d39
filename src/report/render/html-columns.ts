// How a table's columns are set, and how they are shared out when paper is too narrow for them all.
import { textOf, type Table } from "../document.js";

// Lengths are in printer's points, and follow print.css.
/** A4 within its margins. Letter is wider. */
const PAGE_WIDTH = 515;
const FONT_SIZE = 8;
const CELL_PADDING = 6;
/** Words that follow a column of numbers stand this much further off. */
const GUTTER = 4;
/** A number or a word with more characters than this may be broken across lines. */
const LONGEST_UNBROKEN = 24;
/** Text that wraps is given room for this many characters, lest it stand a word to a line. */
const LEAST_WRAPPED = 14;

export interface Column {
  index: number;
  /** Words are set to the left and wrap. Numbers are set to the right and don't. */
  holdsWords: boolean;
  /** The least room that it needs on paper. */
  width: number;
}

export function columnsOf({ headers, rows, labelColumns }: Table): Column[] {
  const columnTexts = headers.map((_, index) => rows.map((row) => textOf(row[index])));
  const areWords = columnTexts.map((texts, index) => index < labelColumns || isProse(texts));
  return headers.map((header, index) => {
    const holdsWords = areWords[index]!;
    const gutter = holdsWords && areWords[index - 1] === false ? GUTTER : 0;
    const widest = columnTexts[index]!.reduce(
      (width, text) => Math.max(width, leastWidthOf(text, holdsWords)),
      widestWordOf(header),
    );
    return { index, holdsWords, width: widest + CELL_PADDING + gutter };
  });
}

/** Whether words are so few that their column has room for them on one line. */
export function isBrief(text: string): boolean {
  return text.length <= LEAST_WRAPPED;
}

export function isWordy(text: string): boolean {
  return text.length > 2 * LEAST_WRAPPED;
}

/** Whether a cell is so long that it must be allowed to break anywhere. */
export function isOverlong(text: string, wraps: boolean): boolean {
  const pieces = wraps ? text.split(" ") : [text];
  return pieces.some((piece) => piece.length > LONGEST_UNBROKEN);
}

/** Groups of columns that each fit a page. Every group starts with the labels that name the rows. */
export function printedParts(columns: readonly Column[], labelColumns: number): Column[][] {
  if (totalWidthOf(columns) <= PAGE_WIDTH) return [[...columns]];
  const repeated = columns.slice(0, labelColumns);
  while (totalWidthOf(repeated) > PAGE_WIDTH * 0.6) repeated.pop();
  const rest = columns.slice(repeated.length);

  // The narrowest limit that needs no further part shares the columns out evenly.
  let parts = packed(repeated, rest, PAGE_WIDTH);
  for (let limit = PAGE_WIDTH; limit > 0; limit -= FONT_SIZE) {
    const narrowerParts = packed(repeated, rest, limit);
    if (narrowerParts.length > parts.length) break;
    parts = narrowerParts;
  }
  return parts;
}

function packed(repeated: readonly Column[], rest: readonly Column[], limit: number): Column[][] {
  const parts: Column[][] = [];
  for (const column of rest) {
    const part = parts.at(-1);
    if (part && totalWidthOf(part) + column.width <= limit) {
      part.push(column);
    } else {
      parts.push([...repeated, column]);
    }
  }
  return parts;
}

function totalWidthOf(columns: readonly Column[]): number {
  return columns.reduce((total, { width }) => total + width, 0);
}

function isProse(texts: readonly string[]): boolean {
  const filled = texts.filter((text) => text !== "-" && text !== "");
  return filled.length > 0 && filled.every((text) => /^(?!Inf$)\p{L}/u.test(text));
}

function leastWidthOf(text: string, wraps: boolean): number {
  if (!wraps) return widthOf(text.slice(0, LONGEST_UNBROKEN));
  return Math.max(widthOf(text.slice(0, LEAST_WRAPPED)), widestWordOf(text));
}

function widestWordOf(text: string): number {
  const widths = text.split(" ").map((word) => widthOf(word.slice(0, LONGEST_UNBROKEN)));
  return widths.reduce((widest, width) => Math.max(widest, width), 0);
}

/** An estimate that errs on the wide side of Arimo Bold, so that no font need be read. */
function widthOf(text: string): number {
  return [...text].reduce((width, character) => width + emsOf(character) * FONT_SIZE, 0);
}

function emsOf(character: string): number {
  if (/[ .,:;()[\]/'fijlt-]/.test(character)) return 0.34;
  if (/[mwMW%@]|\P{ASCII}/u.test(character)) return 1;
  if (/[A-Z&]/.test(character)) return 0.78;
  return /\d/.test(character) ? 0.56 : 0.62;
}
