// One revision, with a symbol for each task and the editor between the parent and the child.
import { sumBy } from "../../model/collections.js";
import type { GridRow, State } from "../grid-cells.js";
import { printable } from "../number-text.js";
import {
  boxLayer,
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
import { GREY, INK, LINE_HEIGHT, PALE, PALETTE, type Look } from "./look.js";
import type { GridPlot } from "./plot.js";

const SYMBOLS: Record<State, SymbolStyle> = {
  passed: { colour: PALE, shape: "square" },
  failed: { colour: GREY, shape: "square", open: true },
  flaky: { colour: GREY, shape: "diamond", open: true },
  repaired: { colour: PALETTE[0]!, shape: "triangle-up" },
  broken: { colour: PALETTE[1]!, shape: "triangle-down" },
  "not evaluated": { colour: GREY, shape: "M-0.5,0H0.5" },
};
/** A row draws no more tasks than this. Its label then says how many it has. */
const MOST_CELLS = 600;
const GAP_BETWEEN_ROWS = 5;
const FIRST_TOP = LINE_HEIGHT + GAP_BETWEEN_ROWS;
const PADDING = 3;
const ARROW_LENGTH = 14;
/** The pool, and within it the targets' category, are shaded. */
const SHADES = { pool: "#f3eedf", category: "#cde4f3" };
/** The cells shrink, within limits, to keep the grid about this tall. */
const WANTED_HEIGHT = 200;

interface Row extends GridRow {
  /** Its label, wrapped. */
  lines: string[];
}

interface PlacedRow extends Row {
  top: number;
  bottom: number;
}

/** The horizontal layout, which all rows share. */
interface Columns {
  sides: { agent: "parent" | "child"; heading: string; left: number; right: number }[];
  editor: { left: number; right: number };
  /** The distance from one cell to the next. */
  pitch: number;
  cellsPerLine: number;
}

export function drawGrid(plot: GridPlot, width: number, look: Look): DrawnPlot {
  // A plan may order the rows, but not part the pool.
  const sortedRows = look.sorted(plot.rows, (row) => [`${row.inPool} ${row.role}`, row.label]);
  const rows = sortedRows.map((row) => rowOf(row, width, look));
  const left = look.widthOf(rows.flatMap((row) => row.lines)) + 8 + PADDING;
  const columns = columnsOf(rows, left, width);
  const { placedRows, bottom: rowsBottom } = stackRows(rows, columns);
  const editor = drawEditor(plot.editor, columns, look);
  const bottom = Math.max(rowsBottom, editor.bottom);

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
    shadeLayer(placedRows, columns),
    cellLayer(placedRows, columns),
    editor.layers,
    textLayer(labels, { align: "right" }),
    textLayer(headings, { fontWeight: "bold" }),
    textLayer([{ lines: noteLines, x: 0, y: bottom + 3 + notesHeight / 2 }]),
  ].flat();
  return { height: Math.ceil(bottom + notesHeight + 4), keys: legendKeysOf(rows), layers };
}

function rowOf(row: GridRow, width: number, look: Look): Row {
  const { label, cells } = row;
  let text = look.label(label);
  if (cells.length > MOST_CELLS) text += ` (the first ${MOST_CELLS} of ${cells.length})`;
  return { ...row, cells: cells.slice(0, MOST_CELLS), lines: look.wrap(text, 0.24 * width) };
}

function columnsOf(rows: readonly Row[], left: number, width: number): Columns {
  const editorWidth = Math.max(44, 0.13 * width);
  const gap = ARROW_LENGTH + PADDING;
  const sideWidth = (width - left - editorWidth - 2 * gap - PADDING) / 2;
  const areaPerCell = (sideWidth * WANTED_HEIGHT) / sumBy(rows, (row) => row.cells.length);
  const pitch = Math.max(4, Math.min(8.5, Math.sqrt(areaPerCell)));
  const editor = { left: left + sideWidth + gap, right: left + sideWidth + gap + editorWidth };
  return {
    sides: [
      { agent: "parent", heading: "Parent", left, right: left + sideWidth },
      { agent: "child", heading: "Child", left: editor.right + gap, right: width - PADDING },
    ],
    editor,
    pitch,
    cellsPerLine: Math.max(1, Math.floor(sideWidth / pitch)),
  };
}

