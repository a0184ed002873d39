import { sha256 } from "@noble/hashes/sha2.js";
import { textOf, type Block, type Document, type Table } from "../document.js";
import type { Drawing } from "../figures/figure-files.js";
import type { Figure } from "../figures/plot.js";
import { printable } from "../number-text.js";
import type { ReportPlatform } from "../platform.js";
import { base64 } from "./base64.js";
import { fontFaceRules } from "./embedded-font.js";

/** One file that loads nothing, and reads as well without its script. */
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
  const headings = blocks.flatMap((block) => (block.type === "heading" ? block.text : []));
  const links = headings.map((text) => `<a href="#${anchorOf(text)}">${escape(text)}</a>`);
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
${links.length > 3 ? `<nav aria-label="Contents">${links.join("")}</nav>` : ""}
${content}
</main>
${script && `<script>${script}</script>`}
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

const anchorOf = (heading: string): string => heading.toLowerCase().replace(/[^a-z]+/g, "-");

function renderBlock(block: Block, drawings: ReadonlyMap<string, Drawing>): string {
  switch (block.type) {
    case "heading":
      return tag("h2", block.text, ` id="${anchorOf(block.text)}"`);
    case "paragraph":
      return `<p>${block.lead ? `${tag("strong", block.lead)} ` : ""}${escape(block.text)}</p>`;
    case "warnings":
    case "list":
      return `<ul class="${block.type}">${block.items.map((item) => tag("li", item)).join("")}</ul>`;
    case "code":
      return `<pre tabindex="0"><code>${block.text.split("\n").map(escape).join("\n")}</code></pre>`;
    case "table":
      return renderTable(block);
    case "figure":
      return renderFigure(block, drawings.get(block.id)!);
    case "revisions":
      return `<section id="revisions" hidden><h2>Revisions</h2>${data(JSON.stringify(block.runs))}</section>`;
  }
}

function renderFigure({ id, title, caption }: Figure, { svg, spec }: Drawing): string {
  // Drawn for print, it is enlarged for the screen, and scrolls where it would get too small.
  const points = Number(/ width="([\d.]+)"/.exec(svg)![1]);
  const drawing = `<div role="img" aria-label="${escape(title)}" style="max-width: ${1.8 * points}px; min-width: ${1.3 * points}px">${svg}</div>`;
  const text = `<p>${tag("strong", `${title}.`)} ${escape(caption)}</p>`;
  return `<figure id="${id}" class="figure"><div class="scroll" tabindex="0">${drawing}</div><figcaption>${text}${data(spec)}</figcaption></figure>`;
}

function renderTable({ title, headers, labelColumns, rows, notes }: Table): string {
  const line = (name: string, cells: string[]): string =>
    `<tr>${cells.map((text, i) => tag(name, text, i < labelColumns ? ' class="label"' : "")).join("")}</tr>`;
  const body = rows.map((row) => line("td", row.map(textOf))).join("\n");
  const table = `<table>${tag("caption", title)}<thead>${line("th", headers)}</thead><tbody>\n${body}\n</tbody></table>`;
  return `<figure><div class="scroll" tabindex="0">${table}</div><figcaption>${notes.map((note) => tag("p", note)).join("")}</figcaption></figure>`;
}

/** JSON for the script to read. Without a `<`, nothing in it can end its element. */
function data(json: string): string {
  return `<script type="application/json">${json.replaceAll("<", "\\u003c")}</script>`;
}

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
