import { sumBy } from "../../model/collections.js";
import { textOf, type Block, type Table, type Tone } from "../document.js";
import { printable } from "../number-text.js";

export interface Terminal {
  width: number;
  bold: (text: string, tone?: Tone) => string;
}

const COLUMN_GAP = "  ";

export function renderTerminal(blocks: readonly Block[], terminal: Terminal): string {
  const texts = blocks.flatMap((block) => {
    const text = renderBlock(block, terminal);
    if (text === undefined) return [];
    // A blank line comes before every block but a list or a diff, which stays close to its lead.
    return block.type === "list" || block.type === "diff" ? text : `\n${text}`;
  });
  return `${texts.join("\n").trimStart()}\n`;
}

/** The terminal shows only tables, lists, diffs, code and paragraphs. */
function renderBlock(block: Block, terminal: Terminal): string | undefined {
  switch (block.type) {
    case "table":
      return renderTable(block, terminal);
    case "list":
      return block.items.map((item) => renderItem(item, terminal.width)).join("\n");
    case "diff":
      return block.lines
        .map((line) => (block.wraps ? renderProseLine(line, terminal.width) : renderCodeLine(line)))
        .join("\n");
    case "code":
      return block.text
        .split("\n")
        .map((line) => `  ${printable(line)}`)
        .join("\n");
    case "paragraph": {
      const text = wrap(block.text, terminal.width).join("\n");
      if (block.lead === undefined) return text;
      return `${terminal.bold(printable(block.lead), block.tone)}\n${text}`.trimEnd();
    }
    default:
      return undefined;
  }
}

function renderItem(item: string, width: number): string {
  return `- ${wrap(item, width - 2).join("\n  ")}`;
}

/** The mark is repeated where a line wraps, so that a dash in the text is never taken for one. */
function renderProseLine(line: string, width: number): string {
  const mark = printable(line.slice(0, 2));
  return mark + wrap(line.slice(2), width - 4).join(`\n${mark}  `);
}

/** Tabs are harmless, and may be what a patch changes. */
function renderCodeLine(line: string): string {
  return line.split("\t").map(printable).join("\t");
}

function renderTable(table: Table, { width, bold }: Terminal): string {
  const body = table.rows.map((row) => row.map((cell) => printable(textOf(cell))));
  const widths = columnWidths(table.headers, body, width);
  const pad = (text: string, column: number): string =>
    column < table.labelColumns ? text.padEnd(widths[column]!) : text.padStart(widths[column]!);
  const rows = [...headerRows(table.headers, widths), ...body];
  return [
    bold(printable(table.title)),
    ...rows.map((cells) => cells.map(pad).join(COLUMN_GAP).trimEnd()),
    ...table.notes.flatMap((note) => wrap(note, width)),
  ].join("\n");
}

/** Headers go on one line if the terminal has room, and otherwise wrap to their columns. */
function columnWidths(
  headers: readonly string[],
  body: readonly string[][],
  terminalWidth: number,
): number[] {
  const tightWidths = headers.map((header, column) =>
    body.reduce((widest, row) => Math.max(widest, row[column]!.length), narrowest(header)),
  );
  const roomyWidths = tightWidths.map((width, column) => Math.max(width, headers[column]!.length));
  const gaps = COLUMN_GAP.length * (headers.length - 1);
  return sumBy(roomyWidths, (width) => width) + gaps <= terminalWidth ? roomyWidths : tightWidths;
}

/** The headers, wrapped to their columns so that they all end on the last row. */
function headerRows(headers: readonly string[], widths: readonly number[]): string[][] {
  const wrappedHeaders = headers.map((header, column) => wrap(header, widths[column]!));
  const depth = Math.max(...wrappedHeaders.map((lines) => lines.length));
  return Array.from({ length: depth }, (_, row) =>
    wrappedHeaders.map((lines) => lines.at(row - depth) ?? ""),
  );
}

/** The width at which a header takes about three lines. */
function narrowest(header: string): number {
  return Math.max(Math.ceil(header.length / 2.5), ...header.split(" ").map((word) => word.length));
}

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of printable(text).split(" ")) {
    const line = lines.at(-1);
    if (line === undefined || line.length + 1 + word.length > width) {
      lines.push(word);
    } else {
      lines[lines.length - 1] = `${line} ${word}`;
    }
  }
  return lines;
}
