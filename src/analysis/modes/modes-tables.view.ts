import type { CoreResults } from "../../engine/core-results.js";
import type { Cell, Table } from "../../report/document.js";
import { cell, fixed, points, pValue } from "../../report/number-text.js";
import { reasonNotes, runAndPooledRows, runRows, type Labelled } from "../../report/row-labels.js";
import { verdictWords } from "../shared/verdict.view.js";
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
    title: "Named failure modes",
    headers: HEADERS,
    labelColumns: 1,
    rows: rows.map(modeRow),
    notes: [
      "Each pair is with the mode's goal, then without, among attempts whose parent was eligible " +
        "for it. A fraction counts the working children with a lower rate than their parent's. " +
        "Fisher's p conditions on survival, and is descriptive. The risk difference is in " +
        `points, stratified by eligibility for ${[...strata].join("; or for ")}. Runs that name ` +
        "no goals are not pooled. Both p are one-sided, and not adjusted.",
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

/** It has no rows for results that were stored without verdicts. */
export function verdictsTable(entry: ModesEntry, results: CoreResults): Table {
  const rows = runAndPooledRows(entry, results).flatMap(({ label, result: modes }) =>
    modes.flatMap((result) => (result.verdict ? [verdictRow(label, result)] : [])),
  );
  return {
    type: "table",
    id: "failure-mode-verdicts",
    title: "Did the goal reduce its failure mode?",
    headers: [
      "Run",
      "Mode",
      "Verdict",
      "Adjusted p",
      "Siblings",
      "Their risk difference",
      "Their adjusted p",
    ],
    labelColumns: 3,
    rows,
    notes: [
      "Siblings are the attempts whose parent has some with the goal and some without. Yes needs " +
        "both p to be significant, and there is no verdict where the siblings are too few for " +
        "that. Holm's adjustment is over the modes when pooled, and else over modes and runs.",
    ],
  };
}

function verdictRow(run: string, { mode, verdict, pAdjusted, siblings }: ModeEstimate): Cell[] {
  return [
    run,
    mode,
    verdictWords(verdict),
    cell(pAdjusted, pValue),
    cell(siblings?.attempts ?? 0),
    cell(siblings?.riskDifference, points),
    cell(siblings?.pAdjusted, pValue),
  ];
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
