// How results that belong to a system, an order and a group are chosen, named and put in rows.
import { distinct, groupBy } from "../../model/collections.js";
import { compareNaturally } from "../../model/text.js";
import type { Cell, Table } from "../../report/document.js";
import { cell, fixed, points, pValue, scoreChange, scoreText } from "../../report/number-text.js";
import { reasonNotes } from "../../report/row-labels.js";
import { verdictWords } from "../shared/verdict.view.js";
import type { StreamCell } from "./cell-summary.js";
import type { Streams } from "./compute.js";
import type { CellKey } from "./stream-cells.js";
import type { Judged } from "./test-family.js";

type Printer = (value: number) => string;

type CellResult = CellKey & { absent?: Record<string, string> };

export const VERDICT_HEADERS = ["Adjusted p", "Verdict"];

/** `adjusted` names the p that the table's verdicts rest on. */
export function adjustedNote(adjusted: string): string {
  return `Adjusted p: ${adjusted} after Holm's adjustment, over every test of this analysis that has a verdict.`;
}

/** What a note or a caption adds where a difference has changed its sign. */
export function signNote({ lowerIsBetter }: Streams): string {
  return lowerIsBetter ? " Lower scores are better, so a fall in the score shows as positive." : "";
}

export function verdictCells({ pAdjusted, verdict }: Judged): Cell[] {
  return [cell(pAdjusted, pValue), verdictWords(verdict)];
}

/** Graded scores may be on so small a scale that fixed decimals would print them all as 0. */
export function pointPrinters({ graded }: Streams): Record<"level" | "gap" | "change", Printer> {
  const withDecimals = (digits: number) => (value: number) =>
    graded && Math.abs(value) < 1 ? scoreText(value) : fixed(value, digits);
  return { level: withDecimals(2), gap: withDecimals(1), change: graded ? scoreChange : points };
}

export function cellLabel({ system, order, group }: CellKey): string {
  return `${system}, ${order}, ${group}`;
}

/**
 * The cells that are worth a row. Where a system has several runs in some cell of a group, its
 * single runs in that group show only among the order effects.
 */
export function shownCells({ cells, overall }: Streams): StreamCell[] {
  const bySystem = [...cells, ...overall].sort((a, b) => compareNaturally(a.system, b.system));
  const repeated = bySystem.filter(({ runs }) => runs > 1);
  const hasRepeatedSibling = (single: StreamCell): boolean =>
    repeated.some(({ system, group }) => system === single.system && group === single.group);
  return bySystem.filter((result) => result.runs > 1 || !hasRepeatedSibling(result));
}

interface CellTableParts<Result> extends Pick<Table, "id" | "title" | "headers" | "notes"> {
  results: readonly Result[];
  /** The cells under `headers`. */
  cellsOf: (result: Result) => Cell[];
  /** The keys whose absence gets a note. */
  explained?: string[];
}

/** A table with a row for each result, which starts with its group, system and order. */
export function cellTable<Result extends CellResult>(parts: CellTableParts<Result>): Table {
  const { id, title, headers, notes, results, cellsOf, explained = [] } = parts;
  const byGroup = [...groupBy(results, ({ group }) => group).values()].flat();
  return {
    type: "table",
    id,
    title,
    headers: ["Group", "System", "Order", ...headers],
    labelColumns: 3,
    rows: byGroup.map((result) => [result.group, result.system, result.order, ...cellsOf(result)]),
    notes: [...notes, ...gapNotes(results, explained)],
  };
}

/** A cell may have several rows, and is named once for each reason. */
function gapNotes(results: readonly CellResult[], explained: readonly string[]): string[] {
  const gaps = [...groupBy(results, cellLabel)].flatMap(([label, rows]) => {
    const reasons = rows.flatMap(({ absent }) => explained.flatMap((key) => absent?.[key] ?? []));
    return distinct(reasons).map((reason) => ({ label: `[${label}]`, result: { reason } }));
  });
  return reasonNotes(gaps, []);
}
