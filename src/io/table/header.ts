import { InputError, type Warn } from "../../model/problems.js";
import { listOf, nearest, quote } from "../../model/text.js";
import type { Reading } from "./cell-grid.js";
import { Column, type Row } from "./column.js";
import { unguard } from "./formula-guard.js";

/** What all the tables of an input are read with. */
export interface TableContext {
  warn: Warn;
  /** Our column names, each with the user's header for it. */
  columns: ReadonlyMap<string, string>;
  /** Gathers those of our names whose mapping some table has used. */
  mapped: Set<string>;
}

export interface TableSpec<Name extends string = string> {
  required: readonly Name[];
  optional: readonly Name[];
  /** Optional columns that no row may stop short of. */
  essential?: readonly Name[];
  /** Whether columns beyond these mean something. If not, they draw a warning. */
  open?: boolean;
  /** In a table that may be wide, tells the headers of its scores. No other open column is read. */
  isScoreHeader?: (header: string) => boolean;
}

export interface Header<Name extends string = string> {
  file: string;
  columns: Record<Name, Column>;
  /** The named columns that the spec doesn't know. */
  others: Column[];
  /** The header row as it stands. An unnamed index has an empty cell. */
  cells: string[];
}

/** Two columns with one header, as pandas writes an index that was kept as a column too. */
export interface Twins {
  first: Column;
  second: Column;
}

/** What R, pandas and readr call a column of row numbers. */
const INDEX_COLUMN = /^(|unnamed:_\d+(\.\d+)?|\.\.\.\d+|__index_level_\d+__|_row|index)$/;

/** What `--column` calls an index, or R's row names, that has no header. */
export const UNNAMED_INDEX = "index";

/** Our columns of free labels. In any other, NA is far likelier to be a gap than a name. */
const LABEL_NAMES = ["category", "split", "group"];

const MAP_IF_OURS = "If one is a column of ours, map it with --column OURS=HEADER.";

/** Case, spaces and hyphens don't matter in a header. */
export function normalize(header: string): string {
  return header
    .trim()
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
}

export function isIndexHeader(header: string): boolean {
  return INDEX_COLUMN.test(normalize(header));
}

/**
 * Finds one of our columns among normalized headers: under the one that the user mapped it to, or
 * else under its name.
 */
export function indexOf(name: string, headers: string[], { columns }: TableContext): number {
  const mappedHeader = columns.get(name);
  const mappedIndex = mappedHeader === undefined ? -1 : headers.indexOf(normalize(mappedHeader));
  return mappedIndex >= 0 ? mappedIndex : headers.indexOf(name);
}

/** How well a row would serve as the header: the required columns it lacks, and how many it has. */
export function headerFit(
  cells: string[],
  spec: TableSpec,
  context: TableContext,
): { missing: string[]; found: number } {
  const headers = cells.map(normalize);
  const has = (name: string): boolean => indexOf(name, headers, context) >= 0;
  return {
    missing: spec.required.filter((name) => !has(name)),
    found: [...spec.required, ...spec.optional].filter(has).length,
  };
}

/** An empty first header is that of an index. `otherCure` follows the usual one. */
export function missingColumns(
  file: string,
  missing: string[],
  headers: string[],
  otherCure?: string,
): InputError {
  const named = headers.map((header) => header.trim()).filter(Boolean);
  const guess = nearest(missing[0]!, named);
  const mapping = (header: string): string => `--column ${asOneWord(`${missing[0]}=${header}`)}`;
  const cures = [`Rename the header, or map it with ${mapping(guess ?? "HEADER")}.`];
  if (headers[0]?.trim() === "") {
    cures.push(`If it is the index or the row names, give ${mapping(UNNAMED_INDEX)}.`);
  }
  if (otherCure) cures.push(otherCure);
  return new InputError(
    file,
    `there is no column ${missing.map(quote).join(" or ")} among ${listOf(named.map(quote), 8)}.`,
    cures.join(" "),
  );
}

