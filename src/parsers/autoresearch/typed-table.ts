// Splits results.tsv into headers and rows. A model types it, so it is no regular TSV: a quote
// needn't be closed, a description may hold tabs, and spaces may stand for tabs.
import { InputError } from "../../model/problems.js";
import type { Status } from "./experiment.js";
import { isTelltale, statusOf, unknownStatus } from "./statuses.js";
import { isNoScore, looksNumeric } from "./typed-numbers.js";

const STATUS_NAMES = ["status", "decision"];
const DESCRIPTION_NAMES = ["description", "desc", "change", "changes", "idea", "notes", "note"];

/** In order of preference. The last serves any line. */
const SEPARATORS = [/\t/, /\|/, /;/, /,/, /\s+/];
const SPACES = /\s+/;

/** A title or a comment may stand above the header. */
const MOST_LINES_ABOVE = 10;

/** A comment, a Markdown fence, a rule under a header, or a row of empty cells. */
const NO_ROW = /^\s*#(?!\d)|^```\w*$|^[\s|,;:="-]*$/;

export interface TypedHeader {
  line: number;
  names: string[];
  separator: RegExp;
  statusAt: number;
  descriptionAt?: number;
}

export interface TypedRow {
  id: string;
  line: number;
  header: TypedHeader;
  cells: string[];
  status: Status;
  /** The column in which the status was found. If it isn't the header's, a cell is missing or extra. */
  statusAt: number;
  description: string;
}

export interface TypedTable {
  rows: TypedRow[];
  /** The number of a last line that stops before its status. */
  cutLine?: number;
}

/** Undefined if the table is another program's. `isNamed` says that the user vouches for it. */
export function splitTable(text: string, file: string, isNamed: boolean): TypedTable | undefined {
  const lines = text.split(/\r\n|\r|\n/).map(withRealTabs);
  let header = firstHeader(lines, file);
  if (!header || !(isNamed || isAutoresearch(header, lines))) return undefined;

  const table: TypedTable = { rows: [] };
  for (let line = header.line + 1; line <= lines.length; line++) {
    const typed = lines[line - 1]!;
    checkOneRow(typed, header, `${file}, line ${line}`);
    if (NO_ROW.test(typed)) continue;
    const row = rowOf(typed, header);
    if (row) {
      table.rows.push({ id: String(table.rows.length + 1), line, ...row });
      continue;
    }
    const laterHeader = headerOf(typed, line);
    const cells = cellsOf(typed, header.separator);
    if (laterHeader) header = laterHeader;
    else if (line === lines.length && cells.length <= header.statusAt + 1) table.cutLine = line;
    else throw unknownStatus(`${file}, line ${line}`, cells[header.statusAt]);
  }
  return table;
}

