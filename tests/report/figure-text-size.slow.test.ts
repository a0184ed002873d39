// Figures are drawn at their stated width, with no text too small to print.
import { expect, test } from "vitest";
import { presentationOf } from "../../src/analysis/presentation.view.js";
import type { FigureSettings } from "../../src/model/figure-settings.js";
import { readFontFile } from "../../src/node/fonts.js";
import { sizeOf } from "../../src/report/figures/drawing.js";
import { specOf } from "../../src/report/figures/spec.js";
import { toSvg } from "../../src/report/figures/svg.js";
import { Typeface } from "../../src/report/figures/typeface.js";
import { figuresIn } from "../../src/report/sections/analysis-sections.js";
import { everything, LONG } from "../support/archives.js";

const typeface = new Typeface(readFontFile);
const results = await everything(["short", LONG]);
const ids = figuresIn(presentationOf(results)).map(({ id }) => id);

/** In points, as printed. */
function smallestTextIn(svg: string): number {
  const zoom = sizeOf(svg)[0] / Number(/viewBox="0 0 ([\d.]+)/.exec(svg)![1]);
  const sizes = [...svg.matchAll(/<text [^>]*font-size="([\d.]+)px"/g)].map(([, size]) =>
    Number(size),
  );
  return zoom * Math.min(...sizes);
}

test.each([
  [{ width: "single" }, undefined, 240, 7.5],
  [{ width: "single", fontSize: 7 }, 12, 240, 7],
  [{ width: "double" }, 10, 496, 10],
] as const)("%j, in a style of %s points", async (look, fontSize, width, smallest) => {
  const figures = ids.map((id): FigureSettings => ({ id, ...look }));
  for (const figure of figuresIn(presentationOf({ ...results, figures, style: { fontSize } }))) {
    const svg = await toSvg(specOf(figure, typeface), typeface);
    expect(sizeOf(svg)[0], figure.id).toBe(width);
    expect(smallestTextIn(svg), figure.id).toBeGreaterThanOrEqual(smallest);
    expect(smallestTextIn(svg), figure.id).toBeLessThan(smallest + 0.1);
  }
});
