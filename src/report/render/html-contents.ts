import type { Block } from "../document.js";
import { anchorOf, tag } from "./html-markup.js";

/** A page with fewer sections than this needs no list of contents. */
const LEAST_SECTIONS_LISTED = 3;

/** The sections, and folded beneath them the figures and the tables. A short page gets nothing. */
export function renderContents(blocks: readonly Block[]): string {
  const sections = blocks.flatMap(sectionEntry);
  if (sections.length < LEAST_SECTIONS_LISTED) return "";
  const lists = [
    `<ul class="sections">${sections.join("")}</ul>`,
    foldedList(
      "Figures",
      blocks.filter((block) => block.type === "figure"),
    ),
    foldedList(
      "Tables",
      blocks.filter((block) => block.type === "table"),
    ),
  ];
  return `<nav aria-label="Contents"><p class="kicker">Contents</p>${lists.join("")}</nav>`;
}

function sectionEntry(block: Block): string[] {
  // The script shows this entry once it has started the explorer.
  if (block.type === "revisions") return [entry("Explorer", "explorer", " hidden")];
  return block.type === "heading" ? [entry(block.text, block.id)] : [];
}

function foldedList(
  name: string,
  exhibits: readonly Extract<Block, { type: "figure" | "table" }>[],
): string {
  if (exhibits.length === 0) return "";
  const entries = exhibits.map((exhibit) => entry(exhibit.title, anchorOf(exhibit)));
  const summary = tag("summary", `${name} (${exhibits.length})`);
  return `<details>${summary}<ul>${entries.join("")}</ul></details>`;
}

function entry(text: string, anchor: string, attributes = ""): string {
  return `<li${attributes}>${tag("a", text, ` href="#${anchor}"`)}</li>`;
}
