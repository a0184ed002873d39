import { textOf, type Block, type Document, type Table } from "../document.js";
import { printable } from "../number-text.js";

export function renderMarkdown({ title, blocks }: Document): string {
  return `${[`# ${escape(title)}`, ...blocks.flatMap((block) => renderBlock(block) ?? [])].join("\n\n")}\n`;
}

function renderBlock(block: Block): string | undefined {
  switch (block.type) {
    case "heading":
      return `## ${escape(block.text)}`;
    case "paragraph":
      return block.lead
        ? `**${escape(block.lead)}** ${escape(block.text)}`.trimEnd()
        : prose(block.text);
    case "warnings":
    case "list":
      return block.items.map((item) => `- ${prose(item)}`).join("\n");
    case "code":
      return `\`\`\`${block.language}\n${block.text}\n\`\`\``;
    case "table":
      return markdownTable(block);
    case "figure":
      return `![${escape(block.title)}](figures/${block.id}.svg)\n\n**${escape(block.title)}.** ${escape(block.caption)}`;
    case "revisions":
      return undefined;
  }
}

export function markdownTable({ title, headers, labelColumns, rows, notes }: Table): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const grid = [
    line(headers.map(escape)),
    line(headers.map((_, column) => (column < labelColumns ? ":--" : "--:"))),
    ...rows.map((row) => line(row.map((cell) => escape(textOf(cell))))),
  ];
  return [`**${escape(title)}**`, grid.join("\n"), ...notes.map(prose)].join("\n\n");
}

/** Escapes only what could act, so the source stays readable: not `swe_dgm`, nor `[0.1, 0.2]`. */
function escape(text: string): string {
  return printable(text)
    .replace(
      /[\\`*|~#$@]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=\])[(:[]|:(?=\/\/)|(?<=www)\./giu,
      "\\$&",
    )
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

/** Text that starts a line must not open a list or a code block either. */
function prose(text: string): string {
  return escape(text.trim())
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])/, "$1\\$2");
}
