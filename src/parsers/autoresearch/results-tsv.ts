// Turns the rows of results.tsv into chains of experiments.
import { InputError } from "../../model/problems.js";
import type { ReadContext } from "../read-context.js";
import { warnOfLines, type Segment } from "./experiment.js";
import { counterColumn, metricColumn } from "./metric-column.js";
import { isNoScore, looksNumeric, readScores } from "./typed-numbers.js";
import type { TypedRow } from "./typed-table.js";

/** A score in an uneven row must be within this factor of the nearest in a whole row. */
const MOST_FACTOR = 2;

export function segmentsOfRows(
  rows: readonly TypedRow[],
  file: string,
  context: ReadContext,
): Segment[] {
  const groups: TypedRow[][] = [];
  const continuing: TypedRow[] = [];
  for (const [index, row] of rows.entries()) {
    const before = rows[index - 1];
    if (!before || startsAnew(row, before)) groups.push([]);
    else if (row.header !== before.header) continuing.push(row);
    groups.at(-1)!.push(row);
  }
  warnOfLines(
    context.warn,
    "A new baseline, or a header with other columns, was taken to start another run.",
    file,
    groups.slice(1).map(([first]) => first!),
  );
  warnOfLines(
    context.warn,
    "The rows under a repeated header were taken to continue the run. If they start another, " +
      "give the first of them the status baseline.",
    file,
    continuing,
  );
  const headers = [...new Set(rows.map(({ header }) => header))];
  warnOfLines(
    context.warn,
    "A column seems to name each experiment's parent, and was not read. If the run is no single " +
      "chain, write it as tables.",
    file,
    headers.filter(({ names }) => names.some((name) => /^parent/i.test(name))),
  );
  return groups.map((group) => segmentOf(group, file, context));
}

function startsAnew(row: TypedRow, before: TypedRow): boolean {
  if (/^baseline$/i.test(row.cells[row.statusAt]!)) return true;
  if (row.header === before.header) return false;
  const hasOtherColumns = row.header.names.join("\t") !== before.header.names.join("\t");
  return hasOtherColumns || (row.status === "keep" && /^baseline\b/i.test(row.description));
}

function segmentOf(rows: readonly TypedRow[], file: string, context: ReadContext): Segment {
  const { header } = rows[0]!;
  // Crashes alone give no score to choose, and no run.
  const measured = rows.filter(({ status }) => status === "keep" || status === "discard");
  const metricAt = measured.length > 0 ? metricColumn(header, rows, file, context) : -1;
  const cells = measured.map((row) => ({ line: row.line, text: scoreCell(row, metricAt, file) }));
  const scores = readScores(cells, file, context.warn);
  checkUnevenRows(measured, metricAt, scores, file, context);

  const counterAt = counterColumn(header) ?? -1;
  const experiments = rows.map(({ id, line, status, cells }) => ({
    id,
    line,
    status,
    score: scores.get(line),
    number: /^\d+$/.test(cells[counterAt] ?? "") ? Number(cells[counterAt]) : undefined,
  }));
  return { metric: header.names[metricAt] ?? "score", experiments };
}

function scoreCell(row: TypedRow, metricAt: number, file: string): string {
  const { cells, statusAt, header } = row;
  const isCrowdedOut = metricAt < header.statusAt && metricAt >= statusAt;
  const cell = isCrowdedOut ? "" : (cells[metricAt] ?? "");
  // In such a row, an empty cell may have pushed the score aside.
  const mayHaveMoved = isNoScore(cell) && statusAt !== header.statusAt;
  if (mayHaveMoved && cells.some(looksNumeric)) throw unevenRow(row, file);
  return cell;
}

/** Whether a cell is missing or extra in a place where that could have moved the score. */
function isUneven({ cells, statusAt, header }: TypedRow, metricAt: number): boolean {
  return (
    statusAt !== header.statusAt || (metricAt > statusAt && cells.length !== header.names.length)
  );
}

/** Nothing says which cell such a row lacks, so its score must be like no other column's values. */
function checkUnevenRows(
  rows: readonly TypedRow[],
  metricAt: number,
  scores: ReadonlyMap<number, number>,
  file: string,
  { warn }: ReadContext,
): void {
  const whole = rows.filter((row) => !isUneven(row, metricAt));
  const uneven = rows.filter((row) => isUneven(row, metricAt) && scores.has(row.line));
  for (const row of uneven) {
    const score = scores.get(row.line)!;
    const distanceTo = (values: number[]): number =>
      values.reduce((least, value) => Math.min(least, Math.abs(value - score)), Infinity);
    const distance = distanceTo(whole.flatMap(({ line }) => scores.get(line) ?? []));
    const fitsAnother = row.header.names.some((_, at) => {
      const values = whole.map(({ cells }) => Number.parseFloat(cells[at] ?? ""));
      return at !== metricAt && distanceTo(values.filter(Number.isFinite)) <= distance;
    });
    if (fitsAnother || distance > Math.abs(score) / MOST_FACTOR) throw unevenRow(row, file);
  }
  warnOfLines(
    warn,
    "A row has too few or too many cells. Its score was read from the usual column, since it is " +
      "like the other scores. Check it.",
    file,
    uneven,
  );
}

function unevenRow({ line, header }: TypedRow, file: string): InputError {
  return new InputError(
    `${file}, line ${line}`,
    `its cells don't line up with the ${header.names.length} of the header, so its score can't be told.`,
    "Give it a cell for each column, with tabs between them.",
  );
}
