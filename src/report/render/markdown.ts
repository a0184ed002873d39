import {
  textOf,
  type Block,
  type Document,
  type NextStep,
  type Table,
  type VerdictRow,
} from "../document.js";
import { printable } from "../number-text.js";

export function renderMarkdown({ title, blocks }: Document): string {
  const parts = blocks.map(renderBlock).filter((part) => part !== undefined);
  parts.unshift(`# ${escape(title)}`);
  return `${parts.join("\n\n")}\n`;
}

function renderBlock(block: Block): string | undefined {
  switch (block.type) {
    case "heading":
      return `## ${escape(block.text)}`;
    case "verdicts":
      return markdownVerdicts(block.subject, block.rows);
    case "next":
      return ["**Next**", block.items.map(markdownStep).join("\n")].join("\n\n");
    case "note":
    case "paragraph":
      if (!block.lead) return prose(block.text);
      return `**${escape(block.lead)}** ${escape(block.text)}`.trimEnd();
    case "warnings":
    case "list":
      return block.items.map((item) => `- ${prose(item)}`).join("\n");
    case "code":
      return `\`\`\`${block.language}\n${block.text}\n\`\`\``;
    case "table":
      return markdownTable(block);
    case "figure": {
      const title = escape(block.title);
      return `![${title}](figures/${block.id}.svg)\n\n**${title}.** ${escape(block.caption)}`;
    }
    case "diff":
    case "revisions":
      return undefined;
  }
}

function markdownVerdicts(subject: string | undefined, rows: readonly VerdictRow[]): string {
  const grid = [
    line(["Question", "Verdict", "What was found"]),
    line([":--", ":--", ":--"]),
    ...rows.map(({ question, words, sentence }) =>
      line([escape(question), words && `**${escape(words)}**`, escape(sentence)]),
    ),
  ].join("\n");
  return subject === undefined ? grid : `${prose(subject)}\n\n${grid}`;
}

/** A command is indented as code, which no path in it can end. */
function markdownStep({ text, command }: NextStep): string {
  const item = `- ${prose(text)}`;
  return command === undefined ? item : `${item}\n\n      ${printable(command)}\n`;
}

function line(cells: readonly string[]): string {
  return `| ${cells.join(" | ")} |`;
}

export function markdownTable({ title, headers, labelColumns, rows, notes }: Table): string {
  const grid = [
    line(headers.map(escape)),
    line(headers.map((_, column) => (column < labelColumns ? ":--" : "--:"))),
    ...rows.map((row) => line(row.map((cell) => escape(textOf(cell))))),
  ];
  return [`**${escape(title)}**`, grid.join("\n"), ...notes.map(prose)].join("\n\n");
}

/** The characters that could act as markup, each where it could. */
const MARKUP_PATTERNS = [
  /[\\`*|~#$@]/u,
  // An underscore starts or ends emphasis only at the edge of a word.
  /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
  // These would make the brackets before them into a link.
  /(?<=\])[(:[]/u,
  // A web address would become a link by itself.
  /:(?=\/\/)|(?<=www)\./u,
];
const MARKUP = new RegExp(MARKUP_PATTERNS.map(({ source }) => source).join("|"), "giu");

/** Escapes only what could act, so the source stays readable: not `swe_dgm`, nor `[0.1, 0.2]`. */
function escape(text: string): string {
  return printable(text)
    .replace(MARKUP, "\\$&")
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
