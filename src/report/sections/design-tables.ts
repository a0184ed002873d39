import type { FactorLayout, Tally } from "../../engine/study-layout.js";
import type { Results } from "../../analysis/results.js";
import type { Table } from "../document.js";
import { cell, rate } from "../number-text.js";
import { labeller } from "./accounting.js";

/** Shown for a plan that compares groups, before any of its results. */
export function designChecks({ hypotheses, analyses, warnings, heldOut, runs }: Results): Table[] {
  const hasContrasts = !!hypotheses || analyses.some(({ kind }) => kind === "paired");
  if (!hasContrasts && !analyses.some((entry) => "groups" in entry)) return [];
  const hasCells =
    hasContrasts || analyses.some(({ kind }) => kind === "cells" || kind === "loops");
  const hasOutcomes = runs.some((run) => run.contents);
  const status = (code: string, applies: boolean, otherwise: string): string => {
    if (warnings.some((warning) => warning.code === code)) return `FAILED: see the warning ${code}`;
    return applies ? "passed" : `not checked: ${otherwise}`;
  };
  const checks = [
    ["No cell or term is missing", status("missing-cell", hasCells, "no cells or contrasts")],
    ["Paired units are balanced", status("unbalanced-units", hasContrasts, "no contrasts")],
    ["No parent had passed its target", status("target-passed", hasOutcomes, "no outcomes")],
    // Reading refuses such a task, so there would be no results.
    ["No task is in two splits", hasOutcomes ? "passed" : "not checked: no outcomes"],
    [
      "No held-out task is recorded as shown",
      status("held-out-shown", heldOut.length > 0, "no heldOut splits"),
    ],
  ];
  return [
    {
      type: "table",
      id: "design-checks",
      title: "Design checks",
      headers: ["Check", "Result"],
      labelColumns: 2,
      rows: checks,
      notes: [],
    },
  ];
}

const MOST_LEVELS = 8;
const listed = (tallies: readonly Tally[]): string | undefined =>
  tallies.map(({ name, count }) => `${name} ${count}`).join(", ") || undefined;

/** A factor with a level for each unit or so is only counted. */
function levelsOf({ levels }: FactorLayout): string {
  if (levels.length > MOST_LEVELS) return `${levels.length} levels`;
  return levels
    .map(
      ({ level, attempts, viable }) =>
        `${level} ${attempts}${viable < attempts ? ` (${viable})` : ""}`,
    )
    .join(", ");
}

/** The design that the data shows, for runs whose revisions have factors. */
export function designTables({ design = [], runs }: Results): Table[] {
  if (design.length === 0) return [];
  const labelOf = labeller(runs);
  const notes = [
    "Each level has its attempts, and in brackets the viable ones where those are fewer.",
  ];
  return [
    {
      type: "table",
      id: "table-3-parents",
      title: "Table 3. The starting parents",
      labelColumns: 4,
      notes,
      headers: [
        "Run",
        "Parent",
        "Failures by cause",
        "Attempts by factor",
        "Tasks",
        "Score",
        "Failures",
        "Attempts",
        "Viable",
      ],
      rows: design.flatMap(({ run, parents }) =>
        parents.map((own) => [
          labelOf(run),
          own.parent,
          listed(own.causes),
          own.factors
            .filter(({ levels }) => levels.length <= MOST_LEVELS)
            .map((factor) => `${factor.factor}: ${levelsOf(factor)}`)
            .join("; ") || undefined,
          cell(own.tasks),
          cell(own.score, rate),
          cell(own.failures),
          cell(own.attempts),
          cell(own.viable),
        ]),
      ),
    },
    {
      type: "table",
      id: "table-5-design",
      title: "Table 5. The design",
      labelColumns: 3,
      notes,
      headers: ["Run", "Part", "Levels"],
      rows: design.flatMap(({ run, splits, factors }) => [
        ...(splits.length > 0 ? [[labelOf(run), "Tasks by split", listed(splits)]] : []),
        ...factors.map((factor) => [labelOf(run), factor.factor, levelsOf(factor)]),
      ]),
    },
  ];
}
