// A figure is rows of tiles. A tile is one plot, with its letter and its heading.
import { letterOf } from "./captions.js";
import { NARROWEST_TILE } from "./figure-size.js";
import { drawGrid } from "./grid-chart.js";
import type { DrawnPlot } from "./layers.js";
import { drawLines } from "./line-chart.js";
import type { Look } from "./look.js";
import type { Figure, Panel, Plot } from "./plot.js";
import { drawRows } from "./row-chart.js";

export const FIGURE_PADDING = 4;
export const TILE_SPACING = 12;
/** Vega rounds a plot's bounds outwards, so a plot is drawn this much narrower than its room. */
export const ROUNDING_SLACK = 3;
/** Text may grow by this factor before a row gives up one of its columns. */
const MOST_CROWDING = 1.2;
const MOST_STRETCH = 2.5;

export interface Header {
  /** Only in a figure of several panels. */
  letter?: string;
  heading: string;
}

interface Tile extends Header {
  plot: Plot;
  panel: Panel;
}

export interface DrawnTile extends Tile, DrawnPlot {
  width: number;
}

/** Tiles that flow together. A panel of many plots has rows to itself, under one header. */
interface Band {
  header?: Header;
  tiles: Tile[];
}

export interface DrawnBand {
  header?: Header;
  rows: DrawnTile[][];
}

/** Arranges a figure's plots in rows within `width`, and draws each at the size that it gets. */
export function drawTiles(figure: Figure, width: number, look: Look): DrawnBand[] {
  return bandsOf(figure, look).map((band) => {
    const columns = columnCountOf(band, width, look.zoom, figure.settings.columns);
    const rows = arrangeInRows(band.tiles, columns).map((row) => {
      const sharing = fillsWidth(row) ? row.length : columns;
      const room = Math.floor((width - TILE_SPACING * (sharing - 1)) / sharing);
      return drawSideBySide(row, room - ROUNDING_SLACK, look);
    });
    return { header: band.header, rows };
  });
}

function bandsOf({ panels, settings }: Figure, look: Look): Band[] {
  const bands: Band[] = [];
  for (const [index, panel] of panels.entries()) {
    const letter = panels.length > 1 ? letterOf(index) : undefined;
    const title = look.label(panel.title);
    const plots = look.sorted(panel.plots, (plot) => [plot.heading ?? ""]);
    const headingOf = (plot: Plot): string => look.label(plot.heading ?? "");
    const standsApart =
      panels.length === 1 ? plots.length > 1 : plots.length > 2 && settings.columns === undefined;
    if (standsApart) {
      const tiles = plots.map((plot) => ({ plot, panel, heading: headingOf(plot) }));
      bands.push({ header: { letter, heading: title }, tiles });
      continue;
    }
    if (bands.length === 0 || bands.at(-1)!.header) bands.push({ tiles: [] });
    for (const plot of plots) {
      const heading = [title, headingOf(plot)].filter((part) => part !== "").join(": ");
      bands
        .at(-1)!
        .tiles.push({ plot, panel, heading, letter: plot === plots[0] ? letter : undefined });
    }
  }
  return bands;
}

function columnCountOf(
  { header, tiles }: Band,
  width: number,
  zoom: number,
  wanted: number | undefined,
): number {
  const usual = tiles.length > 8 || (header && tiles.length !== 4) ? 3 : 2;
  const narrowest = NARROWEST_TILE / Math.min(zoom, MOST_CROWDING);
  const roomFor = Math.max(1, Math.floor(width / narrowest));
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

/** A short row leaves no hole, unless its plots must match others of their panel. */
function fillsWidth(row: readonly Tile[]): boolean {
  const plots = row.map(({ plot }) => plot);
  return row.every(
    ({ plot, panel }) => plot.wide || panel.plots.every((one) => plots.includes(one)),
  );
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
  }
}
