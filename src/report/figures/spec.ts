// A whole figure as Vega-Lite: a banner, and beneath it rows of tiles with their headers.
import type { Config, TopLevelSpec } from "vega-lite";
import { firstOccurrences } from "../../model/collections.js";
import { printable } from "../number-text.js";
import { figureSizeOf } from "./figure-size.js";
import { boxLayer, textLayer, type Layer, type LegendKey, type Strip } from "./layers.js";
import { legendOf } from "./legend.js";
import { FONT_FAMILY, GREY, INK, LABEL_FONT, LINE_HEIGHT, Look } from "./look.js";
import type { Figure } from "./plot.js";
import {
  drawTiles,
  FIGURE_PADDING,
  ROUNDING_SLACK,
  TILE_SPACING,
  type DrawnBand,
  type DrawnTile,
  type Header,
} from "./tiles.js";
import type { Typeface } from "./typeface.js";

const HEADING_FONT = { fontSize: 8, fontWeight: "bold" };
const TITLE_FONT = { fontSize: 9, fontWeight: "bold" };
const LETTER_FONT = { fontSize: 10, fontWeight: "bold" };
const LETTER_WIDTH = 11;
const BANNER_LINE_HEIGHT = LINE_HEIGHT + 2;
const MARK_COLOUR = "#b34700";
const ROW_SPACING = 8;

interface View {
  width: number;
  height: number;
  layer: Layer[];
}

/** A figure as Vega-Lite, with its data inside. One unit is a printer's point, times `usermeta.zoom`. */
export function specOf(figure: Figure, typeface: Typeface): TopLevelSpec {
  const size = figureSizeOf(figure.panels, { ...figure.settings, id: figure.id });
  const look = new Look(figure.settings, typeface, figure.levels, size.zoom);
  const width = size.width - 2 * FIGURE_PADDING;
  const bands = drawTiles(figure, width, look);
  const sharedKeys = figure.panels.length > 1 ? sharedKeysOf(bands) : undefined;
  const banner = bannerOf(figure, sharedKeys ?? [], width - ROUNDING_SLACK, look);
  const views = bands.flatMap((band) => bandViews(band, !sharedKeys, width - ROUNDING_SLACK, look));
  return {
    $schema: "https://vega.github.io/schema/vega-lite/v6.json",
    description: printable(figure.caption),
    usermeta: size.zoom === 1 ? undefined : { zoom: size.zoom },
    vconcat: [banner, ...views],
    spacing: ROW_SPACING,
    config: CONFIG,
  };
}

/** A legend that all panels share is drawn once, in the banner. */
function sharedKeysOf(bands: readonly DrawnBand[]): LegendKey[] | undefined {
  const tiles = bands.flatMap(({ rows }) => rows.flat());
  const legends = new Set(tiles.map(({ keys }) => JSON.stringify(keys)));
  return legends.size === 1 ? tiles[0]!.keys : undefined;
}

/** One legend serves a panel's plots, unless two of its keys would then look alike or share a name. */
function mergedKeysOf(tiles: readonly DrawnTile[]): LegendKey[] | undefined {
  const keys = [
    ...new Map(
      tiles.flatMap((tile) => tile.keys).map((key) => [JSON.stringify(key), key]),
    ).values(),
  ];
  const looks = firstOccurrences(keys.map((key) => JSON.stringify({ ...key, name: "" })));
  const names = firstOccurrences(keys.map((key) => key.name));
  return looks.length === keys.length && names.length === keys.length ? keys : undefined;
}

