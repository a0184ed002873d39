// A table's own files may travel alone, so they keep every caution. On the page, each stands once.
import type { Block, Document } from "../document.js";

/** A note that names some rows and then gives their caution, such as "a, b: The figure is biased." */
const ROWS_AND_CAUTION = /^(.+?): ([A-Z].{40,})$/;

/** Where a section's prose has given a caution, its tables name their rows and point to that. */
export function withoutRepeatedNotes(document: Document): Document {
  let prose: string[] = [];
  const shortened = (note: string): string => {
    const [, rows, caution] = ROWS_AND_CAUTION.exec(note) ?? [];
    const isRepeated = caution !== undefined && prose.some((text) => text.includes(caution));
    return isRepeated ? `${rows}: see the answer above.` : note;
  };
  const blocks = document.blocks.map((block): Block => {
    if (block.type === "heading") prose = [];
    if (block.type === "paragraph") prose.push(block.text);
    return block.type === "table" ? { ...block, notes: block.notes.map(shortened) } : block;
  });
  return { ...document, blocks };
}