/** A box that says what the editor was given, with an arrow from the parent's first row and one to the child's. */
function drawEditor(
  given: string,
  { editor: { left, right } }: Columns,
  look: Look,
): { layers: Layer[]; bottom: number } {
  const lines = look.wrap(printable(given), right - left - 2 * PADDING, 6);
  const middle = (left + right) / 2;
  const top = FIRST_TOP - GAP_BETWEEN_ROWS / 2;
  const bottom = FIRST_TOP + LINE_HEIGHT * lines.length + GAP_BETWEEN_ROWS / 2;
  const y = FIRST_TOP + LINE_HEIGHT / 2;
  const arrows = [left - ARROW_LENGTH + 1, right + 2].map((x) => ({
    x,
    x2: x + ARROW_LENGTH - 5,
    y: y - 0.35,
    y2: y + 0.35,
  }));
  const heads = arrows.map(({ x2 }) => ({
    x: x2,
    y,
    ...symbolFields({ colour: INK, shape: "triangle-right" }),
  }));
  const frame = { x: left, x2: right, y: top, y2: bottom };
  const layers = [
    boxLayer({
      type: "rect",
      ...frame,
      fill: "white",
      stroke: INK,
      strokeWidth: 0.7,
      cornerRadius: 3,
    }),
    layer(arrows, {
      type: "rect",
      fill: INK,
      ...fromData("x", "x2", "y", "y2"),
    }),
    layer(heads, { ...SYMBOL_MARK, size: 12, ...fromData("x", "y") }),
    textLayer([{ lines: ["Editor"], x: middle, y: LINE_HEIGHT / 2 }], {
      align: "center",
      fontWeight: "bold",
    }),
    textLayer([{ lines, x: middle, y: (top + bottom) / 2 }], { align: "center" }),
  ];
  return { layers: layers.flat(), bottom };
}

function shadeLayer(rows: readonly PlacedRow[], { sides }: Columns): Layer[] {
  const inPool = rows.filter((row) => row.inPool);
  const hasCategory = inPool.some(({ role }) => role === "category");
  const bands = inPool.flatMap(({ role, top, bottom }) =>
    sides.map(({ agent, left, right }) => ({
      x: agent === "parent" ? 0 : left - PADDING,
      x2: right + PADDING,
      y: top - GAP_BETWEEN_ROWS / 2,
      y2: bottom + GAP_BETWEEN_ROWS / 2 - 0.6,
      fill: hasCategory && role !== "other" ? SHADES.category : SHADES.pool,
    })),
  );
  return layer(bands, { type: "rect", ...fromData("x", "x2", "y", "y2", "fill") });
}

/** Stacks the rows beneath the headings. */
function stackRows(
  rows: readonly Row[],
  { pitch, cellsPerLine }: Columns,
): { placedRows: PlacedRow[]; bottom: number } {
  const placedRows: PlacedRow[] = [];
  let top = FIRST_TOP;
  for (const row of rows) {
    const cellsHeight = pitch * Math.ceil(row.cells.length / cellsPerLine);
    const bottom = top + Math.max(LINE_HEIGHT * row.lines.length, cellsHeight);
    placedRows.push({ ...row, top, bottom });
    top = bottom + GAP_BETWEEN_ROWS;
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
  const keys: LegendKey[] = Object.entries(SYMBOLS)
    .filter(([state]) => states.has(state))
    .map(([state, symbol]) => ({ name: state, ...symbol }));
  const hasCategory = rows.some(({ role }) => role === "category");
  if (hasCategory) keys.push({ name: "pool: the target's category", colour: SHADES.category });
  if (rows.some(({ inPool, role }) => inPool && (!hasCategory || role === "other"))) {
    keys.push({ name: hasCategory ? "pool: other categories" : "pool", colour: SHADES.pool });
  }
  return keys;
}
