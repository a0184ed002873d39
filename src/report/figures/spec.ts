import type { TopLevelSpec } from "vega-lite";
import { printable } from "../number-text.js";
import { letterOf } from "./catalogue.js";
import { drawGrid } from "./grid-chart.js";
import { layer, legendOf, SMALL, textLayer, type Drawn, type Key, type Layer } from "./layers.js";
import { drawLines } from "./line-chart.js";
import { FAINT, FONT, GREY, INK, LINE, Look, PER_MILLIMETRE, TEXT } from "./look.js";
import type { Figure, Plot } from "./plot.js";
import { drawRows } from "./row-chart.js";
import { wrapText } from "./text-metrics.js";

/** 85 and 175 mm. */
const WIDTHS = { single: 240, double: 496 };
const PADDING = 4;
const SPACING = 12;
/** Vega rounds a plot's bounds outwards. */
const SLACK = 3;
const BOLD = { fontSize: 8, fontWeight: "bold" };

interface Cell {
  plot: Plot;
  letter?: string;
  heading: string;
}

/** A figure as Vega-Lite, with its data inside. One unit is a printer's point. */
export function specOf(figure: Figure): TopLevelSpec {
  const { panels, settings, mark } = figure;
  const look = new Look(settings);
  const cells = panels.flatMap(({ title, plots }, p) =>
    look
      .sorted(plots, ({ heading = "" }) => [heading])
      .map((plot, i): Cell => ({
        plot,
        letter: panels.length > 1 && i === 0 ? letterOf(p) : undefined,
        heading: [title, plot.heading].flatMap((part) => (part ? look.label(part) : [])).join(": "),
      })),
  );
  const given =
    settings.width ?? (cells.length === 1 && !cells[0]!.plot.wide ? "single" : "double");
  const width =
    (typeof given === "number" ? Math.round(given * PER_MILLIMETRE) : WIDTHS[given]) - 2 * PADDING;
  const columns = Math.min(
    settings.columns ?? (cells.length > 8 ? 3 : 2),
    cells.length,
    Math.max(1, Math.floor(width / 150)),
  );

  const rows: Cell[][] = [];
  for (const cell of cells) {
    const last = rows.at(-1);
    if (last && last.length < columns && !cell.plot.wide && !last[0]!.plot.wide) last.push(cell);
    else rows.push([cell]);
  }
  const drawn = rows.map((row) => {
    const own =
      (row[0]!.plot.wide ? width : Math.floor((width - SPACING * (columns - 1)) / columns)) - SLACK;
    const natural = row.map(({ plot }) => draw(plot, own, look, look.height));
    // Plots side by side end at the same height, unless that would stretch one too far.
    const tallest = Math.max(...natural.map(({ height }) => height));
    return row.map((cell, i) => {
      const stretch = tallest / natural[i]!.height;
      return {
        ...cell,
        ...(stretch > 1 && stretch < 2.5 ? draw(cell.plot, own, look, tallest) : natural[i]!),
        width: own,
      };
    });
  });
  // A legend that every plot shares is drawn once, above them all.
  const legends = new Set(drawn.flat().map(({ keys }) => JSON.stringify(keys)));
  const shared = cells.length > 1 && legends.size === 1 ? drawn[0]![0]!.keys : undefined;

  const vconcat = drawn.map((row) => {
    const headers = row.map((cell) => headerOf(cell, shared ? [] : cell.keys, cell.width, look));
    const above = Math.max(...headers.map((header) => header.height));
    const hconcat = row.map(({ width, height, layers }, i) => ({
      width,
      height,
      layer: [...layers, ...headers[i]!.at(-above)],
    }));
    return { hconcat, spacing: SPACING };
  });
  const top = topOf(settings.title, mark, shared ?? [], width, look);
  return {
    $schema: "https://vega.github.io/schema/vega-lite/v6.json",
    description: printable(figure.caption),
    vconcat: [top, ...vconcat],
    spacing: 8,
    config: {
      font: FONT,
      background: "white",
      padding: PADDING,
      view: { stroke: null },
      axis: {
        labelFontSize: TEXT - 0.5,
        labelSeparation: 4,
        labelFlush: false,
        labelColor: INK,
        labelOverlap: true,
        titleFontSize: TEXT,
        titleFontWeight: "normal",
        titlePadding: 3,
        titleColor: INK,
        titleLineHeight: LINE,
        tickSize: 2.5,
        tickWidth: 0.5,
        tickColor: GREY,
        domainWidth: 0.5,
        domainColor: GREY,
        tickRound: false,
        gridColor: "#e6e6e6",
        gridWidth: 0.4,
        aria: false,
      },
    },
  };
}

function draw(plot: Plot, width: number, look: Look, given?: number): Drawn {
  if (plot.kind === "rows") return drawRows(plot, width, look, given);
  if (plot.kind === "lines") return drawLines(plot, width, look, given);
  if (plot.kind === "grid") return drawGrid(plot, width, look);
  const lines = wrapText(printable(`Unavailable. ${plot.reason}`), width - 24, SMALL, 6);
  const height = Math.ceil(given ?? LINE * lines.length + 36);
  const box = layer([{ box: 1 }], {
    type: "rect",
    color: FAINT,
    x: 0,
    x2: width,
    y: 0,
    y2: height,
  });
  return {
    height,
    keys: [],
    layers: [...box, ...textLayer([{ lines, x: width / 2, y: height / 2 }], { align: "center" })],
  };
}

function headerOf(
  { letter, heading }: Cell,
  keys: Key[],
  width: number,
  look: Look,
): ReturnType<typeof legendOf> {
  const indent = letter ? 11 : 0;
  const lines = heading ? wrapText(heading, width - indent - 1, BOLD) : [];
  const legend = legendOf(keys, width - 1, look);
  const own = LINE * lines.length + 3;
  const at = (top: number): Layer[] => [
    ...textLayer(letter ? [{ lines: [letter], x: 0, y: top + LINE / 2 }] : [], {
      ...BOLD,
      fontSize: 10,
    }),
    ...textLayer([{ lines, x: indent, y: top + (LINE * lines.length) / 2 }], BOLD),
    ...legend.at(top + own),
  ];
  return { height: own + legend.height + 3, at };
}

/** Always there, since it also holds the figure to its width. */
function topOf(
  title: string | undefined,
  mark: string | undefined,
  keys: Key[],
  width: number,
  look: Look,
): { width: number; height: number; layer: Layer[] } {
  const font = { ...BOLD, fontSize: 9 };
  const lines = title ? wrapText(printable(title), width - SLACK - 1, font) : [];
  const legend = legendOf(keys, width - SLACK - 1, look);
  const afterTitle = lines.length * (LINE + 2);
  const markHeight = mark ? LINE + 2 : 0;
  return {
    width: width - SLACK,
    height: Math.max(1, afterTitle + markHeight + legend.height),
    layer: [
      ...layer([{ box: 1 }], {
        type: "rect",
        color: "white",
        x: -SLACK,
        x2: width - SLACK,
        y: 0,
        y2: 1,
      }),
      ...textLayer([{ lines, x: 0, y: afterTitle / 2 }], font),
      ...textLayer(mark ? [{ lines: [mark], x: 0, y: afterTitle + LINE / 2 }] : [], {
        ...BOLD,
        color: "#b34700",
      }),
      ...legend.at(afterTitle + markHeight),
    ],
  };
}
