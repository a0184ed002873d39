import { sumBy } from "../../model/collections.js";
import { printable } from "../number-text.js";
import type { State } from "../grid-cells.js";
import {
  fromData,
  layer,
  SMALL,
  SYMBOL,
  symbolOf,
  textLayer,
  widthOf,
  type Drawn,
  type Key,
} from "./layers.js";
import { GREY, LINE, PALE, PALETTE, type Look } from "./look.js";
import type { GridPlot } from "./plot.js";
import { wrapText } from "./text-metrics.js";

const STATES: Record<State, Omit<Key, "name">> = {
  passed: { colour: PALE, shape: "square" },
  failed: { colour: GREY, shape: "square", open: true },
  repaired: { colour: PALETTE[0]!, shape: "triangle-up" },
  broken: { colour: PALETTE[1]!, shape: "triangle-down" },
  "not evaluated": { colour: GREY, shape: "M-0.5,0H0.5" },
};
/** Of one row. The rest are counted in words. */
const MOST_CELLS = 600;
const GAP = 12;

export function drawGrid(plot: GridPlot, width: number, look: Look): Drawn {
  const rows = look
    .sorted(plot.rows, (row) => [row.label])
    .map(({ label, cells }) => {
      const more = cells.length > MOST_CELLS ? ` (the first ${MOST_CELLS} of ${cells.length})` : "";
      return {
        cells: cells.slice(0, MOST_CELLS),
        lines: wrapText(look.label(label) + more, 0.3 * width, SMALL),
      };
    });
  const left = widthOf(rows.flatMap((row) => row.lines)) + 8;
  const side = (width - left - GAP - 2) / 2;
  const pitch = Math.max(
    4,
    Math.min(8.5, Math.sqrt((side * 200) / sumBy(rows, (row) => row.cells.length))),
  );
  const across = Math.floor(side / pitch);
  const sides = (["parent", "child"] as const).map((agent, i) => ({
    agent,
    x: left + i * (side + GAP),
  }));

  let top = LINE + 4;
  const placed = rows.map((row) => {
    const start = top;
    top += Math.max(LINE * row.lines.length, pitch * Math.ceil(row.cells.length / across)) + 4;
    return { ...row, start };
  });
  const cells = placed.flatMap((row) =>
    sides.flatMap(({ agent, x }) =>
      row.cells.map((cell, i) => ({
        x: x + pitch * ((i % across) + 0.5),
        y: row.start + LINE / 2 + pitch * Math.floor(i / across),
        ...symbolOf(STATES[cell[agent]]),
        tip: `${printable(cell.task)}, ${agent}: ${cell[agent]}`,
      })),
    ),
  );
  const notes = plot.notes.flatMap((note) => wrapText(printable(note), width - 2, SMALL, 4));
  const present = new Set(
    rows.flatMap((row) => row.cells.flatMap((cell) => [cell.parent, cell.child])),
  );
  return {
    height: Math.ceil(top + LINE * notes.length + 4),
    keys: Object.entries(STATES).flatMap(([name, key]) =>
      present.has(name as State) ? { name, ...key } : [],
    ),
    layers: [
      ...layer(cells, {
        ...SYMBOL,
        size: (0.68 * pitch) ** 2,
        strokeWidth: 0.6,
        ...fromData("x", "y"),
      }),
      ...textLayer(
        placed.map(({ lines, start }) => ({
          lines,
          x: left - 6,
          y: start + (LINE * lines.length) / 2,
        })),
        { align: "right" },
      ),
      ...textLayer(
        sides.map(({ agent, x }) => ({
          lines: [agent === "parent" ? "Parent" : "Child"],
          x,
          y: LINE / 2,
        })),
        { fontWeight: "bold" },
      ),
      ...textLayer([{ lines: notes, x: 0, y: top + 3 + (LINE * notes.length) / 2 }]),
    ],
  };
}
