import { sumBy } from "../../model/collections.js";
import {
  textOf,
  type Block,
  type NextStep,
  type Table,
  type Tone,
  type VerdictRow,
} from "../document.js";
import { printable } from "../number-text.js";

export interface Terminal {
  width: number;
  bold: (text: string, tone?: Tone) => string;
}

const COLUMN_GAP = "  ";

const TONES: Record<VerdictRow["answer"], Tone | undefined> = {
  yes: "pass",
  harm: "failure",
  "no-evidence": undefined,
  "ruled-out": undefined,
  "cant-tell": "caution",
};

/** A space that is inside neither an interval nor a statement of p. */
const OUTSIDE_NUMBERS = /(?<!\[[-+\d.]+,|\bp|\bp [=<]) /;

/** A longer question wraps. */
const WIDEST_QUESTION = 38;
/** With less room for its sentence, a verdict goes under its question. */
const NARROWEST_SENTENCE = 26;

export function renderTerminal(blocks: readonly Block[], terminal: Terminal): string {
  const texts = blocks.flatMap((block) => {
    const text = renderBlock(block, terminal);
    if (text === undefined) return [];
    // A blank line comes before every block but a list or a diff, which stays close to its lead.
    return block.type === "list" || block.type === "diff" ? text : `\n${text}`;
  });
  return `${texts.join("\n").trimStart()}\n`;
}

/** The terminal shows no headings, figures or warnings. */
function renderBlock(block: Block, terminal: Terminal): string | undefined {
  switch (block.type) {
    case "verdicts":
      return renderVerdicts(block.subject, block.rows, terminal);
    case "next":
      return [
        terminal.bold("Next"),
        ...block.items.map((step) => renderStep(step, terminal.width)),
      ].join("\n");
    case "note":
      return `${terminal.bold(printable(block.lead))}\n${wrap(block.text, terminal.width).join("\n")}`;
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

function renderVerdicts(
  subject: string | undefined,
  rows: readonly VerdictRow[],
  terminal: Terminal,
): string {
  const parts = [
    subject && wrap(subject, terminal.width).join("\n"),
    verdictLines(rows, terminal).join("\n"),
  ];
  return parts.filter(Boolean).join("\n\n");
}

/** Three columns: the question, the verdict and the sentence. */
function verdictLines(rows: readonly VerdictRow[], { width, bold }: Terminal): string[] {
  const questions = rows.map(({ question }) => wrap(question, WIDEST_QUESTION));
  const questionWidth = Math.max(0, ...questions.flat().map(({ length }) => length));
  const wordsWidth = Math.max(0, ...rows.map(({ words }) => words.length));
  const sentenceWidth = width - questionWidth - wordsWidth - 2 * COLUMN_GAP.length;
  return rows.flatMap(({ question, answer, words, sentence }, row) => {
    const verdict = words && bold(words, TONES[answer]);
    if (sentenceWidth < NARROWEST_SENTENCE) {
      const answerLines = [verdict, ...wrap(sentence, width - 2)].filter(Boolean);
      return [...wrap(question, width), ...answerLines.map((line) => `  ${line}`)];
    }
    const sentenceLines = wrap(sentence, sentenceWidth, OUTSIDE_NUMBERS);
    const depth = Math.max(questions[row]!.length, sentenceLines.length);
    return Array.from({ length: depth }, (_, line) => {
      const middle =
        line === 0 ? verdict + " ".repeat(wordsWidth - words.length) : " ".repeat(wordsWidth);
      const cells = [
        (questions[row]![line] ?? "").padEnd(questionWidth),
        middle,
        sentenceLines[line] ?? "",
      ];
      return cells.join(COLUMN_GAP).trimEnd();
    });
  });
}

/** A command stays on one line, to be copied. */
function renderStep({ text, command }: NextStep, width: number): string {
  const item = renderItem(text, width);
  return command === undefined ? item : `${item}\n    ${printable(command)}`;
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

function wrap(text: string, width: number, breaks: RegExp | string = " "): string[] {
  const lines: string[] = [];
  for (const word of printable(text).split(breaks)) {
    const line = lines.at(-1);
    if (line === undefined || line.length + 1 + word.length > width) {
      lines.push(word);
    } else {
      lines[lines.length - 1] = `${line} ${word}`;
    }
  }
  return lines;
}
