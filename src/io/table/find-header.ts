// Finds a table's header among its first rows, and undoes what pandas and R do to one.
import { InputError } from "../../model/problems.js";
import { isBlank, isFilled, type Reading } from "./cell-grid.js";
import type { Row } from "./column.js";
import {
  headerFit,
  indexOf,
  isIndexHeader,
  missingColumns,
  normalize,
  UNNAMED_INDEX,
  type TableContext,
  type TableSpec,
} from "./header.js";

export interface FoundHeader {
  reading: Reading;
  /** It has a cell for each column, and the number of the header's last row. */
  row: Row;
  /** Set where an unnamed index stands in for the table's ids, though it may only number the rows. */
  assumedIds?: { index: number; refusal: InputError };
}

/** A row that might be the header, with how well it would serve. */
interface Candidate {
  reading: Reading;
  row: Row;
  /** The number of the header's first row. */
  startsAt: number;
  missing: string[];
  found: number;
  /** How many agents it names. That is all there is to know a wide table by if its tasks are an index. */
  scores: number;
}

/** A pivot's column in Parquet or JSON, with two levels: ('score', 'a1'). */
const PIVOTED_SCORE = /^\('score', '(.*)'\)$|^score\|(.*)$/;

const TRANSPOSE = "If it has a column for each task, transpose it.";

export function findHeader(
  readings: Reading[],
  file: string,
  spec: TableSpec,
  context: TableContext,
): FoundHeader {
  const candidates = readings.flatMap((reading) => candidatesIn(reading, spec, context));
  if (candidates.length === 0) {
    throw new InputError(file, "the file is empty.", "Restore it, or give it a header and rows.");
  }
  const best = candidates.reduce((leader, next) => (fitsBetter(next, leader) ? next : leader));
  if (best.scores > 0) refuseEitherWay(candidates, file);
  const cells = hasRowNames(best) ? ["", ...best.row.cells] : [...best.row.cells];
  const assumedIds = nameIndex(cells, file, spec, context);
  const { missing } = headerFit(cells, spec, context);
  if (missing.length > 0) {
    const hasAgentRows = spec.isScoreHeader && normalize(cells[0]!) === "agent";
    throw missingColumns(file, missing, cells, hasAgentRows ? TRANSPOSE : undefined);
  }
  warnOfRowsAbove(best, file, context);
  return { reading: best.reading, row: { cells, number: best.row.number }, assumedIds };
}

function candidatesIn(reading: Reading, spec: TableSpec, context: TableContext): Candidate[] {
  return reading.rows.flatMap((row, position) => {
    if (isBlank(row.cells)) return [];
    const joined = joinedWithRowAbove(reading.rows, position);
    const cells = (joined ?? row.cells).map((cell) => cell.replace(PIVOTED_SCORE, "$1$2"));
    const { missing, found } = headerFit(cells, spec, context);
    const scores = found === 0 ? cells.filter((cell) => spec.isScoreHeader?.(cell.trim())) : [];
    return {
      reading,
      row: { cells, number: row.number },
      startsAt: joined ? row.number - 1 : row.number,
      missing,
      found,
      scores: scores.length,
    };
  });
}

/** Where columns have several levels, pandas gives the index's names a row of their own below them. */
function joinedWithRowAbove(rows: Row[], position: number): string[] | undefined {
  const { cells } = rows[position]!;
  const width = cells.findLastIndex(isFilled) + 1;
  const namesAbove = rows[position - 1]?.cells.slice(width) ?? [];
  if (position < 2 || cells.length === width || !isFilled(namesAbove[0])) return undefined;
  if (rows[position - 1]!.cells.length !== cells.length) return undefined;
  if (rows.slice(position + 1).every((row) => isBlank(row.cells.slice(width)))) return undefined;
  return [...cells.slice(0, width), ...namesAbove];
}

