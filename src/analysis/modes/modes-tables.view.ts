import type { CoreResults } from "../../engine/core-results.js";
import type { Cell, Table } from "../../report/document.js";
import { cell, fixed, points, pValue } from "../../report/number-text.js";
import { reasonNotes, runRows, type Labelled } from "../../report/row-labels.js";
import type { ModesEntry } from "./compute.js";
import type { Arm, ModeEstimate, ModeResult } from "./mode-estimate.js";

const HEADERS = [
  "Mode",
  "Working children",
  "Fisher p",
  "All attempts",
  "Risk difference",
  "p",
  "Survival",
];

export function pooledModesTable(
  modes: readonly ModeResult[],
  estimates: readonly ModeEstimate[],
): Table {
  const rows = modes.map((result) => ({ label: result.mode!, result }));
  const strata = new Set(estimates.map(({ stratifiedBy }) => stratifiedBy.join(" and ")));
  return {
    type: "table",
    id: "table-2-failure-modes",
    title: "Table 2. Named failure modes",
    headers: HEADERS,
    labelColumns: 1,
    rows: rows.map(modeRow),
    notes: [
      "Each pair is with the mode's goal, then without, among attempts whose parent was eligible " +
        "for it. A fraction counts the working children with a lower rate than their parent's. " +
        "Fisher's p conditions on survival, and is descriptive. The risk difference is in " +
        `points, stratified by eligibility for ${[...strata].join("; or for ")}. Runs that name ` +
        "no goals are not pooled. Both p are one-sided.",
      ...reasonNotes(rows, []),
    ],
  };
}

export function modesByRunTable(entry: ModesEntry, results: CoreResults): Table {
  const rows = runRows(entry.runs, results).flatMap(({ label, result: modes }) =>
    modes.map((result) => ({ label: label ? `${label}, ${result.mode}` : result.mode!, result })),
  );
  return {
    type: "table",
    id: "failure-modes-by-run",
    title: "Named failure modes, by run",
    headers: HEADERS,
    labelColumns: 1,
    rows: rows.map(modeRow),
    notes: reasonNotes(rows, []),
  };
}

function modeRow({ label, result }: Labelled<ModeResult>): Cell[] {
  if (result.reason !== undefined) {
    const emptyCells = HEADERS.slice(2).map(() => undefined);
    return [label, "unknown", ...emptyCells];
  }
  const { withGoal, without, fisherP, riskDifference, p } = result;
  const bothArms = (print: (arm: Arm) => string): string => `${print(withGoal)}, ${print(without)}`;
  return [
    label,
    bothArms((arm) => `${arm.reduced}/${arm.working}`),
    cell(fisherP, (value) => (value < 0.01 ? pValue(value) : fixed(value, 2))),
    bothArms((arm) => `${arm.reduced}/${arm.attempts}`),
    cell(riskDifference, points),
    cell(p, pValue),
    bothArms((arm) => `${fixed(100 * arm.survival, 0)}%`),
  ];
}
