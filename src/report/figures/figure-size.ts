// How wide a figure is. One with another font size is laid out as usual, and then magnified to its width.
import type { FigureSettings } from "../../model/figure-settings.js";
import { refuseFigure } from "./figure-checks.js";
import { LABEL_FONT, POINTS_PER_MILLIMETRE } from "./look.js";
import type { Panel } from "./plot.js";

/** A journal's columns, of 85 and 175 mm. */
const FIGURE_WIDTHS = { single: 240, double: 496 };
/** A plot needs this width for its labels and its axis, at the usual font size. */
export const NARROWEST_TILE = 150;

interface FigureSize {
  /** The width that it is laid out in. */
  width: number;
  /** Each unit of the layout is printed at this many points. */
  zoom: number;
}

export function figureSizeOf(panels: readonly Panel[], settings: FigureSettings): FigureSize {
  const { id, fontSize = LABEL_FONT.fontSize } = settings;
  const layoutWidthOf = (points: number): number =>
    Math.floor((points * LABEL_FONT.fontSize) / fontSize);
  const plots = panels.flatMap((panel) => panel.plots);
  const fitsOneColumn =
    plots.length === 1 && !plots[0]!.wide && layoutWidthOf(FIGURE_WIDTHS.single) >= NARROWEST_TILE;
  const wanted = settings.width ?? (fitsOneColumn ? "single" : "double");
  const points =
    typeof wanted === "number" ? Math.round(wanted * POINTS_PER_MILLIMETRE) : FIGURE_WIDTHS[wanted];
  const width = layoutWidthOf(points);
  if (width < NARROWEST_TILE) {
    const largest = Math.floor((points * LABEL_FONT.fontSize) / NARROWEST_TILE);
    refuseFigure(
      id,
      `text of ${fontSize} points leaves no room for a plot at this width.`,
      `Widen it, or give it a fontSize of ${largest} at most.`,
    );
  }
  return { width, zoom: points / width };
}
