// Fits a table's columns to a width: by wrapping, by one smaller size, and at last by splitting.
import { sumBy } from "../../model/collections.js";
import { textOf, type Table } from "../document.js";
import { isIntervalHeader } from "./column-names.js";
import { splitWords, textWidth } from "./text-measure.js";

/** Some of a table's columns, which are set as one tabular. Widths are in points. */
export type Strip = { column: number; width: number }[];

export interface Fit {
  fontSize: number;
  strips: Strip[];
}

/** Half of the space between two columns, in points. */
export const COLUMN_PADDING = 4;

const FONT_SIZES = [9, 8];
/** A cell that is wider than this many ems is prose, and may wrap before anything else does. */
const WIDEST_PHRASE = 15;
/** When a table is split, the labels that each strip repeats get at most this share of the width. */
const LABELS_SHARE = 0.55;

/** A column's widths: with nothing wrapped, with its header and prose wrapped, and with all wrapped. */
interface Needs {
  column: number;
  whole: number;
  easy: number;
  tight: number;
  /** Its cells hold estimates with their intervals. */
  isJoined: boolean;
}

type Squeeze = "easy" | "tight";

/** A fit in one strip that wraps only headers and prose, if there is one. */
export function easyFit(table: Table, width: number): Fit | undefined {
  for (const fontSize of fontSizesOf(table)) {
    const strip = stripOf(needsOf(table, fontSize), "easy", width);
    if (strip) return { fontSize, strips: [strip] };
  }
  return undefined;
}

/** A fit in as few strips as the width allows. */
export function fitOf(table: Table, width: number): Fit {
  const easy = easyFit(table, width);
  if (easy) return easy;
  const fontSize = fontSizesOf(table).at(-1)!;
  const needs = needsOf(table, fontSize);
  const strip = stripOf(needs, "tight", width);
  return { fontSize, strips: strip ? [strip] : splitStrips(table, needs, width) };
}

/** A fit in one strip, which is wider than `width` if it must be. */
export function unsplitFit(table: Table, width: number): Fit {
  const fit = fitOf(table, width);
  if (fit.strips.length === 1) return fit;
  const needs = needsOf(table, fit.fontSize);
  return { ...fit, strips: [needs.map(({ column, tight }) => ({ column, width: tight }))] };
}

function fontSizesOf({ layout }: Table): number[] {
  return layout?.fontSize === undefined ? FONT_SIZES : [layout.fontSize];
}

/** The text over one column. A level that goes across the top stands in a line above it. */
export function headerOf({ headers, layout }: Table, column: number): string {
  return layout?.spanned?.[column]?.header ?? headers[column]!;
}

/** Whether a cell holds an estimate and then its interval. */
export function holdsInterval(text: string): boolean {
  return /^\S*\d\S* \[\S+, \S+\]$/.test(text);
}

function needsOf(table: Table, fontSize: number): Needs[] {
  const widest = (texts: readonly string[]): number =>
    Math.ceil(texts.reduce((most, text) => Math.max(most, textWidth(text, fontSize)), 0));
  const phrase = WIDEST_PHRASE * fontSize;
  return table.headers.map((_, column) => {
    const header = headerOf(table, column);
    const texts = table.rows.map((row) => textOf(row[column]));
    const cells = widest(texts);
    const words = Math.min(phrase, widest([header, ...texts].flatMap(splitWords)));
    const whole = Math.max(cells, widest([header]));
    // No column is so narrow that its text runs to very many lines.
    const tight = Math.max(words, Math.min(phrase / 2, whole / 4));
    const easy = Math.max(tight, cells <= phrase ? cells : Math.min(2 * phrase, cells / 3));
    return {
      column,
      whole,
      isJoined: texts.some(holdsInterval),
      easy: Math.ceil(easy),
      tight: Math.ceil(tight),
    };
  });
}

function totalOf(widths: readonly number[]): number {
  return sumBy(widths, (width) => width) + 2 * COLUMN_PADDING * (widths.length - 1);
}