/** Where tasks and agents are both numbered, a pivot in JSON reads as well turned one way as the other. */
function refuseEitherWay(candidates: Candidate[], file: string): void {
  if (candidates.filter(({ reading, scores }) => reading.typed && scores > 0).length < 2) return;
  throw new InputError(
    file,
    "both its outer and its inner keys name agents, so it is not clear which are the tasks.",
    "Save the tasks as a column: in pandas, call reset_index() first.",
  );
}

function fitsBetter(candidate: Candidate, best: Candidate): boolean {
  if (candidate.missing.length !== best.missing.length) {
    return candidate.missing.length < best.missing.length;
  }
  if (candidate.found !== best.found) return candidate.found > best.found;
  if (candidate.scores !== best.scores) return candidate.scores > best.scores;
  // Of two delimiters for the same row, the one that splits it further is the likelier.
  if (candidate.reading.typed || candidate.row.number !== best.row.number) return false;
  if (candidate.row.cells.length !== best.row.cells.length) {
    return candidate.row.cells.length > best.row.cells.length;
  }
  // A lone header has no delimiter, and only the row names below it show one.
  return candidate.missing.length > 0 && hasRowNames(candidate);
}

/** R's write.table puts the rows' names in a first column, and gives that column no header cell. */
function hasRowNames({ reading, row: header, missing }: Candidate): boolean {
  const body = reading.rows.filter((row) => row.number > header.number && !isBlank(row.cells));
  if (!body.every(({ cells }) => cells.length === header.cells.length + 1)) return false;
  // A delimiter at the end of each row also makes one cell too many, but an empty one.
  if (body.every(({ cells }) => cells.at(-1) === "")) return false;
  const names = body.map(({ cells }) => cells[0]!);
  const countsFrom = (first: number): boolean =>
    names.every((name, at) => name === `${first + at}`);
  if (countsFrom(1) || (names.length > 1 && countsFrom(0))) return true;
  // So does a decimal comma without quotes, and a shift of the columns would then go unseen.
  const areRowNumbers = reading.quoted === true && names.every((name) => /^\d+$/.test(name));
  return new Set(names).size === names.length && (areRowNumbers || missing.length > 0);
}

/**
 * Gives an unnamed index the header of a column that the table lacks: the one that the user mapped
 * to it, or else the only one that is required.
 */
function nameIndex(
  cells: string[],
  file: string,
  spec: TableSpec,
  context: TableContext,
): FoundHeader["assumedIds"] {
  const index = indexColumnOf(cells);
  if (index < 0) return undefined;
  const headers = cells.map(normalize);
  const absent = [...spec.required, ...spec.optional].filter(
    (name) => indexOf(name, headers, context) < 0,
  );
  if (absent.some((name) => context.columns.get(name) === UNNAMED_INDEX)) {
    cells[index] = UNNAMED_INDEX;
    return undefined;
  }
  const [ids, secondRequired] = spec.required;
  if (ids === undefined || secondRequired !== undefined || !absent.includes(ids)) return undefined;
  const refusal = missingColumns(file, [ids], cells);
  cells[index] = ids;
  return { index, refusal };
}

/** A table that is read and saved again gains another index in front, so the last one is its own. */
function indexColumnOf(cells: string[]): number {
  const firstNamed = cells.findIndex((cell) => !isIndexHeader(cell));
  if (firstNamed > 0) return firstNamed - 1;
  return cells.findIndex((cell) => isFilled(cell) && isIndexHeader(cell));
}

/** A title is one text, even where it is repeated. More than that above the header could be data. */
function warnOfRowsAbove(header: Candidate, file: string, { warn }: TableContext): void {
  const couldBeData = (row: Row): boolean => new Set(row.cells.filter(isFilled)).size > 1;
  if (!header.reading.rows.some((row) => row.number < header.startsAt && couldBeData(row))) return;
  warn(
    "rows-above-header",
    "The rows above the header went unread. If there is data there, move it below the header.",
    `${file} (header in row ${header.row.number})`,
  );
}
