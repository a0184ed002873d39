// Where the rows of a plot lie from top to bottom, and the marks within each row.
import { groupBy, sumBy } from "../../model/collections.js";
import type { SymbolStyle } from "./layers.js";
import { LINE_HEIGHT, type Look, type SeriesStyles } from "./look.js";
import type { Mark, RowsPlot } from "./plot.js";
import { SWARM_HEIGHT } from "./swarm.js";

const LEAST_PLOT_HEIGHT = 36;
const ROW_PADDING = 5;
const WIDEST_LABEL = 170;

export interface MarkStyles {
  series: SeriesStyles;
  /** The first is drawn filled, and the second open. */
  variants: string[];
}

interface Row {
  marks: Mark[];
  /** Its label, wrapped. */
  lines: string[];
  naturalHeight: number;
}

export interface PlacedRow extends Row {
  top: number;
  middle: number;
}

export interface PlacedMark {
  mark: Mark;
  style: SymbolStyle;
  /** The middle of all that it draws. */
  middle: number;
  /** Where its estimate and interval lie: in the middle, or beneath its swarm. */
  y: number;
}

export interface RowLayout {
  height: number;
  rows: PlacedRow[];
  marks: PlacedMark[];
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
  const naturalHeight = sumBy(rows, (row) => row.naturalHeight);
  const height = Math.ceil(givenHeight ?? Math.max(naturalHeight, LEAST_PLOT_HEIGHT));
  const stretch = height / naturalHeight;
  const placedRows = placeRows(rows, stretch);
  const marks = placedRows.flatMap((row) => placeMarks(row, stretch, styles));
  return { height, rows: placedRows, marks };
}

/** The height that a mark needs. */
export function heightOf({ each, band, note }: Mark): number {
  if (each) return SWARM_HEIGHT + 6;
  if (band) return 11;
  return note ? 8.5 : 7.5;
}

export function rowLabelOf(mark: Mark, look: Look): string {
  return mark.label.map((part) => look.label(part)).join(", ");
}

function rowsOf(plot: RowsPlot, width: number, styles: MarkStyles, look: Look): Row[] {
  const marksByLabel = groupBy(plot.marks, (mark) => JSON.stringify(mark.label));
  const sortedGroups = look.sorted([...marksByLabel.values()], (marks) => marks[0]!.label);
  const labelWidth = Math.min(0.42 * width, WIDEST_LABEL);
  // Within a row, marks follow the legend: by series, and then by variant.
  const rankOf = ({ series, variant }: Mark): number =>
    2 * styles.series.named.indexOf(series!) + styles.variants.indexOf(variant!);

  return sortedGroups.map((marks) => {
    const lines = look.wrap(rowLabelOf(marks[0]!, look), labelWidth);
    return {
      marks: marks.toSorted((a, b) => rankOf(a) - rankOf(b)),
      lines,
      naturalHeight: Math.max(LINE_HEIGHT * lines.length, sumBy(marks, heightOf)) + ROW_PADDING,
    };
  });
}

function placeRows(rows: readonly Row[], stretch: number): PlacedRow[] {
  const placedRows: PlacedRow[] = [];
  let top = 0;
  for (const row of rows) {
    const height = row.naturalHeight * stretch;
    const bottom = top + height;
    placedRows.push({ ...row, top, middle: bottom - height / 2 });
    top = bottom;
  }
  return placedRows;
}

/** Stacks a row's marks around its middle. */
function placeMarks(row: PlacedRow, stretch: number, styles: MarkStyles): PlacedMark[] {
  const placedMarks: PlacedMark[] = [];
  let top = row.middle - (sumBy(row.marks, heightOf) * stretch) / 2;
  for (const mark of row.marks) {
    const height = heightOf(mark) * stretch;
    const bottom = top + height;
    const middle = bottom - height / 2;
    const open = styles.variants.indexOf(mark.variant!) === 1;
    placedMarks.push({
      mark,
      style: { ...styles.series.of(mark.series), open },
      middle,
      y: mark.each ? middle + SWARM_HEIGHT / 2 : middle,
    });
    top = bottom;
  }
  return placedMarks;
}
