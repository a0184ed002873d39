import type { Document, Table } from "../document.js";
import type { Presentation } from "../presentation.js";
import { reportDocument } from "../report-document.js";
import type { Section } from "../sections/analysis-sections.js";
import { withStyledTables } from "./styled-tables.js";

/** The report, with its tables as the plan wants them. It throws if a table's settings don't fit. */
export function styledDocument(presentation: Presentation, sections: readonly Section[]): Document {
  const document = reportDocument(presentation, sections);
  return { ...document, blocks: withStyledTables(document.blocks, presentation.results, sections) };
}

export function tablesIn({ blocks }: Document): Table[] {
  return blocks.filter((block) => block.type === "table");
}
