import type { FigureFormat } from "../../model/figure-settings.js";
import type { Warn } from "../../model/problems.js";
import { listOf } from "../../model/text.js";
import type { ReportPlatform } from "../platform.js";
import { latexFigure } from "../render/latex.js";
import { inPoints, sizeOf, textIn, type Drawing } from "./drawing.js";
import type { Figure } from "./plot.js";
import { specOf } from "./spec.js";
import { toSvg } from "./svg.js";
import { Typeface } from "./typeface.js";

/** In LaTeX, a figure wider than this many points spans both columns. */
const WIDEST_IN_ONE_COLUMN = 300;

interface DrawnFigure extends Drawing {
  id: string;
  /** Its files in a report's folder, by path. */
  files: Map<string, string | Uint8Array>;
}

export async function drawFigures(
  figures: readonly Figure[],
  formats: readonly FigureFormat[],
  warn: Warn,
  platform: ReportPlatform,
): Promise<DrawnFigure[]> {
  const typeface = new Typeface(platform.fontFile);
  const drawnFigures: DrawnFigure[] = [];
  for (const figure of figures) {
    const spec = specOf(figure, typeface);
    const drawing = { svg: await toSvg(spec, typeface), spec: JSON.stringify(spec) };
    const files = await filesOf(figure, drawing, formats, platform);
    warnOfMissingGlyphs(figure, typeface.missingFrom(textIn(drawing.svg)), warn);
    drawnFigures.push({ ...drawing, id: figure.id, files });
  }
  return drawnFigures;
}

/** SVG is always among the files, since the Markdown report shows it. */
async function filesOf(
  figure: Figure,
  { svg, spec }: Drawing,
  formats: readonly FigureFormat[],
  platform: ReportPlatform,
): Promise<DrawnFigure["files"]> {
  const path = `figures/${figure.id}`;
  const files: DrawnFigure["files"] = new Map();
  files.set(`${path}.vl.json`, `${spec}\n`);
  files.set(`${path}.svg`, inPoints(svg));
  if (formats.includes("pdf")) files.set(`${path}.pdf`, await platform.toPdf(svg, figure.title));
  if (formats.includes("png")) files.set(`${path}.png`, await platform.toPng(svg));
  // LaTeX can't include an SVG, so its wrapper comes only with another format.
  if (formats.some((format) => format !== "svg")) {
    const [width] = sizeOf(svg);
    files.set(`${path}.tex`, latexFigure(figure, width > WIDEST_IN_ONE_COLUMN));
  }
  return files;
}

function warnOfMissingGlyphs(figure: Figure, missing: readonly string[], warn: Warn): void {
  if (missing.length === 0) return;
  warn(
    "missing-glyph",
    "The bundled font lacks these characters, so PDF and PNG show boxes there, and SVG depends on " +
      "the reader's fonts. Give those names other labels under figures in a plan.",
    `figures/${figure.id} (${listOf(missing, 8)})`,
  );
}
