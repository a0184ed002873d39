import type { FigureFormat } from "../model/figure-settings.js";
import type { Warn } from "../model/problems.js";
import type { Document } from "./document.js";
import type { Drawing } from "./figures/drawing.js";
import type { ReportPlatform } from "./platform.js";
import { renderHtml } from "./render/html.js";
import { renderMarkdown } from "./render/markdown.js";

/** Each path in a report's folder, with its content. No path comes from an input. */
export type ReportFiles = Map<string, string | Uint8Array>;

/**
 * A document as a web page and as Markdown, with the files of its figures. The page offers those and
 * `tableFiles` for saving, and all are in the result.
 */
export async function pageFiles(
  document: Document,
  formats: readonly FigureFormat[],
  warn: Warn,
  platform: ReportPlatform,
  tableFiles: ReportFiles = new Map(),
): Promise<ReportFiles> {
  const files: ReportFiles = new Map(tableFiles);
  const drawings = new Map<string, Drawing>();
  const figures = document.blocks.filter((block) => block.type === "figure");
  if (figures.length > 0) {
    // Vega takes a while to load, and a page without figures doesn't need it.
    const { drawFigures } = await import("./figures/figure-files.js");
    for (const figure of await drawFigures(figures, formats, warn, platform)) {
      drawings.set(figure.id, figure);
      for (const [path, content] of figure.files) files.set(path, content);
    }
  }
  files.set("report.md", renderMarkdown(document));
  files.set("index.html", await renderHtml(document, drawings, files, platform));
  return files;
}
