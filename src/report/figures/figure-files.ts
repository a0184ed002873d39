import type { FigureFormat } from "../../model/figure-settings.js";
import type { Warn } from "../../model/problems.js";
import { listOf } from "../../model/text.js";
import type { Files } from "../../node/write-folder.js";
import { latexFigure } from "../render/latex.js";
import type { Figure } from "./plot.js";
import { specOf } from "./spec.js";
import { inPoints, sizeOf, toSvg } from "./svg.js";
import { missingGlyphs } from "./text-metrics.js";

export interface Drawing {
  svg: string;
  /** Vega-Lite, as JSON. */
  spec: string;
}

/** Adds a figure's files. SVG is always among them, since the Markdown report shows it. */
export async function addFigure(
  files: Files,
  figure: Figure,
  formats: readonly FigureFormat[],
  warn: Warn,
): Promise<Drawing> {
  const path = `figures/${figure.id}`;
  const vegaLite = specOf(figure);
  const svg = await toSvg(vegaLite);
  const spec = JSON.stringify(vegaLite);
  files.set(`${path}.vl.json`, `${spec}\n`).set(`${path}.svg`, inPoints(svg));
  if (formats.includes("pdf"))
    files.set(`${path}.pdf`, await (await import("./pdf.js")).toPdf(svg, figure.title));
  if (formats.includes("png"))
    files.set(`${path}.png`, await (await import("./png.js")).toPng(svg));
  if (formats.some((format) => format !== "svg"))
    files.set(`${path}.tex`, latexFigure(figure, sizeOf(svg)[0] > 300));

  const missing = missingGlyphs(
    [...svg.matchAll(/>([^<]+)<\/t/g)].map(([, text]) => text).join(""),
  );
  if (missing.length > 0) {
    warn(
      "missing-glyph",
      `${path}: the bundled font lacks ${listOf(missing, 8)}, so PDF and PNG show boxes there, and SVG ` +
        "depends on the reader's fonts. Give those names other labels under figures in a plan.",
    );
  }
  return { svg, spec };
}
