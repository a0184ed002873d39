// Each link holds its file's bytes, so it saves what is in the folder, with no script and no folder.
import { base64 } from "./base64.js";
import { escape, tag } from "./html-markup.js";

/** The files beside the page, by their paths in its folder. */
export type FolderFiles = ReadonlyMap<string, string | Uint8Array>;

interface Format {
  extension: string;
  name: string;
  mediaType: string;
  /** The page carries a file of this format whatever its size. */
  essential?: boolean;
}

const FORMATS: Format[] = [
  { extension: "csv", name: "CSV", mediaType: "text/csv", essential: true },
  { extension: "md", name: "Markdown", mediaType: "text/markdown", essential: true },
  { extension: "svg", name: "SVG", mediaType: "image/svg+xml", essential: true },
  { extension: "pdf", name: "PDF", mediaType: "application/pdf" },
  { extension: "png", name: "PNG", mediaType: "image/png" },
  { extension: "tex", name: "LaTeX", mediaType: "application/x-tex", essential: true },
  { extension: "vl.json", name: "Vega-Lite", mediaType: "application/json" },
];

/** A larger file that is not essential stays in the folder, so that the page can still be mailed. */
export const MOST_BYTES_CARRIED = 500_000;

/** A link for each format in which the folder has `stem`, a path without its extension. */
export function renderSaveLinks(stem: string, title: string, files: FolderFiles): string {
  const links = FORMATS.flatMap((format) => {
    const path = `${stem}.${format.extension}`;
    const content = files.get(path);
    return content === undefined ? [] : renderLink(path, content, format);
  });
  if (links.length === 0) return "";
  const label = escape(`Save ${title}`);
  return `<div class="save" role="group" aria-label="${label}"><span>Save</span> ${links.join(" ")}</div>`;
}

function renderLink(path: string, content: string | Uint8Array, format: Format): string {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  if (!format.essential && bytes.length > MOST_BYTES_CARRIED) {
    return tag("a", `${format.name} (in the folder)`, ` href="${escape(path)}"`);
  }
  const name = escape(path.slice(path.lastIndexOf("/") + 1));
  const address = `data:${format.mediaType};base64,${base64(bytes)}`;
  return tag("a", format.name, ` download="${name}" href="${address}"`);
}
