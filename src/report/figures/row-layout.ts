// Where the rows of a plot lie from top to bottom, and the marks within each row.
import { groupBy, sumBy } from "../../model/collections.js";
import type { PlacedText, SymbolStyle } from "./layers.js";
import { BOLD_FONT, LABEL_FONT, LINE_HEIGHT, type Look, type SeriesStyles } from "./look.js";
import type { Mark, RowsPlot } from "./plot.js";
import { rowNamesOf } from "./row-names.js";
import { swarmHeightOf } from "./swarm.js";

const LEAST_PLOT_HEIGHT = 30;
const ROW_PADDING = 5;
const WIDEST_LABEL = 170;
const INDENT = 6;
/** The gap above the pooled rows, which has a rule in its middle. */
const POOL_GAP = 5;
const CROWD_HEIGHT = { least: 30, most: 120, perRow: 2.5 };
/** In a taller row, marks stay this close together, so that they still read as one row. */
const MOST_MARK_STRETCH = 1.3;

export interface MarkStyles {
  series: SeriesStyles;
  /** In the legend's order. */
  variants: string[];
}

interface Row {
  marks: Mark[];
  /** The headings above it, each wrapped. */
  headings: { lines: string[]; indent: number }[];
  /** Its label, wrapped. */
  lines: string[];
  indent: number;
  isBold: boolean;
  startsPool: boolean;
  naturalHeight: number;
}

export interface PlacedRow extends Row {
  top: number;
  middle: number;
}

export interface PlacedMark {
  mark: Mark;
  style: SymbolStyle;
  /** The middle of all that it draws, and the height of that. */
  middle: number;
  height: number;
  /** Where its estimate and interval lie: in the middle, or beneath its swarm. */
  y: number;
}

export interface RowLayout {
  height: number;
  /** The room that the rows' labels take at the left. */
  labelsWidth: number;
  rows: PlacedRow[];
  marks: PlacedMark[];
  headings: PlacedText[];
  /** Where the rule above the pooled rows lies. */
  poolRule?: number;
}

/** Without a height, the plot is as tall as its rows need. With one, they stretch to fill it. */
export function layOutRows(
  plot: RowsPlot,
  width: number,
  styles: MarkStyles,
  look: Look,
  givenHeight?: number,
): RowLayout {
  const rows = rowsOf(plot, width, styles, look);
  const rowsHeight = sumBy(rows, (row) => row.naturalHeight);
  const fixedHeight = sumBy(rows, heightAbove);
  // Rows can give up their padding, but beyond that their labels would overlap.
  const leastHeight = fixedHeight + Math.max(...rows.map(leastStretchOf)) * rowsHeight;
  const wantedHeight = givenHeight ?? Math.max(fixedHeight + rowsHeight, LEAST_PLOT_HEIGHT);
  const height = Math.ceil(Math.max(wantedHeight, leastHeight));
  const stretch = (height - fixedHeight) / rowsHeight;
  const placed = placeRows(rows, stretch);
  const marks = placed.rows.flatMap((row) => placeMarks(row, stretch, styles, look));
  const labelsWidth = Math.max(...rows.map((row) => row.indent + labelWidthOf(row, look)));
  return { ...placed, height, labelsWidth, marks };
}

/** The height that a mark needs. */
function heightOf({ each, band, note }: Mark): number {
  if (each) return swarmHeightOf(each) + 6;
  if (band) return 11;
  return note ? 8.5 : 7.5;
}

function heightOfAll(marks: readonly Mark[]): number {
  const { crowd } = marks[0]!;
  if (!crowd) return sumBy(marks, heightOf);
  const { least, most, perRow } = CROWD_HEIGHT;
  return Math.min(most, Math.max(least, perRow * crowd.size));
}

function heightAbove({ headings, startsPool }: Row): number {
  return sumBy(headings, headingHeightOf) + (startsPool ? POOL_GAP : 0);
}

function headingHeightOf({ lines }: Row["headings"][number]): number {
  return LINE_HEIGHT * lines.length + 2;
}

