import { sha256 } from "@noble/hashes/sha2.js";
import type { Block, Document, Tone } from "../document.js";
import type { Drawing } from "../figures/drawing.js";
import type { ReportPlatform } from "../platform.js";
import { base64 } from "./base64.js";
import { fontFaceRules } from "./embedded-font.js";
import { renderContents } from "./html-contents.js";
import { renderFigure } from "./html-figure.js";
import { classes, codeBlock, escape, jsonElement, prose, tag } from "./html-markup.js";
import type { FolderFiles } from "./html-save-links.js";
import { renderTable } from "./html-table.js";
import { renderNextSteps, renderVerdicts } from "./html-verdicts.js";

/** One file that loads nothing, and that can be read without its script. */
export async function renderHtml(
  { title, blocks: givenBlocks }: Document,
  drawings: ReadonlyMap<string, Drawing>,
  files: FolderFiles,
  platform: ReportPlatform,
): Promise<string> {
  const blocks = withDistinctTableIds(givenBlocks);
  const parts = blocks.map((block) => renderBlock(block, drawings, files));
  const contents = renderContents(blocks);
  const content = [tag("h1", title), ...parts.toSpliced(openingLength(blocks), 0, contents)].join(
    "\n",
  );
  const script = platform.pageScript();
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${securityPolicy(script)}">
<link rel="icon" href="data:,">
<title>${escape(title)}</title>
<style>${await fontFaceRules(content, platform)}${platform.pageStyle()}</style>
</head>
<body>
<main${classes(contents !== "" && "with-contents")}>
${content}
</main>
<script>${script}</script>
</body>
</html>
`;
}

/** Lets the page load nothing from elsewhere, and run no script but its own. */
function securityPolicy(script: string): string {
  const scriptHash = base64(sha256(new TextEncoder().encode(script)));
  return [
    "default-src 'none'",
    "style-src 'unsafe-inline'",
    "img-src blob: data:",
    "font-src data:",
    `script-src 'sha256-${scriptHash}'`,
  ].join("; ");
}

/** Tables that have no files, such as a check's, may share an id. On the page each needs its own. */
function withDistinctTableIds(blocks: readonly Block[]): Block[] {
  const seenIds = new Set<string>();
  return blocks.map((block, index) => {
    if (block.type !== "table") return block;
    const id = seenIds.has(block.id) ? `${block.id}_${index}` : block.id;
    seenIds.add(id);
    return { ...block, id };
  });
}

/** How many blocks come before the contents: the verdicts and next steps, on which a small screen then opens. */
function openingLength(blocks: readonly Block[]): number {
  const firstVerdicts = blocks.findIndex(({ type }) => type === "verdicts");
  const nextSection = blocks.findIndex(
    (block, index) => index > firstVerdicts && block.type === "heading",
  );
  return nextSection < 0 ? blocks.length : nextSection;
}

function renderBlock(
  block: Block,
  drawings: ReadonlyMap<string, Drawing>,
  files: FolderFiles,
): string {
  switch (block.type) {
    case "heading":
      return tag("h2", block.text, ` id="${block.id}"`);
    case "verdicts":
      return renderVerdicts(block.subject, block.rows);
    case "next":
      return renderNextSteps(block.items);
    case "note":
      return block.folded
        ? `<details class="note">${tag("summary", block.lead.replace(/\.$/, ""))}${tag("p", block.text)}</details>`
        : `<p class="note">${tag("strong", block.lead)} ${escape(block.text)}</p>`;
    case "paragraph":
      return renderParagraph(block.text, block.lead, block.tone);
    case "warnings":
      return `<ul class="warnings" aria-label="Cautions">${block.items.map(renderCaution).join("")}</ul>`;
    case "list":
      return `<ul class="list">${block.items.map((item) => tag("li", item)).join("")}</ul>`;
    case "code":
      return codeBlock(block.text);
    case "diff":
      return "";
    case "table":
      return renderTable(block, files);
    case "figure":
      return renderFigure(block, drawings.get(block.id)!, files);
    case "revisions": {
      const data = jsonElement(JSON.stringify(block.runs));
      return `<section id="explorer" hidden><h2>Explorer</h2>${data}</section>`;
    }
  }
}

function renderParagraph(text: string, lead: string | undefined, tone?: Tone): string {
  const look = classes(tone && `verdict ${tone}`);
  return lead ? `<p${look}>${tag("strong", lead)} ${prose(text)}</p>` : `<p>${prose(text)}</p>`;
}

/** A caution ends with its code in brackets, which is for looking it up, and so is set small. */
function renderCaution(text: string): string {
  const code = /\[[a-z-]+\]$/.exec(text);
  if (!code) return tag("li", text);
  return `<li>${escape(text.slice(0, code.index))}${tag("small", code[0])}</li>`;
}
