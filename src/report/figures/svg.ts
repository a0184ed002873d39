// Draws a chart with no browser.
//
// Vega numbers the ids of clip paths and gradients with a global counter. Figures use neither, so
// their bytes don't depend on what was drawn before, and several can share a page.
import * as vega from "vega";
import { compile, type TopLevelSpec } from "vega-lite";
import { withRoundedSize } from "./drawing.js";
import { FONT_FAMILY } from "./look.js";
import type { Font, Typeface } from "./typeface.js";

type MeasureWidth = (item: Font & { font?: string }, text: unknown) => number;

const { textMetrics } = vega as unknown as { textMetrics: { width: MeasureWidth } };

/** Vega has one function for measuring text, which each drawing must borrow. So drawings take turns. */
let lastTurn: Promise<unknown> = Promise.resolve();

export function toSvg(spec: TopLevelSpec, typeface: Typeface): Promise<string> {
  const svg = lastTurn.then(() => measuringWith(typeface, () => render(spec)));
  lastTurn = Promise.allSettled([svg]);
  return svg;
}

/**
 * Without a canvas, Vega guesses widths up to twice too large, so it measures with the bundled font
 * while `draw` runs. A program that uses this library may be drawing with Vega too: its text is still
 * measured its own way, and its function is put back afterwards.
 */
async function measuringWith(typeface: Typeface, draw: () => Promise<string>): Promise<string> {
  const callersMeasure = textMetrics.width;
  const measure: MeasureWidth = (item, text) => {
    if (item.font !== FONT_FAMILY) return callersMeasure(item, text);
    return typeface.widthOf(typeof text === "string" ? text : (JSON.stringify(text) ?? ""), item);
  };
  textMetrics.width = measure;
  try {
    return await draw();
  } finally {
    // If the program has set another function meanwhile, that one stays.
    if (textMetrics.width === measure) textMetrics.width = callersMeasure;
  }
}

/** A complaint from Vega is our bug, so it stops the report. */
async function render(spec: TopLevelSpec): Promise<string> {
  const complaints: string[] = [];
  const logger = vega.logger(vega.Warn, undefined, (_method, _level, parts) => {
    complaints.push([...parts].map(String).join(" "));
  });
  const runtime = vega.parse(compile(spec, { logger }).spec);
  const view = new vega.View(runtime, { renderer: "none", logger });
  try {
    const svg = await view.toSVG((spec.usermeta as { zoom?: number } | undefined)?.zoom);
    if (complaints.length > 0) throw new Error(`Vega: ${complaints.join("; ")}`);
    return `${withRoundedSize(svg)}\n`;
  } finally {
    view.finalize();
  }
}