function leastStretchOf({ lines, marks, naturalHeight }: Row): number {
  const notes = marks.filter((mark) => mark.note !== undefined);
  return (LABEL_FONT.fontSize * Math.max(lines.length, notes.length)) / naturalHeight;
}

function labelWidthOf({ lines, isBold }: Row, { typeface }: Look): number {
  return Math.max(...lines.map((line) => typeface.widthOf(line, isBold ? BOLD_FONT : LABEL_FONT)));
}

function rowsOf(plot: RowsPlot, width: number, styles: MarkStyles, look: Look): Row[] {
  const marksByLabel = groupBy(plot.marks, (mark) => JSON.stringify(mark.label));
  const isPooled = (marks: readonly Mark[] | undefined): boolean => marks?.[0]!.pooled === true;
  const marksByRow = look
    .sorted([...marksByLabel.values()], (marks) => marks[0]!.label)
    .sort((a, b) => Number(isPooled(a)) - Number(isPooled(b)));
  const names = rowNamesOf(
    marksByRow.map((marks) => marks[0]!.label),
    look,
  );
  const labelWidth = Math.min(0.42 * width, WIDEST_LABEL);
  // Within a row, marks follow the legend: by series, and then by variant.
  const rankOf = ({ series, variant }: Mark): number =>
    2 * styles.series.named.indexOf(series!) + styles.variants.indexOf(variant!);

  return marksByRow.map((marks, index) => {
    const { headings, text, depth } = names[index]!;
    const indent = INDENT * depth;
    const isBold = isPooled(marks) && depth === 0;
    const lines = look.typeface.wrap(text, labelWidth - indent, isBold ? BOLD_FONT : LABEL_FONT);
    return {
      marks: marks.toSorted((a, b) => rankOf(a) - rankOf(b)),
      headings: headings.map((heading) => ({
        lines: look.typeface.wrap(heading.text, width - INDENT * heading.depth - 1, BOLD_FONT, 2),
        indent: INDENT * heading.depth,
      })),
      lines,
      indent,
      isBold,
      startsPool: index > 0 && isPooled(marks) && !isPooled(marksByRow[index - 1]),
      naturalHeight: Math.max(LINE_HEIGHT * lines.length, heightOfAll(marks)) + ROW_PADDING,
    };
  });
}

function placeRows(
  rows: readonly Row[],
  stretch: number,
): Pick<RowLayout, "rows" | "headings" | "poolRule"> {
  const placed: ReturnType<typeof placeRows> = { rows: [], headings: [] };
  let top = 0;
  for (const row of rows) {
    if (row.startsPool) {
      placed.poolRule = top + POOL_GAP / 2;
      top += POOL_GAP;
    }
    for (const heading of row.headings) {
      const height = headingHeightOf(heading);
      placed.headings.push({ lines: heading.lines, x: heading.indent, y: top + height / 2 + 1 });
      top += height;
    }
    const height = row.naturalHeight * stretch;
    placed.rows.push({ ...row, top, middle: top + height / 2 });
    top += height;
  }
  return placed;
}

/** Stacks a row's marks around its middle. In a crowd, those of one rank share a hairline. */
function placeMarks(row: PlacedRow, stretch: number, styles: MarkStyles, look: Look): PlacedMark[] {
  const markStretch = row.marks[0]!.crowd ? stretch : Math.min(stretch, MOST_MARK_STRETCH);
  const totalHeight = heightOfAll(row.marks) * markStretch;
  const rowTop = row.middle - totalHeight / 2;
  const placedMarks: PlacedMark[] = [];
  let top = rowTop;
  for (const mark of row.marks) {
    const { crowd, each, series, variant } = mark;
    const height = crowd ? totalHeight / crowd.size : heightOf(mark) * markStretch;
    const middle = (crowd ? rowTop + crowd.rank * height : top) + height / 2;
    placedMarks.push({
      mark,
      style: { ...styles.series.of(series), open: look.isOpen(variant) },
      middle,
      height: crowd ? height : Math.min(height, heightOf(mark)),
      y: each ? middle + swarmHeightOf(each) / 2 : middle,
    });
    top += height;
  }
  return placedMarks;
}
