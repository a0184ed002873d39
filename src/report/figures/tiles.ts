// A figure is rows of tiles. A tile is one plot, with its letter and its heading.
import type { FigureSettings } from "../../model/figure-settings.js";
import { drawAbsent } from "./absent-chart.js";
import { letterOf } from "./catalogue.js";
import { drawGrid } from "./grid-chart.js";
import type { DrawnPlot } from "./layers.js";
import { drawLines } from "./line-chart.js";
import { POINTS_PER_MILLIMETRE, type Look } from "./look.js";
import type { Figure, Panel, Plot } from "./plot.js";
import { drawRows } from "./row-chart.js";

/** A journal's columns, of 85 and 175 mm. */
const FIGURE_WIDTHS = { single: 240, double: 496 };
export const FIGURE_PADDING = 4;
export const TILE_SPACING = 12;
/** Vega rounds a plot's bounds outwards, so a plot is drawn this much narrower than its room. */
export const ROUNDING_SLACK = 3;
const NARROWEST_TILE = 150;
const MOST_STRETCH = 2.5;

interface Tile {
  plot: Plot;
  /** Only a panel's first plot has one, and only in a figure of several panels. */
  letter?: string;
  heading: string;
}

export interface DrawnTile extends Tile, DrawnPlot {
  width: number;
}

export interface Tiling {
  /** The figure's width inside its padding. */
  width: number;
  rows: DrawnTile[][];
}

/** Arranges a figure's plots in rows, and draws each at the size that it gets. */
export function drawTiles({ panels, settings }: Figure, look: Look): Tiling {
  const tiles = tilesOf(panels, look);
  const width = figureWidthOf(tiles, settings.width) - 2 * FIGURE_PADDING;
  const columns = columnCountOf(tiles, width, settings.columns);
  const columnWidth = Math.floor((width - TILE_SPACING * (columns - 1)) / columns);
  const rows = arrangeInRows(tiles, columns).map((row) => {
    const room = row[0]!.plot.wide ? width : columnWidth;
    return drawSideBySide(row, room - ROUNDING_SLACK, look);
  });
  return { width, rows };
}

function tilesOf(panels: readonly Panel[], look: Look): Tile[] {
  return panels.flatMap((panel, panelIndex) => {
    const plots = look.sorted(panel.plots, (plot) => [plot.heading ?? ""]);
    return plots.map((plot, plotIndex) => ({
      plot,
      letter: panels.length > 1 && plotIndex === 0 ? letterOf(panelIndex) : undefined,
      heading: headingOf(panel, plot, look),
    }));
  });
}

function headingOf(panel: Panel, plot: Plot, look: Look): string {
  const parts: string[] = [];
  if (panel.title) parts.push(look.label(panel.title));
  if (plot.heading) parts.push(look.label(plot.heading));
  return parts.join(": ");
}

function figureWidthOf(tiles: readonly Tile[], wanted: FigureSettings["width"]): number {
  if (typeof wanted === "number") return Math.round(wanted * POINTS_PER_MILLIMETRE);
  const fitsOneColumn = tiles.length === 1 && !tiles[0]!.plot.wide;
  return FIGURE_WIDTHS[wanted ?? (fitsOneColumn ? "single" : "double")];
}

function columnCountOf(tiles: readonly Tile[], width: number, wanted: number | undefined): number {
  const usual = tiles.length > 8 ? 3 : 2;
  const roomFor = Math.max(1, Math.floor(width / NARROWEST_TILE));
  return Math.min(wanted ?? usual, tiles.length, roomFor);
}

/** A wide plot has a row to itself. */
function arrangeInRows(tiles: readonly Tile[], columns: number): Tile[][] {
  const rows: Tile[][] = [];
  for (const tile of tiles) {
    const row = rows.at(-1);
    if (row && row.length < columns && !tile.plot.wide && !row[0]!.plot.wide) {
      row.push(tile);
    } else {
      rows.push([tile]);
    }
  }
  return rows;
}

/** Plots side by side end at the same height, unless that would stretch one too far. */
function drawSideBySide(tiles: readonly Tile[], width: number, look: Look): DrawnTile[] {
  const unstretched = tiles.map((tile) => drawTile(tile, width, look, look.plotHeight));
  const tallest = Math.max(...unstretched.map((tile) => tile.height));
  return unstretched.map((tile) => {
    const stretch = tallest / tile.height;
    return stretch > 1 && stretch < MOST_STRETCH ? drawTile(tile, width, look, tallest) : tile;
  });
}

function drawTile(tile: Tile, width: number, look: Look, givenHeight?: number): DrawnTile {
  return { ...tile, ...drawPlot(tile.plot, width, look, givenHeight), width };
}

function drawPlot(plot: Plot, width: number, look: Look, givenHeight?: number): DrawnPlot {
  switch (plot.kind) {
    case "rows":
      return drawRows(plot, width, look, givenHeight);
    case "lines":
      return drawLines(plot, width, look, givenHeight);
    case "grid":
      return drawGrid(plot, width, look);
    case "absent":
      return drawAbsent(plot, width, look, givenHeight);
  }
}
