import Papa from "papaparse";
import { checkLimit, LIMITS } from "../../model/limits.js";
import { InputError } from "../../model/problems.js";
import { decode } from "../decode.js";
import { checkLines } from "../text-lines.js";
import { HEAD_ROWS, type Form, type Reading, type VisitRow } from "./cell-grid.js";

const DELIMITERS = [",", ";", "\t", "|"];

/** The header is looked for in about this many characters. */
const HEAD_LENGTH = 1 << 16;
const LONGEST_HEAD = 64 * HEAD_LENGTH;

/** R's write.table puts spaces between cells, and by default quotes around each header. */
const HEADER_WITH_SPACES = /^"[^"\n]*" "/;
const QUOTED_START = /^".*\n"/;

/** A file's text, of which only the head has been read. */
interface CsvText {
  label: string;
  head: string;
  rest: AsyncIterable<string>;
  /** In bytes. Infinite where that isn't known. */
  size: number;
}

/** What Papa Parse gives for a text. */
interface Parsed {
  data: string[][];
  errors: { code: string; row: number }[];
  /** The cursor is where the last whole row ends. */
  meta: { cursor: number };
}

/** CSV and its kin. The delimiter isn't guessed here: the header decides among the readings. */
export const delimited: Form = (source, path) => {
  const label = source.label(path);
  return {
    label,
    open: (warn, use) =>
      source.read([path], async (_, bytes) => {
        await checkLines(source, path, bytes);
        const texts = withPlainLineEnds(decode(bytes, label, warn));
        try {
          const head = await readHead(texts, label);
          const text: CsvText = { label, head, rest: texts, size: bytes.size?.() ?? Infinity };
          await use(delimitersFor(head).map((delimiter) => readingWith(delimiter, text)));
        } finally {
          await texts.return(undefined);
        }
      }),
  };
};

/** Spaces aren't tried on every file, since the words of a title would pass for headers. */
function delimitersFor(head: string): string[] {
  const hasOnlySpaces = /^.*\n.* /.test(head) && !/[,;\t]|^.*\|/.test(head);
  const mayUseSpaces = hasOnlySpaces || HEADER_WITH_SPACES.test(head);
  return mayUseSpaces ? [...DELIMITERS, " "] : DELIMITERS;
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

/** Reads whole lines, so that even a very wide header is complete. */
async function readHead(texts: AsyncIterator<string>, label: string): Promise<string> {
  let head = "";
  let lastLineEnd = -1;
  while (lastLineEnd < HEAD_LENGTH && (head.length < LONGEST_HEAD || lastLineEnd < 0)) {
    const next = await texts.next();
    if (next.done) break;
    if (next.value.includes("\0")) {
      throw new InputError(label, "this is not a text file.", "Save the table as CSV or .xlsx.");
    }
    if (next.value.includes("\n")) lastLineEnd = head.length + next.value.lastIndexOf("\n");
    head += next.value;
    if (lastLineEnd < 0) checkLimit("csvRow", head.length, `${label}, row 1`);
  }
  return head;
}

function readingWith(delimiter: string, text: CsvText): Reading {
  // The head's last row is whole only if the file ends there.
  const more = text.head.length > HEAD_LENGTH;
  const { data } = parse(text.head.normalize(), more, { delimiter, preview: HEAD_ROWS });
  return {
    rows: data.map((cells, index) => ({ cells, number: index + 1 })),
    decimalComma: delimiter === ";",
    quoted: QUOTED_START.test(text.head),
    // A filled cell takes a character and a delimiter.
    mostCells: text.size / 2,
    each: (onRow) => readRows(text, delimiter, onRow),
  };
}

async function readRows(
  { label, head, rest }: CsvText,
  delimiter: string,
  onRow: VisitRow,
): Promise<void> {
  let number = 0;
  /** Visits the whole rows of a text, and returns what is left of it. */
  const visitRows = (rawText: string, more: boolean): string => {
    // An é is one character on Windows and often two on a Mac, but it is the same id.
    const text = rawText.normalize();
    const { data, errors, meta } = parse(text, more, { delimiter });
    // Papa Parse lists a row's errors and would carry on.
    const firstBad = errors[0]?.row;
    for (let index = 0; index < data.length; index++) {
      number++;
      if (index === firstBad) throw badQuote(label, number);
      onRow({ cells: data[index]!, number }, more);
    }
    return text.slice(meta.cursor);
  };

  let unread = visitRows(head, true);
  let lengthTried = unread.length;
  for await (const text of rest) {
    unread += text;
    // A long row is parsed from its start each time, so it is tried again only once it has doubled.
    if (unread.length <= Math.min(2 * lengthTried, LIMITS.csvRow.most)) continue;
    unread = visitRows(unread, true);
    lengthTried = unread.length;
    if (lengthTried <= LIMITS.csvRow.most) continue;
    if (await hasUnclosedQuote(unread, rest, delimiter)) throw badQuote(label, number + 1);
    checkLimit("csvRow", lengthTried, `${label}, row ${number + 1}`);
  }
  visitRows(visitRows(unread, true), false);
}

/** Tells a row that seems endless for want of a quote from one that is really long. */
async function hasUnclosedQuote(
  rowStart: string,
  rest: AsyncIterable<string>,
  delimiter: string,
): Promise<boolean> {
  if (!rowStart.includes('"')) return false;
  const { errors } = parse(rowStart, false, { delimiter });
  if (errors.length === 0) return false;
  if (errors.some(({ code }) => code !== "MissingQuotes")) return true;
  // The next quote that isn't doubled closes the cell, if the cell ends there.
  let fromQuote = "";
  for await (const text of rest) {
    fromQuote = /".?/s.exec((fromQuote + text).replaceAll('""', ""))?.[0] ?? "";
    if (fromQuote.length > 1) break;
  }
  return !['"', '"\n', `"${delimiter}`].includes(fromQuote);
}

/** If there is `more` to come, a last row without a line end is left unread. */
function parse(text: string, more: boolean, config: Papa.ParseConfig<string[][]>): Parsed {
  // The fast mode splits all the lines of a text at once, and is the slower on large tables.
  const parser = new Papa.Parser({ ...config, newline: "\n", fastMode: false });
  return parser.parse(text, 0, more) as Parsed;
}

function badQuote(label: string, row: number): InputError {
  return new InputError(
    `${label}, row ${row}`,
    "a quoted cell is not closed properly, or the file is cut off inside one.",
    'Close the quote, and write a quote inside a cell as "".',
  );
}
