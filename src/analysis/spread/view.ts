import type { Presenter } from "../../report/view.js";
import type { Spread, SpreadEstimate } from "./compute.js";
import type { Results } from "../results.js";
import type { SpreadEntry } from "./compute.js";
import type { Cell, Table } from "../../report/document.js";
import type { Panel } from "../../report/figures/plot.js";
import { cell, fixed, interval, pValue, rateChange } from "../../report/number-text.js";
import {
  estimated,
  markDescriptive,
  partsOf,
  reasonNotes,
  rowsOf,
  type Row,
} from "../../report/row-labels.js";
import { spreadAnswer } from "../shared/answers.view.js";
import { percent, quantityView, sizes } from "../../report/view-tables.js";
import type { View } from "../../report/view.js";

const HEADERS = ["M", "Difference", "95% interval", "Null mean", "p", "MC error"];

function cellsOf(result: Partial<SpreadEstimate>): Cell[] {
  return [
    cell(result.eligible),
    cell(result.difference, rateChange),
    interval(result.interval, rateChange),
    cell(result.nullMean, rateChange),
    cell(result.p, pValue),
    cell(result.monteCarloError, (error) => (result.enumerated ? "exact" : fixed(error, 4))),
  ];
}

export function spreadView(entry: SpreadEntry, results: Results): View {
  const rows = rowsOf(entry, results).map(markDescriptive);
  return quantityView(entry, results, {
    answer: spreadAnswer(entry.pooled, results.options.alpha),
    tables: [spreadTable(rows), spreadByCauseTable(rows)],
    panels: [bandPanel(estimated(rows), entry.groups ? "spread" : "figure-2"), ratesPanel(entry)],
  });
}

function bandPanel(rows: readonly Row<SpreadEstimate>[], figure: string): Panel | undefined {
  if (rows.length === 0) return undefined;
  const marks = rows.map(({ parts: label, result }) => ({
    label,
    series: "Observed",
    estimate: 100 * result.difference,
    band: percent(result.nullBand),
    centre: 100 * result.nullMean,
    note: `n = ${result.eligible}`,
  }));
  return {
    name: "band",
    figure,
    title: "Category spread",
    caption:
      `The repair rate in the target's category minus that outside it (${sizes(rows.map(({ result }) => result.eligible))} revisions), against its mean and ` +
      "central 95% when targets are redrawn. Spread would lie to the right of the band.",
    plots: [
      {
        kind: "rows",
        axis: { title: "In the category minus outside (points)" },
        marks,
        bandName: "95% null band",
        centreName: "Null mean",
      },
    ],
  };
}

const REACHES = { target: "Target", category: "Its category", outside: "Other categories" };

/** Under the first scoring: each group, and each cause within it where there are several. */
function ratesPanel({ groups, scoring }: SpreadEntry): Panel | undefined {
  const rows = (groups ?? []).flatMap(({ group, scoring: own, result }) => {
    if (own !== scoring || result.reason !== undefined) return [];
    const label = partsOf({ group });
    const causes = (result.byCause ?? []).filter(
      (within) => within.difference !== result.difference,
    );
    return [
      { label, result },
      ...causes.map((within) => ({ label: [...label, within.cause], result: within })),
    ];
  });
  if (rows.length === 0) return undefined;
  const marks = rows.flatMap(({ label, result }) =>
    (["target", "category", "outside"] as const).map((key) => ({
      label,
      series: REACHES[key],
      note: key === "category" ? `n = ${result.eligible}` : undefined,
      estimate: 100 * result.rates![key].rate,
      interval: percent(result.rates![key].interval),
    })),
  );
  return {
    name: "rates",
    figure: "figure-5",
    title: "How far repair reaches",
    caption:
      `Repair of the target, of the rest of its category and of other categories (${sizes(rows.map(({ result }) => result.eligible))} revisions` +
      `${scoring ? `; ${scoring} scoring` : ""}). Within a cause, only its failures count. Intervals are 95%: Clopper-Pearson for the target, and otherwise bootstrap.`,
    plots: [{ kind: "rows", axis: { title: "Repaired by the child (%)" }, marks }],
  };
}

function spreadTable(rows: readonly Row<Spread>[]): Table {
  return {
    type: "table",
    id: "spread",
    title: "Category spread",
    headers: ["Run", ...HEADERS],
    labelColumns: 1,
    rows: rows.map(({ label, result }) => [label, ...cellsOf(result)]),
    notes: [
      "Repair rate in the target's category minus outside it. p: one-sided, by redrawing targets.",
      ...reasonNotes(rows, ["interval"]),
    ],
  };
}

function spreadByCauseTable(rows: readonly Row<Spread>[]): Table {
  const causes = rows.flatMap(({ label, result }) =>
    (result.byCause ?? []).map((within) => ({ label, result: within })),
  );
  return {
    type: "table",
    id: "spread-by-cause",
    title: "Category spread within the target's cause",
    headers: ["Run", "Cause", ...HEADERS],
    labelColumns: 2,
    rows: causes.map(({ label, result }) => [label, result.cause, ...cellsOf(result)]),
    notes: ["No p is adjusted.", ...reasonNotes(causes, ["interval"])],
  };
}

export const spreadPresenter: Presenter<SpreadEntry> = { title: "Spread", view: spreadView };
