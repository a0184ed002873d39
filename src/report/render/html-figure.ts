import { sizeOf, type Drawing } from "../figures/drawing.js";
import type { Figure } from "../figures/plot.js";
import { anchorOf, escape, scrollable, tag } from "./html-markup.js";
import { renderSaveLinks, type FolderFiles } from "./html-save-links.js";

/** The style sheet sizes the drawing from `--points`, its width on paper. */
export function renderFigure(figure: Figure, { svg }: Drawing, files: FolderFiles): string {
  const { id, title, caption } = figure;
  const [width] = sizeOf(svg);
  const drawing = `<div class="drawing" role="img" aria-label="${escape(title)}">${svg}</div>`;
  const text = `<p>${tag("strong", `${title}.`)} ${escape(caption)}</p>`;
  const links = renderSaveLinks(`figures/${id}`, title, files);
  const attributes = `id="${anchorOf(figure)}" class="figure" style="--points: ${width}"`;
  return `<figure ${attributes}>${scrollable(drawing)}<figcaption>${text}${links}</figcaption></figure>`;
}
