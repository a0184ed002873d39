import { sha256 } from "@noble/hashes/sha2.js";
import { textOf, type Block, type Document, type Table, type Tone } from "../document.js";
import { sizeOf, type Drawing } from "../figures/drawing.js";
import type { Figure } from "../figures/plot.js";
import { printable } from "../number-text.js";
import type { ReportPlatform } from "../platform.js";
import { base64 } from "./base64.js";
import { fontFaceRules } from "./embedded-font.js";

/** A page with fewer headings than this needs no list of contents. */
const LEAST_HEADINGS_LISTED = 4;
/** A figure is drawn for print, so it is enlarged for the screen. Below the least size it scrolls. */
const PIXELS_PER_POINT = { least: 1.3, most: 1.8 };

/** One file that loads nothing, and that can be read without its script. */
export async function renderHtml(
  { title, blocks }: Document,
  drawings: ReadonlyMap<string, Drawing>,
  platform: ReportPlatform,
): Promise<string> {
  const content = blocks.map((block) => renderBlock(block, drawings)).join("\n");
  // A page of prose and tables needs neither the script nor the font.
  const draws = blocks.some(({ type }) => type === "figure" || type === "revisions");
  const script = draws ? platform.pageScript() : "";
  const fonts = draws ? await fontFaceRules(content, platform) : "";
  const scriptElement = script ? `<script>${script}</script>` : "";
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${securityPolicy(script, fonts)}">
<link rel="icon" href="data:,">
<title>${escape(title)}</title>
<style>${fonts}${platform.pageStyle()}</style>
</head>
<body>
<main>
<h1>${escape(title)}</h1>
${renderContents(blocks)}
${content}
</main>
${scriptElement}
</body>
</html>
`;
}

/** Lets the page load nothing from elsewhere, and run no script but its own. */
function securityPolicy(script: string, fonts: string): string {
  const directives = ["default-src 'none'", "style-src 'unsafe-inline'", "img-src blob: data:"];
  if (fonts) directives.push("font-src data:");
  const scriptHash = base64(sha256(new TextEncoder().encode(script)));
  directives.push(`script-src 'sha256-${scriptHash}'`);
  return directives.join("; ");
}

function renderContents(blocks: readonly Block[]): string {
  const headings = blocks.filter((block) => block.type === "heading");
  if (headings.length < LEAST_HEADINGS_LISTED) return "";
  const links = headings.map(({ text, id }) => tag("a", text, ` href="#${id}"`));
  return `<nav aria-label="Contents">${links.join("")}</nav>`;
}

function renderBlock(block: Block, drawings: ReadonlyMap<string, Drawing>): string {
  switch (block.type) {
    case "heading":
      return tag(`h${block.level ?? 2}`, block.text, ` id="${block.id}"`);
    case "verdicts":
      return block.rows
        .map((row) => renderParagraph(row.sentence, `${row.question} ${row.words}.`))
        .join("\n");
    case "next":
      return block.items
        .map(({ text, command }) => tag("p", text) + (command ? tag("pre", command) : ""))
        .join("\n");
    case "note":
      return renderParagraph(block.text, block.lead);
    case "paragraph":
      return renderParagraph(block.text, block.lead, block.tone);
    case "warnings":
    case "list": {
      const items = block.items.map((item) => tag("li", item));
      return `<ul class="${block.type}">${items.join("")}</ul>`;
    }
    case "code": {
      // Escaping turns line breaks into spaces, so it is done a line at a time.
      const lines = block.text.split("\n").map(escape);
      return `<pre tabindex="0"><code>${lines.join("\n")}</code></pre>`;
    }
    case "diff":
      return "";
    case "table":
      return renderTable(block);
    case "figure":
      return renderFigure(block, drawings.get(block.id)!);
    case "revisions": {
      const data = jsonElement(JSON.stringify(block.runs));
      return `<section id="revisions" hidden><h2>Revisions</h2>${data}</section>`;
    }
  }
}

function renderParagraph(text: string, lead: string | undefined, tone?: Tone): string {
  const look = tone ? ` class="verdict ${tone}"` : "";
  return lead ? `<p${look}>${tag("strong", lead)} ${escape(text)}</p>` : tag("p", text);
}

function renderFigure({ id, title, caption }: Figure, { svg, spec }: Drawing): string {
  const [width] = sizeOf(svg);
  const style = `max-width: ${PIXELS_PER_POINT.most * width}px; min-width: ${PIXELS_PER_POINT.least * width}px`;
  const image = `<div role="img" aria-label="${escape(title)}" style="${style}">${svg}</div>`;
  const text = renderParagraph(caption, `${title}.`);
  return `<figure id="${id}" class="figure">${scrollable(image)}<figcaption>${text}${jsonElement(spec)}</figcaption></figure>`;
}

function renderTable({ title, headers, labelColumns, rows, notes }: Table): string {
  const renderRow = (cellTag: string, texts: string[]): string => {
    const cells = texts.map((text, column) =>
      tag(cellTag, text, column < labelColumns ? ' class="label"' : ""),
    );
    return `<tr>${cells.join("")}</tr>`;
  };
  const head = renderRow("th", headers);
  const body = rows.map((row) => renderRow("td", row.map(textOf))).join("\n");
  const table = `<table>${tag("caption", title)}<thead>${head}</thead><tbody>\n${body}\n</tbody></table>`;
  const footnotes = notes.map((note) => tag("p", note)).join("");
  return `<figure>${scrollable(table)}<figcaption>${footnotes}</figcaption></figure>`;
}

/** A frame that scrolls sideways on a narrow screen, by keyboard too. */
function scrollable(html: string): string {
  return `<div class="scroll" tabindex="0">${html}</div>`;
}

/** JSON for the script to read. Without a `<`, nothing in it can end its element. */
function jsonElement(json: string): string {
  return `<script type="application/json">${json.replaceAll("<", "\\u003c")}</script>`;
}

/** An element that holds text. Its attributes are markup, so they never come from an input. */
function tag(name: string, text: string, attributes = ""): string {
  return `<${name}${attributes}>${escape(text)}</${name}>`;
}

function escape(text: string): string {
  return printable(text)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll('"', "&quot;");
}