/** Refuses a line in which an experiment would pass for a comment, or for part of a description. */
function checkOneRow(typed: string, header: TypedHeader, place: string): void {
  const cells = cellsOf(typed.replace(/^\s*#+ */, ""), header.separator);
  if (!NO_ROW.test(typed)) {
    if (!holdsSecondRow(cells, header)) return;
    throw new InputError(
      place,
      "it seems to hold two experiments.",
      "Put each on a line of its own. If it is one, take the second status out of its description.",
    );
  }
  if (statusOf(cells[header.statusAt]) && cells.some(looksNumeric)) {
    throw new InputError(
      place,
      "it starts with #, as a comment does, but has an experiment's cells.",
      "Remove the # if the experiment counts, or else delete the line.",
    );
  }
}

/** Without a line break, one row's last cell and the next one's first are joined. */
function holdsSecondRow(cells: readonly string[], header: TypedHeader): boolean {
  const { names, statusAt, separator } = header;
  const isValue = (cell = ""): boolean => looksNumeric(cell) || (cell !== "" && isNoScore(cell));
  const startsWithStatus = /^(?:keep|kept|discard|crash)/i.test(cells[statusAt] ?? "");
  if (!startsWithStatus && !statusOf(cells[statusAt])) return false;
  const numberColumns = [...names.keys()].filter(
    (at) => at > 0 && at !== header.descriptionAt && looksNumeric(cells[at] ?? ""),
  );
  return cells.some((cell, at) => {
    const shift = at - statusAt;
    if (shift < Math.max(1, names.length - 2) || !statusOf(cell)) return false;
    if (!separator.test(" ")) return cells.slice(names.length).some((each) => isValue(each));
    // Between spaces every word is a cell, so the numbers must be in their places too.
    return numberColumns.length > 0 && numberColumns.every((each) => isValue(cells[each + shift]));
  });
}

/** `echo` without `-e` writes a backslash and a t. */
function withRealTabs(line: string): string {
  return line.includes("\t") ? line : line.replaceAll("\\t", "\t");
}

function cellsOf(line: string, separator: RegExp): string[] {
  // Beside any other separator, a space at the start is padding, and an empty cell is a cell.
  const typed = separator.test(" ") ? line.trim() : line;
  return typed.split(separator).map(unwrapped);
}

function unwrapped(cell: string): string {
  const text = cell.trim();
  if (/^"(?:[^"]|"")*"$/.test(text)) return text.slice(1, -1).replaceAll('""', '"').trim();
  return text.replace(/^\*\*([^*]+)\*\*$/, "$1");
}

function firstHeader(lines: readonly string[], file: string): TypedHeader | undefined {
  for (const [index, typed] of lines.slice(0, MOST_LINES_ABOVE).entries()) {
    const header = headerOf(typed.replace(/^#+ +(?=\w)/, ""), index + 1);
    // A title may hold the word "status" too.
    if (header && !headerOf(lines[index + 1] ?? "", 0)) return header;
    const cells = cellsOf(typed, /\t/);
    if (cells.length > 2 && cells.some(isTelltale) && !NO_ROW.test(typed)) {
      throw new InputError(
        `${file}, line ${index + 1}`,
        "this is an experiment, but no header above it has a column called status.",
        "Name the columns in the first line, as in: commit, val_bpb, memory_gb, status, description.",
      );
    }
  }
  return undefined;
}

function headerOf(typed: string, line: number): TypedHeader | undefined {
  for (const separator of SEPARATORS) {
    const names = cellsOf(typed, separator);
    const statusAt = columnNamed(names, STATUS_NAMES);
    // A row whose description speaks of a status has a number too.
    const hasNumber = names.some((name) => /^[-+]?[\d.]+$/.test(name));
    if (statusAt === undefined || names.length < 2 || hasNumber) continue;
    const descriptionAt = columnNamed(names, DESCRIPTION_NAMES);
    return { line, names, separator, statusAt, descriptionAt };
  }
  return undefined;
}

function columnNamed(names: readonly string[], wanted: readonly string[]): number | undefined {
  const lowerCase = names.map((name) => name.toLowerCase());
  return wanted.map((name) => lowerCase.indexOf(name)).find((column) => column >= 0);
}

function isAutoresearch(header: TypedHeader, lines: readonly string[]): boolean {
  const hasCommits = header.names.some((name) => /commit/i.test(name));
  if (hasCommits && header.descriptionAt !== undefined) return true;
  return lines.some((typed) => {
    const row = rowOf(typed, header);
    return row !== undefined && isTelltale(row.cells[row.statusAt]!);
  });
}

function rowOf(typed: string, header: TypedHeader): Omit<TypedRow, "id" | "line"> | undefined {
  const asSeparated = cellsOf(typed, header.separator);
  const readings = [withWholeDescription(asSeparated, header), asSeparated];
  // Splitting at spaces would pass over an empty cell, so it is for rows that lack separators.
  if (asSeparated.length < header.names.length) {
    readings.push(withWholeDescription(cellsOf(typed, SPACES), header));
  }
  for (const cells of readings) {
    const status = statusOf(cells[header.statusAt]);
    // Where a cell is missing, a description such as "baseline" may stand in the status's place.
    const before = header.statusAt - 1;
    if (!status || (before !== header.descriptionAt && isTelltale(cells[before] ?? ""))) continue;
    const description = cells[header.descriptionAt ?? -1] ?? "";
    return { header, cells, status, statusAt: header.statusAt, description };
  }
  return shiftedRow(asSeparated, header);
}

/** Cells beyond the header's are taken for parts of the description. */
function withWholeDescription(cells: string[], { names, descriptionAt }: TypedHeader): string[] {
  const surplus = cells.findLastIndex((cell) => cell !== "") + 1 - names.length;
  if (descriptionAt === undefined || surplus <= 0) return cells;
  const parts = cells.slice(descriptionAt, descriptionAt + surplus + 1);
  return cells.toSpliced(descriptionAt, parts.length, unwrapped(parts.join(" ")));
}

/** A row with a cell too few or too many before its status. */
function shiftedRow(
  cells: string[],
  header: TypedHeader,
): Omit<TypedRow, "id" | "line"> | undefined {
  if (cells.length === header.names.length && cells.at(-1) !== "") return undefined;
  // A commit or a description may be the word "baseline".
  const statusAt = cells.findIndex((cell) => statusOf(cell) && !/^baseline$/i.test(cell));
  // A word in the status column is an unknown status, whatever follows it.
  const isAfterWord = statusAt > header.statusAt && /^\p{L}/u.test(cells[header.statusAt]!);
  if (statusAt < 0 || isAfterWord) return undefined;
  const description = cells.slice(statusAt + 1).join(" ");
  return { header, cells, status: statusOf(cells[statusAt])!, statusAt, description };
}