function stripOf(needs: readonly Needs[], squeeze: Squeeze, width: number): Strip | undefined {
  return stripsOf([needs], squeeze, width)?.[0];
}

/**
 * Room that is left over goes first to the columns that need least to stop wrapping. All the strips
 * get the same allowance, so that they wrap alike.
 */
function stripsOf(
  groups: readonly (readonly Needs[])[],
  squeeze: Squeeze,
  width: number,
): Strip[] | undefined {
  const widthAt = (need: Needs, cap: number): number =>
    // Intervals go under their estimates in every row or in none, so some more room is no use.
    need.isJoined && squeeze === "tight"
      ? need.tight
      : Math.max(need[squeeze], Math.min(need.whole, cap));
  for (let cap = Math.floor(width); cap >= 0; cap--) {
    const strips = groups.map((needs) =>
      needs.map((need) => ({ column: need.column, width: widthAt(need, cap) })),
    );
    if (strips.every((strip) => spanOf(strip) <= width)) return strips;
  }
  return undefined;
}

export function spanOf(strip: Strip): number {
  return totalOf(strip.map(({ width }) => width));
}

/** Each strip repeats the labels. A table of nothing but labels repeats its first column. */
function splitStrips(table: Table, needs: readonly Needs[], width: number): Strip[] {
  const repeatedCount = table.labelColumns < needs.length ? table.labelColumns : 1;
  const repeated = narrowed(needs.slice(0, repeatedCount), width * LABELS_SHARE);
  const tightTotal = (some: readonly Needs[]): number =>
    totalOf([...repeated, ...some].map(({ tight }) => tight));
  const room = width - tightTotal([]) - 2 * COLUMN_PADDING;
  const others = needs.slice(repeatedCount).flatMap((need) => narrowed([need], room));

  const parts = unitsOf(table, others).flatMap((unit) =>
    tightTotal(unit) <= width ? [unit] : unit.map((need) => [need]),
  );
  const groupsWithin = (limit: number): Needs[][] => {
    const groups: Needs[][] = [];
    for (const part of parts) {
      const last = groups.at(-1);
      if (last && tightTotal([...last, ...part]) <= limit) last.push(...part);
      else groups.push([...part]);
    }
    return groups;
  };
  // The strips are made as even as their number allows, so that no column is left by itself.
  const fewest = groupsWithin(width).length;
  let limit = width;
  while (limit > 0 && groupsWithin(limit - 1).length === fewest) limit--;
  const groups = groupsWithin(limit);
  const members = (groups.length > 0 ? groups : [[]]).map((group) => [...repeated, ...group]);
  const narrowest = members.map((some) =>
    some.map(({ column, tight }) => ({ column, width: tight })),
  );
  return stripsOf(members, "easy", width) ?? stripsOf(members, "tight", width) ?? narrowest;
}

/** Columns that together may take only `room`. Their longest words then break. */
function narrowed(needs: readonly Needs[], room: number): Needs[] {
  const totalAt = (cap: number): number => totalOf(needs.map(({ tight }) => Math.min(tight, cap)));
  let cap = Math.floor(room);
  while (cap > 4 * COLUMN_PADDING && totalAt(cap) > room) cap--;
  return needs.map((need) => ({ ...need, tight: Math.min(need.tight, cap) }));
}

/** Columns that belong together: an estimate with its interval, or those under one level. */
function unitsOf(table: Table, needs: readonly Needs[]): Needs[][] {
  const levelOf = (column: number): string | undefined => table.layout?.spanned?.[column]?.level;
  const units: Needs[][] = [];
  for (const need of needs) {
    const { column } = need;
    const sharesLevel = levelOf(column) !== undefined && levelOf(column) === levelOf(column - 1);
    const last = units.at(-1);
    if (last && (sharesLevel || isIntervalHeader(headerOf(table, column)))) last.push(need);
    else units.push([need]);
  }
  return units;
}
