import { textOf, type Block, type Table } from "../document.js";
import { printable } from "../number-text.js";

export interface Terminal {
  width: number;
  bold: (text: string) => string;
}

export function renderTerminal(blocks: readonly Block[], terminal: Terminal): string {
  // A list stays close to its lead.
  const texts = blocks.flatMap(
    (block) => renderBlock(block, terminal)?.replace(/^/, block.type === "list" ? "" : "\n") ?? [],
  );
  return `${texts.join("\n").trimStart()}\n`;
}

function renderBlock(block: Block, terminal: Terminal): string | undefined {
  if (block.type === "table") return renderTable(block, terminal);
  if (block.type === "list")
    return block.items
      .map((item) => `- ${wrap(item, terminal.width - 2).replaceAll("\n", "\n  ")}`)
      .join("\n");
  if (block.type !== "paragraph") return undefined;
  const text = wrap(block.text, terminal.width);
  if (block.lead === undefined) return text;
  return `${terminal.bold(printable(block.lead))}\n${text}`.trimEnd();
}

function renderTable(table: Table, { width, bold }: Terminal): string {
  const body = table.rows.map((row) => row.map((cell) => printable(textOf(cell))));
  const widths = table.headers.map((header, column) =>
    body.reduce((most, row) => Math.max(most, row[column]!.length), narrowest(header)),
  );
  // Headers go on one line if there is room, and otherwise wrap to their columns.
  const roomy = widths.map((least, column) => Math.max(least, table.headers[column]!.length));
  const used = roomy.reduce((total, next) => total + next + 2, -2) <= width ? roomy : widths;
  const headers = table.headers.map((header, column) => wrap(header, used[column]!).split("\n"));
  const depth = Math.max(...headers.map((lines) => lines.length));
  const headerRows = Array.from({ length: depth }, (_, line) =>
    headers.map((lines) => lines[line - depth + lines.length] ?? ""),
  );

  const line = (cells: string[]): string =>
    cells
      .map((text, i) => (i < table.labelColumns ? text.padEnd(used[i]!) : text.padStart(used[i]!)))
      .join("  ")
      .trimEnd();
  return [
    bold(printable(table.title)),
    ...[...headerRows, ...body].map(line),
    ...table.notes.map((note) => wrap(note, width)),
  ].join("\n");
}

/** The width at which a header takes about three lines. */
function narrowest(header: string): number {
  return Math.max(Math.ceil(header.length / 2.5), ...header.split(" ").map((word) => word.length));
}

function wrap(text: string, width: number): string {
  const lines: string[] = [];
  for (const word of printable(text).split(" ")) {
    const last = lines.at(-1);
    if (last === undefined || last.length + 1 + word.length > width) lines.push(word);
    else lines[lines.length - 1] = `${last} ${word}`;
  }
  return lines.join("\n");
}
