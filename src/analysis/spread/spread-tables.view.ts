import type { Cell, Table } from "../../report/document.js";
import { cell, interval, pValue, rateChange } from "../../report/number-text.js";
import { reasonNotes, type Row } from "../../report/row-labels.js";
import { monteCarloCell } from "../shared/monte-carlo.view.js";
import type { Spread } from "./compute.js";
import type { SpreadEstimate } from "./spread-estimate.js";

const ESTIMATE_HEADERS = ["M", "Difference", "95% interval", "Null mean", "p", "MC error"];

export function spreadTable(rows: readonly Row<Spread>[]): Table {
  return {
    type: "table",
    id: "spread",
    title: "Category spread",
    headers: ["Run", ...ESTIMATE_HEADERS],
    labelColumns: 1,
    rows: rows.map(({ label, result }) => [label, ...estimateCells(result)]),
    notes: [
      "Repair rate in the target's category minus outside it. p: one-sided, by redrawing targets.",
      ...reasonNotes(rows, ["interval"]),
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
    headers: ["Run", "Cause", ...ESTIMATE_HEADERS],
    labelColumns: 2,
    rows: causes.map(({ label, result }) => [label, result.cause, ...estimateCells(result)]),
    notes: ["No p is adjusted.", ...reasonNotes(causes, ["interval"])],
  };
}

function estimateCells(result: Partial<SpreadEstimate>): Cell[] {
  return [
    cell(result.eligible),
    cell(result.difference, rateChange),
    interval(result.interval, rateChange),
    cell(result.nullMean, rateChange),
    cell(result.p, pValue),
    monteCarloCell(result),
  ];
}
