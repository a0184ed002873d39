import Papa from "papaparse";
import { InputError } from "../../model/problems.js";
import { decode } from "../decode.js";
import { checkLines } from "../text-lines.js";
import { HEAD_ROWS, type Form, type Reading, type VisitRow } from "./cell-grid.js";

const DELIMITERS = [",", ";", "\t", "|"];

/** The header is looked for in about this many characters. */
const HEAD_LENGTH = 1 << 16;
const LONGEST_HEAD = 64 * HEAD_LENGTH;

/** An unclosed quote would otherwise swallow the rest of a large file, slowly. */
const LONGEST_ROW = 16 << 20;

/** A file's text, of which only the head has been read. */
interface CsvText {
  label: string;
  head: string;
  rest: AsyncIterable<string>;
}

/** What Papa Parse gives for a text, or for one row of it. */
interface Parsed {
  data: string[][];
  errors: unknown[];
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
          const text: CsvText = { label, head: await readHead(texts, label), rest: texts };
          await use(DELIMITERS.map((delimiter) => readingWith(delimiter, text)));
        } finally {
          await texts.return(undefined);
        }
      }),
  };
};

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
  while (head.lastIndexOf("\n") < HEAD_LENGTH && head.length < LONGEST_HEAD) {
    const next = await texts.next();
    if (next.done) break;
    head += next.value;
  }
  if (head.includes("\0")) {
    throw new InputError(label, "this is not a text file.", "Save the table as CSV or .xlsx.");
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
    const step = ({ data, errors }: Parsed): void => {
      number++;
      // Papa Parse lists a row's errors and would carry on.
      if (errors.length > 0) throw badQuote(label, number);
      onRow({ cells: data[0]!, number }, more);
    };
    const unfinished = text.slice(parse(text, more, { delimiter, step }).meta.cursor);
    if (unfinished.length > LONGEST_ROW) throw badQuote(label, number + 1);
    return unfinished;
  };

  let unfinished = visitRows(head, true);
  for await (const text of rest) unfinished = visitRows(unfinished + text, true);
  visitRows(unfinished, false);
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