/** Finds each of the spec's columns in the header row. Of twins, the header has only the first. */
export function bindHeader<Name extends string>(
  file: string,
  row: Row,
  { decimalComma, typed }: Reading,
  spec: TableSpec<Name>,
  context: TableContext,
): { header: Header<Name>; twins: Twins[] } {
  const names = [...spec.required, ...spec.optional];
  const headers = row.cells.map(normalize);
  const columnAt = (index: number, name?: string): Column => {
    const isOther = name === undefined;
    const keepsNa = typed && (isOther || LABEL_NAMES.includes(name));
    const header = unguard(row.cells[index]?.trim() ?? name ?? "");
    return new Column(file, header, index, { decimalComma, keepsNa, isOther });
  };

  const columns = {} as Record<Name, Column>;
  const claimed = new Set<number>();
  // Mapped names go first: with `--column agent=run`, the header "run" is no longer our run.
  const isMapped = (name: string): number => Number(context.columns.has(name));
  for (const name of names.toSorted((a, b) => isMapped(b) - isMapped(a))) {
    const index = indexOf(name, headers, context);
    columns[name] = columnAt(claimed.has(index) ? -1 : index, name);
    claimed.add(index);
    const mappedHeader = context.columns.get(name);
    if (mappedHeader && normalize(mappedHeader) === normalize(columns[name].header)) {
      context.mapped.add(name);
    }
  }
  // A required column is still missing if a mapping gave its header to another name.
  const missing = spec.required.filter((name) => !columns[name].present);
  if (missing.length > 0) throw missingColumns(file, missing, row.cells);

  const unclaimed = row.cells
    .map((_, index) => columnAt(index))
    .filter(({ index, header }) => !claimed.has(index) && !isIndexHeader(header));
  const { others, twins } = separateTwins(Object.values(columns), unclaimed);
  const header = { file, columns, others, cells: row.cells };
  if (!spec.open) warnOfUnused(header, context);
  return { header, twins };
}

function separateTwins(ours: Column[], unclaimed: Column[]): { others: Column[]; twins: Twins[] } {
  const present = ours.filter((column) => column.present);
  const known = new Map(present.map((column) => [normalize(column.header), column]));
  const others = new Map<string, Column>();
  const twins: Twins[] = [];
  for (const second of unclaimed) {
    const first = known.get(normalize(second.header)) ?? others.get(second.header);
    if (first) twins.push({ first, second });
    else others.set(second.header, second);
  }
  return { others: [...others.values()], twins };
}

/** The absent column that this header is probably a slip for. */
function meantColumn({ columns }: Header, other: Column): string | undefined {
  const absent = Object.keys(columns).filter((name) => !columns[name]!.present);
  return nearest(normalize(other.header), absent);
}

/** `cure` says what to do with a column that is no slip for one of ours. */
export function warnOfUnused(header: Header, context: TableContext, cure = MAP_IF_OURS): void {
  warnOfSlips(header, context, "was not used");
  const unused = header.others.filter((other) => meantColumn(header, other) === undefined);
  if (unused.length === 0) return;
  const headers = listOf(unused.map((column) => quote(column.header)));
  context.warn(
    "unused-column",
    `Some columns were not used. ${cure}`,
    `${header.file} (${headers})`,
  );
}

/** Where any other column is allowed, a misspelt one of ours would pass unnoticed. */
export function warnOfSlips(header: Header, { warn }: TableContext, fate: string): void {
  for (const other of header.others) {
    const meant = meantColumn(header, other);
    if (meant === undefined) continue;
    warn(
      "unused-column",
      `The column ${quote(other.header)} ${fate}. If it is ${quote(meant)}, rename it, or map it ` +
        `with --column ${asOneWord(`${meant}=${other.header}`)}.`,
      header.file,
    );
  }
}

/** The same header, with only these of its own columns to take a slip for. */
export function expectingOnly(header: Header, isExpected: (name: string) => boolean): Header {
  const columns = Object.entries(header.columns).filter(([name]) => isExpected(name));
  return { ...header, columns: Object.fromEntries(columns) };
}

/** Quotes an argument that a shell would otherwise split or expand. */
function asOneWord(argument: string): string {
  return /^[\w=.-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", "'\\''")}'`;
}
