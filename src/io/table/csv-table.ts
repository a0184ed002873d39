import Papa from "papaparse";
import { InputError } from "../../model/problems.js";
import { checkLines } from "../text-lines.js";
import { decode } from "../decode.js";
import type { Row } from "./column.js";
import { HEAD_ROWS, type Form, type Reading } from "./cell-grid.js";

/** An unclosed quote would otherwise swallow the rest of a large file, slowly. */
const LONGEST_ROW = 16 << 20;

const HEAD_LENGTH = 1 << 16;
const DELIMITERS = [",", ";", "\t", "|"];

interface Parsed {
  data: string[][];
  errors: { row: number }[];
  meta: { cursor: number };
}

function parse(text: string, delimiter: string, more: boolean): Parsed {
  return new Papa.Parser({ delimiter, newline: "\n" }).parse(text, 0, more) as Parsed;
}

/**
 * Visits the whole lines of text without quotes, and returns where they end. The library would
 * hold a chunk's rows all at once, which makes a large table take twice as long.
 */
function splitLines(text: string, delimiter: string, visit: (cells: string[]) => void): number {
  let start = 0;
  let next = text.indexOf(delimiter);
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
    const cells: string[] = [];
    for (; next >= 0 && next < end; next = text.indexOf(delimiter, start)) {
      cells.push(text.slice(start, next));
      start = next + 1;
    }
    cells.push(text.slice(start, end));
    start = end + 1;
    visit(cells);
  }
  return start;
}

/** CSV and its kin. The delimiter isn't guessed here: the header decides among the readings. */
export const delimited: Form = (source, path) => {
  const label = source.label(path);
  const readingWith = (delimiter: string, head: string, rest: AsyncIterable<string>): Reading => {
    // The head's last row is whole only if the file ends there.
    const { data } = parse(head.normalize(), delimiter, head.length > HEAD_LENGTH);
    return {
      rows: data.slice(0, HEAD_ROWS).map((cells, index) => ({ cells, number: index + 1 })),
      decimalComma: delimiter === ";",
      each: (onRow) => readRows(head, rest, delimiter, label, onRow),
    };
  };
  return {
    label,
    open: (warn, use) =>
      source.read([path], async (_, bytes) => {
        await checkLines(source, path, bytes);
        const texts = withPlainLineEnds(decode(bytes, label, warn));
        try {
          const head = await readHead(texts);
          if (head.includes("\0")) {
            throw new InputError(
              label,
              "this is not a text file.",
              "Save the table as CSV or .xlsx.",
            );
          }
          await use(DELIMITERS.map((delimiter) => readingWith(delimiter, head, texts)));
        } finally {
          await texts.return(undefined);
        }
      }),
  };
};

/** Reads whole lines, so that even a very wide header is complete. */
async function readHead(texts: AsyncIterator<string>): Promise<string> {
  let head = "";
  while (head.lastIndexOf("\n") < HEAD_LENGTH && head.length < 64 * HEAD_LENGTH) {
    const next = await texts.next();
    if (next.done) break;
    head += next.value;
  }
  return head;
}

/** Makes every line end `\n`, even where a file mixes them or a chunk splits one. */
async function* withPlainLineEnds(texts: AsyncIterable<string>): AsyncGenerator<string> {
  let afterReturn = false;
  for await (const text of texts) {
    if (text === "") continue;
    const rest: string = afterReturn && text.startsWith("\n") ? text.slice(1) : text;
    afterReturn = rest.endsWith("\r");
    yield rest.includes("\r") ? rest.replace(/\r\n?/g, "\n") : rest;
  }
}

async function readRows(
  head: string,
  rest: AsyncIterable<string>,
  delimiter: string,
  file: string,
  onRow: (row: Row, ended: boolean) => void,
): Promise<void> {
  let number = 0;
  const badQuote = (): InputError =>
    new InputError(
      `${file}, row ${number + 1}`,
      "a quoted cell is not closed properly, or the file is cut off inside one.",
      'Close the quote, and write a quote inside a cell as "".',
    );
  const consume = (raw: string, more: boolean): string => {
    // An é is one character on Windows and often two on a Mac, but it is the same id.
    const text = raw.normalize();
    if (more && text.length < LONGEST_ROW && !text.includes('"'))
      return text.slice(
        splitLines(text, delimiter, (cells) => onRow({ cells, number: ++number }, true)),
      );
    const { data, errors, meta } = parse(text, delimiter, more);
    // The parser lists errors and carries on. One in the unfinished row is judged with its end.
    const firstBad = errors[0]?.row ?? Infinity;
    for (let i = 0; i < data.length; i++) {
      if (i === firstBad) throw badQuote();
      onRow({ cells: data[i]!, number: ++number }, more);
    }
    if (text.length - meta.cursor > LONGEST_ROW) throw badQuote();
    return text.slice(meta.cursor);
  };

  let unfinished = consume(head, true);
  for await (const text of rest) unfinished = consume(unfinished + text, true);
  consume(unfinished, false);
}
