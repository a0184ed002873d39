import type { Presenter } from "../../report/view.js";
import type { Arm, ModeEstimate, ModeResult } from "./compute.js";
import { count } from "../../model/text.js";
import type { ModesEntry } from "./compute.js";
import type { CoreResults } from "../../engine/core-results.js";
import type { Cell, Table } from "../../report/document.js";
import type { Mark, Plot } from "../../report/figures/plot.js";
import { cell, fixed, points, pStatement, pValue } from "../../report/number-text.js";
import { reasonNotes, runAndPooledRows, type Row } from "../../report/row-labels.js";
import type { View } from "../../report/view.js";

const HEADERS = [
  "Working children",
  "Fisher p",
  "All attempts",
  "Risk difference",
  "p",
  "Survival",
];

export function modesView(entry: ModesEntry, results: CoreResults): View {
  const { pooled } = entry;
  const found = pooled.filter((result) => result.reason === undefined);
  const rowOf = (result: ModeResult, run?: string): Row<ModeResult> => ({
    label: run ? `${run}, ${result.mode}` : result.mode!,
    parts: [],
    result,
  });
  const table = (id: string, title: string, rows: Row<ModeResult>[], notes: string[]): Table => ({
    type: "table",
    id,
    title,
    headers: ["Mode", ...HEADERS],
    labelColumns: 1,
    rows: rows.map(({ label, result }) => [
      label,
      ...(result.reason === undefined
        ? cellsOf(result)
        : HEADERS.map((_, i) => (i === 0 ? "unknown" : undefined))),
    ]),
    notes: [...notes, ...reasonNotes(rows, [])],
  });
  const strata = [...new Set(found.map(({ stratifiedBy }) => stratifiedBy.join(" and ")))].join(
    "; or for ",
  );
  const byRun = runAndPooledRows(entry, results).flatMap(({ label, run, result }) =>
    run === undefined ? [] : result.map((own) => rowOf(own, label)),
  );
  return {
    answer: pooled.map(finding).join(" "),
    scope: entry.runs.length > 1 ? [`${entry.runs.length} runs pooled`] : [],
    tables:
      found.length === 0
        ? []
        : [
            table(
              "table-2-failure-modes",
              "Table 2. Named failure modes",
              pooled.map((own) => rowOf(own)),
              [
                "Each pair is with the mode's goal, then without, among attempts whose parent was eligible for it. A " +
                  "fraction counts the working children with a lower rate than their parent's. Fisher's p conditions on " +
                  `survival, and is descriptive. The risk difference is in points, stratified by eligibility for ${strata}. Runs that name no goals are not pooled. Both p are one-sided.`,
              ],
            ),
            table(
              "failure-modes-by-run",
              "Named failure modes, by run",
              entry.runs.length > 1 ? byRun : [],
              [],
            ),
          ],
    panels:
      found.length === 0
        ? []
        : [
            {
              name: "changes",
              figure: "figure-2",
              title: "Failure mode",
              caption:
                "Each working child's rate of a failure mode minus its parent's, with the mode's goal and without (" +
                `${found.map(({ mode, withGoal, without }) => `${mode}: n = ${withGoal.working} and ${without.working}`).join("; ")}). Large marks are means.`,
              plots: pooled.map(plotOf),
            },
          ],
  };
}

function cellsOf({ withGoal, without, fisherP, riskDifference, p }: ModeEstimate): Cell[] {
  const both = (print: (arm: Arm) => string): string => `${print(withGoal)}, ${print(without)}`;
  return [
    both((arm) => `${arm.reduced}/${arm.working}`),
    cell(fisherP, (value) => (value < 0.01 ? pValue(value) : fixed(value, 2))),
    both((arm) => `${arm.reduced}/${arm.attempts}`),
    cell(riskDifference, points),
    cell(p, pValue),
    both((arm) => `${fixed(100 * arm.survival, 0)}%`),
  ];
}

function finding(result: ModeResult): string {
  if (result.reason !== undefined) return `${result.mode}: no answer. ${result.reason}`;
  const { mode, withGoal, without, riskDifference, p } = result;
  const test =
    p === undefined
      ? "no stratum has both, so there is no test"
      : `${points(riskDifference!)} points, one-sided ${pStatement(p)}`;
  return (
    `${mode}: ${withGoal.reduced} of ${count(withGoal.attempts, "attempt")} with its goal made a working child with less of it, ` +
    `against ${without.reduced} of ${without.attempts} without (${test}).`
  );
}

function plotOf(result: ModeResult): Plot {
  if (result.reason !== undefined)
    return { kind: "absent", heading: result.mode, reason: result.reason };
  const markOf = (name: string, { changes, meanChange, reduced, working }: Arm): Mark => ({
    label: [name],
    each: changes,
    estimate: meanChange,
    note: `${reduced}/${working} lower`,
  });
  return {
    kind: "rows",
    heading: result.mode,
    axis: { title: "Change in the mode's rate (points)" },
    marks: [markOf("With the goal", result.withGoal), markOf("Without", result.without)],
  };
}

export const modesPresenter: Presenter<ModesEntry> = {
  title: "Failure modes",
  view: modesView,
  methods:
    "A failure mode's rate is its tasks over the tasks submitted. An attempt succeeds if its " +
    "child works and has a lower rate than its parent. The p permutes the goal within strata, " +
    "exactly. The stratified test is inferred from the paper's table.",
};
