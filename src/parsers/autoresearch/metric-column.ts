// Decides which column of results.tsv is the score. Nothing in the file says.
import { distinct } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { listOf, quote, suggest } from "../../model/text.js";
import type { ReadContext } from "../read-context.js";
import { isNoScore, looksNumeric } from "./typed-numbers.js";
import type { TypedHeader, TypedRow } from "./typed-table.js";

// These are matched against a name in lower case, with its words joined by underscores.
const COUNTER =
  /^(?:|n|no|id|idx|index|row|gen|(?:exp|experiment|run|iter|iteration|attempt|trial|round|step|cycle|generation)(?:_(?:id|no|num|number))?)$/;
const LABEL = /(?:^|_)(?:commit|sha|hash|id|ref|parent|branch|date|timestamp|seed|version)(?:_|$)/;
const DERIVED =
  /(?:^|_)(?:before|old|baseline|prev|previous|delta|diff|improvement|vs)(?:_|$)|^best$|^best_so/;
/** These usually describe an experiment, though some runs do set out to lower one. */
const RESOURCE =
  /(?:^|_)(?:mem|memory|vram|ram|rss|gb|time|runtime|wall|duration|elapsed|minutes|budget|cost|usd|params|steps|epochs)(?:_|$)|^(?:train_|training_|total_)?(?:seconds|secs?|tokens)$/;
const SCORE =
  /^(?:val_bpb|score|metric|metric_value|(?:metric|score)_after|new_(?:metric|score)|primary_metric)$/;

interface NumericColumn {
  at: number;
  name: string;
  key: string;
  cells: string[];
}

/** The position of the column that holds the score. */
export function metricColumn(
  header: TypedHeader,
  rows: readonly TypedRow[],
  file: string,
  { metrics, warn }: ReadContext,
): number {
  const place = `${file}, line ${header.line}`;
  if (metrics.length > 0) return namedColumn(header, metrics, place);
  refuseMixedMetrics(header, rows, place);

  const measures = numericColumns(header, rows).filter(isMeasure);
  const candidates = measures.filter(({ key, cells }) => cells.length > 0 && !RESOURCE.test(key));
  const chosen =
    candidates.find(({ key }) => SCORE.test(key)) ??
    candidates.find(({ cells }) => distinct(cells).length > 1) ??
    candidates[0];
  if (!chosen) {
    throw new InputError(
      place,
      "no column is clearly the score.",
      `Name it with --metric. The columns are ${listOf(header.names.map(quote), 12)}.`,
    );
  }
  checkUnique(header, chosen.name, place);
  const rivals = measures.filter(
    (column) => column !== chosen && (column.at < chosen.at || !RESOURCE.test(column.key)),
  );
  if (rivals.length > 0 && chosen.key !== "val_bpb") {
    const others = listOf(rivals.map(({ name }) => quote(name)));
    warn(
      "metric-assumed",
      "The log doesn't say which column is the score. If the run went by another than the one " +
        "taken, name it with --metric.",
      `${file} (took ${quote(chosen.name)}, not ${others})`,
    );
  }
  return chosen.at;
}

/** The column that numbers the experiments, if there is one. */
export function counterColumn(header: TypedHeader): number | undefined {
  const at = header.names.findIndex((name) => COUNTER.test(keyOf(name)));
  return at < 0 ? undefined : at;
}

function keyOf(name: string): string {
  const words = name.replace(/([a-z])([A-Z])/g, "$1_$2").match(/[\p{L}\d]+/gu) ?? [];
  return words.join("_").toLowerCase();
}

function namedColumn(header: TypedHeader, metrics: readonly string[], place: string): number {
  const name = metrics.find((metric) => header.names.includes(metric));
  if (name === undefined) {
    const problem = `no column is called ${quote(metrics.join(","))}, as --metric asks.`;
    throw new InputError(place, problem, suggest(metrics[0]!, header.names));
  }
  checkUnique(header, name, place);
  return header.names.indexOf(name);
}

function checkUnique({ names }: TypedHeader, name: string, place: string): void {
  if (names.indexOf(name) === names.lastIndexOf(name)) return;
  throw new InputError(place, `two columns are called ${quote(name)}.`, "Rename one of them.");
}

/** Some forks name the metric on each row, and change it as they go. */
function refuseMixedMetrics(header: TypedHeader, rows: readonly TypedRow[], place: string): void {
  const at = header.names.findIndex((name) => /^metric(?:_name)?$/.test(keyOf(name)));
  const cells = measuredCells(rows, at);
  if (cells.some(looksNumeric) || distinct(cells).length <= 1) return;
  throw new InputError(
    place,
    `the column ${quote(header.names[at]!)} names several metrics, whose scores can't be compared.`,
    "Give each metric's rows a file of their own.",
  );
}

function measuredCells(rows: readonly TypedRow[], at: number): string[] {
  return rows
    .filter(({ status, statusAt, header }) => status !== "crash" && statusAt === header.statusAt)
    .map(({ cells }) => cells[at] ?? "")
    .filter((cell) => !isNoScore(cell));
}

/** An empty column is among them, since it may be a score that was never filled in. */
function numericColumns(header: TypedHeader, rows: readonly TypedRow[]): NumericColumn[] {
  return header.names
    .map((name, at) => ({ at, name, key: keyOf(name), cells: measuredCells(rows, at) }))
    .filter(({ at }) => at !== header.statusAt && at !== header.descriptionAt)
    .filter(({ cells }) => 2 * cells.filter(looksNumeric).length >= cells.length);
}

function isMeasure({ at, key, cells }: NumericColumn): boolean {
  if (COUNTER.test(key) || LABEL.test(key) || DERIVED.test(key)) return false;
  const countsRows = cells.every((cell) => /^\d+$/.test(cell)) && Number(cells[0]) <= 1;
  const rises = cells.every((cell, row) => row === 0 || Number(cell) > Number(cells[row - 1]));
  return !(at === 0 && countsRows && rises && !SCORE.test(key));
}