function bandViews(
  { header, rows }: DrawnBand,
  needsLegend: boolean,
  width: number,
  look: Look,
): (View | { hconcat: View[]; spacing: number })[] {
  const mergedKeys = header && needsLegend ? mergedKeysOf(rows.flat()) : undefined;
  const rowViews = rows.map((tiles) => {
    const headers = tiles.map((tile) =>
      headerOf(tile, needsLegend && !mergedKeys ? tile.keys : [], tile.width, look),
    );
    return { hconcat: viewsOf(tiles, headers), spacing: TILE_SPACING };
  });
  if (!header) return rowViews;
  const strip = headerOf(header, mergedKeys ?? [], width, look);
  const height = Math.max(1, strip.height - ROW_SPACING);
  return [{ width, height, layer: strip.layersAt(0) }, ...rowViews];
}

/** The headers of a row all start at one height, above its plots, whose tops are at 0. */
function viewsOf(tiles: readonly DrawnTile[], headers: readonly Strip[]): View[] {
  const headersTop = -Math.max(
    ...tiles.map(({ headroom = 0 }, i) => headers[i]!.height + headroom),
  );
  return tiles.map(({ width, height, layers }, i) => ({
    width,
    height,
    layer: [...layers, ...headers[i]!.layersAt(headersTop)],
  }));
}

/** What stands above a plot or a panel: its letter, its heading and its legend. */
function headerOf(
  { letter, heading }: Header,
  keys: readonly LegendKey[],
  width: number,
  look: Look,
): Strip {
  const indent = letter ? LETTER_WIDTH : 0;
  const letterLines = letter ? [letter] : [];
  const lines = heading ? look.typeface.wrap(heading, width - indent - 1, HEADING_FONT) : [];
  const headingHeight = LINE_HEIGHT * lines.length;
  const legend = legendOf(keys, width - 1, look);
  const legendOffset = headingHeight + 3;
  return {
    height: legendOffset + legend.height + 3,
    layersAt: (top) => [
      ...textLayer([{ lines: letterLines, x: 0, y: top + LINE_HEIGHT / 2 }], LETTER_FONT),
      ...textLayer([{ lines, x: indent, y: top + headingHeight / 2 }], HEADING_FONT),
      ...legend.layersAt(top + legendOffset),
    ],
  };
}

/**
 * What stands above the whole figure: its title, its marks and a shared legend. It is
 * there even when it is empty, since its invisible box holds the figure to its width.
 */
function bannerOf(
  { settings: { title }, mark, statusMark }: Figure,
  keys: readonly LegendKey[],
  width: number,
  look: Look,
): View {
  const titleLines = title ? look.typeface.wrap(printable(title), width - 1, TITLE_FONT) : [];
  const markLines = [mark, statusMark].flatMap((text) =>
    text ? look.typeface.wrap(printable(text), width - 1, HEADING_FONT) : [],
  );
  const markTop = BANNER_LINE_HEIGHT * titleLines.length;
  const legendTop = markTop + BANNER_LINE_HEIGHT * markLines.length;
  const legend = legendOf(keys, width - 1, look);
  const markMiddle = markTop + (LINE_HEIGHT * markLines.length) / 2;
  const markFont = { ...HEADING_FONT, color: MARK_COLOUR };
  return {
    width,
    height: Math.max(1, legendTop + legend.height),
    layer: [
      ...boxLayer({ type: "rect", color: "white", x: -ROUNDING_SLACK, x2: width, y: 0, y2: 1 }),
      ...textLayer([{ lines: titleLines, x: 0, y: markTop / 2 }], TITLE_FONT),
      ...textLayer([{ lines: markLines, x: 0, y: markMiddle }], markFont),
      ...legend.layersAt(legendTop),
    ],
  };
}

const CONFIG: Config = {
  font: FONT_FAMILY,
  background: "white",
  padding: FIGURE_PADDING,
  view: { stroke: null },
  axis: {
    labelFontSize: LABEL_FONT.fontSize,
    labelSeparation: 4,
    labelFlush: false,
    labelColor: INK,
    labelOverlap: true,
    titleFontSize: LABEL_FONT.fontSize,
    titleFontWeight: "normal",
    titlePadding: 3,
    titleColor: INK,
    titleLineHeight: LINE_HEIGHT,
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
};
