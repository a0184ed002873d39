import type { Cell, Table } from "../../report/document.js";
import { cell, interval, pValue, rateChange, scoreChange } from "../../report/number-text.js";
import { reasonNotes, type Labelled, type Row } from "../../report/row-labels.js";
import { monteCarloCell } from "../shared/monte-carlo.view.js";
import { obstacleNotes } from "../shared/target-answer.view.js";
import type { Spread, SpreadResult } from "./compute.js";
import type { SpreadEstimate } from "./spread-estimate.js";

type TestRow = Labelled<Partial<SpreadEstimate>>;

const ESTIMATE_HEADERS = ["M", "Difference", "95% interval", "Null mean", "p", "MC error"];

export function spreadTable(rows: readonly Row<Spread>[]): Table {
  return {
    type: "table",
    id: "spread",
    title: "Category spread",
    ...columnsOf(rows, rateChange),
    notes: [
      "Repair rate in the target's category minus outside it. p: one-sided, by redrawing targets.",
      ...reasonNotes(rows, ["interval"]),
      ...obstacleNotes(rows.length > 1 ? rows : []),
    ],
  };
}

export function spreadScoresTable(graded: readonly Row<SpreadResult>[]): Table {
  const rows = graded.map(({ label, result }) => ({
    label,
    result: { eligible: result.eligible, ...result.scores! },
  }));
  return {
    type: "table",
    id: "spread-scores",
    title: "Category spread, in scores",
    ...columnsOf(rows, scoreChange),
    notes: [
      "Improvement in score in the target's category minus outside it, so positive is better. " +
        "p: one-sided, by redrawing targets.",
      ...reasonNotes(rows, ["interval"]),
      ...obstacleNotes(graded.length > 1 ? graded : []),
    ],
  };
}

export function spreadByCauseTable(rows: readonly Row<Spread>[]): Table {
  const causes = rows.flatMap(({ label, result }) =>
    (result.byCause ?? []).map((within) => ({ label, result: within })),
  );
  return {
    type: "table",
    id: "spread-by-cause",
    title: "Category spread within the target's cause",
    headers: ["Run", "Cause", ...ESTIMATE_HEADERS, "Holm p"],
    labelColumns: 2,
    rows: causes.map(({ label, result }) => [
      label,
      result.cause,
      ...estimateCells(result, rateChange),
      cell(result.pAdjusted, pValue),
    ]),
    notes: ["Holm p: adjusted for the number of causes.", ...reasonNotes(causes, ["interval"])],
  };
}

/** Holm's p has a column only where several results stand side by side. */
function columnsOf(
  rows: readonly TestRow[],
  print: (value: number) => string,
): Pick<Table, "headers" | "labelColumns" | "rows"> {
  const isAdjusted = rows.some(({ result }) => result.pAdjusted !== undefined);
  const headers = ["Run", ...ESTIMATE_HEADERS];
  return {
    headers: isAdjusted ? [...headers, "Holm p"] : headers,
    labelColumns: 1,
    rows: rows.map(({ label, result }) => {
      const cells = [label, ...estimateCells(result, print)];
      return isAdjusted ? [...cells, cell(result.pAdjusted, pValue)] : cells;
    }),
  };
}

function estimateCells(result: TestRow["result"], print: (value: number) => string): Cell[] {
  return [
    cell(result.eligible),
    cell(result.difference, print),
    interval(result.interval, print),
    cell(result.nullMean, print),
    cell(result.p, pValue),
    monteCarloCell(result),
  ];
}
