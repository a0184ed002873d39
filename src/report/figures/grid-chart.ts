// One revision, with a symbol for each task and the parent beside the child.
import { sumBy } from "../../model/collections.js";
import type { GridCell, GridRow, State } from "../grid-cells.js";
import { printable } from "../number-text.js";
import {
  fromData,
  layer,
  SYMBOL_MARK,
  symbolFields,
  textLayer,
  type DrawnPlot,
  type Layer,
  type LegendKey,
  type SymbolStyle,
} from "./layers.js";
import { GREY, LINE_HEIGHT, PALE, PALETTE, type Look } from "./look.js";
import type { GridPlot } from "./plot.js";

const SYMBOLS: Record<State, SymbolStyle> = {
  passed: { colour: PALE, shape: "square" },
  failed: { colour: GREY, shape: "square", open: true },
  repaired: { colour: PALETTE[0]!, shape: "triangle-up" },
  broken: { colour: PALETTE[1]!, shape: "triangle-down" },
  "not evaluated": { colour: GREY, shape: "M-0.5,0H0.5" },
};
/** A row draws no more tasks than this. Its label then says how many it has. */
const MOST_CELLS = 600;
const GAP_BETWEEN_SIDES = 12;
const GAP_BETWEEN_ROWS = 4;
/** The cells shrink, within limits, to keep the grid about this tall. */
const WANTED_HEIGHT = 200;

interface Row {
  cells: GridCell[];
  /** Its label, wrapped. */
  lines: string[];
}

interface PlacedRow extends Row {
  top: number;
}

/** The horizontal layout, which all rows share. */
interface Columns {
  sides: { agent: "parent" | "child"; heading: string; left: number }[];
  /** The distance from one cell to the next. */
  pitch: number;
  cellsPerLine: number;
}

export function drawGrid(plot: GridPlot, width: number, look: Look): DrawnPlot {
  const rows = look.sorted(plot.rows, (row) => [row.label]).map((row) => rowOf(row, width, look));
  const left = look.widthOf(rows.flatMap((row) => row.lines)) + 8;
  const columns = columnsOf(rows, left, width);
  const { placedRows, bottom } = stackRows(rows, columns);

  const labels = placedRows.map(({ lines, top }) => ({
    lines,
    x: left - 6,
    y: top + (LINE_HEIGHT * lines.length) / 2,
  }));
  const headings = columns.sides.map((side) => ({
    lines: [side.heading],
    x: side.left,
    y: LINE_HEIGHT / 2,
  }));
  const noteLines = plot.notes.flatMap((note) => look.wrap(printable(note), width - 2, 4));
  const notesHeight = LINE_HEIGHT * noteLines.length;
  const layers = [
    cellLayer(placedRows, columns),
    textLayer(labels, { align: "right" }),
    textLayer(headings, { fontWeight: "bold" }),
    textLayer([{ lines: noteLines, x: 0, y: bottom + 3 + notesHeight / 2 }]),
  ].flat();
  return { height: Math.ceil(bottom + notesHeight + 4), keys: legendKeysOf(rows), layers };
}

function rowOf({ label, cells }: GridRow, width: number, look: Look): Row {
  let text = look.label(label);
  if (cells.length > MOST_CELLS) text += ` (the first ${MOST_CELLS} of ${cells.length})`;
  return { cells: cells.slice(0, MOST_CELLS), lines: look.wrap(text, 0.3 * width) };
}

function columnsOf(rows: readonly Row[], left: number, width: number): Columns {
  const sideWidth = (width - left - GAP_BETWEEN_SIDES - 2) / 2;
  const areaPerCell = (sideWidth * WANTED_HEIGHT) / sumBy(rows, (row) => row.cells.length);
  const pitch = Math.max(4, Math.min(8.5, Math.sqrt(areaPerCell)));
  return {
    sides: [
      { agent: "parent", heading: "Parent", left },
      { agent: "child", heading: "Child", left: left + (sideWidth + GAP_BETWEEN_SIDES) },
    ],
    pitch,
    cellsPerLine: Math.floor(sideWidth / pitch),
  };
}

/** Stacks the rows beneath the headings. */
function stackRows(
  rows: readonly Row[],
  { pitch, cellsPerLine }: Columns,
): { placedRows: PlacedRow[]; bottom: number } {
  const placedRows: PlacedRow[] = [];
  let top = LINE_HEIGHT + GAP_BETWEEN_ROWS;
  for (const row of rows) {
    placedRows.push({ ...row, top });
    const cellsHeight = pitch * Math.ceil(row.cells.length / cellsPerLine);
    top += Math.max(LINE_HEIGHT * row.lines.length, cellsHeight) + GAP_BETWEEN_ROWS;
  }
  return { placedRows, bottom: top };
}

function cellLayer(rows: readonly PlacedRow[], { sides, pitch, cellsPerLine }: Columns): Layer[] {
  const symbols = rows.flatMap(({ cells, top }) =>
    sides.flatMap(({ agent, left }) =>
      cells.map((cell, index) => ({
        x: left + pitch * ((index % cellsPerLine) + 0.5),
        y: top + LINE_HEIGHT / 2 + pitch * Math.floor(index / cellsPerLine),
        ...symbolFields(SYMBOLS[cell[agent]]),
        tip: `${printable(cell.task)}, ${agent}: ${cell[agent]}`,
      })),
    ),
  );
  return layer(symbols, {
    ...SYMBOL_MARK,
    size: (0.68 * pitch) ** 2,
    strokeWidth: 0.6,
    ...fromData("x", "y"),
  });
}

/** Only the states that occur get a key. */
function legendKeysOf(rows: readonly Row[]): LegendKey[] {
  const cells = rows.flatMap((row) => row.cells);
  const states = new Set<string>(cells.flatMap((cell) => [cell.parent, cell.child]));
  return Object.entries(SYMBOLS)
    .filter(([state]) => states.has(state))
    .map(([state, symbol]) => ({ name: state, ...symbol }));
}
