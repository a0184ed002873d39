// The design that the data shows, for runs whose revisions have factors.
import type { CoreResults } from "../../engine/core-results.js";
import type { FactorLayout, StudyLayout, Tally } from "../../engine/study-layout.js";
import type { Cell, Table } from "../document.js";
import { cell, rate } from "../number-text.js";
import { runLabeller } from "../row-labels.js";

/** A factor with more levels has about one for each unit, and listing them would tell nothing. */
const MOST_LEVELS = 8;

const LEVELS_NOTE =
  "Each level has its attempts, and in brackets those that gave a working child, where those are fewer.";

export function designTables({ design = [], runs }: CoreResults): Table[] {
  if (design.length === 0) return [];
  const labelOfRun = runLabeller(runs);
  return [parentsTable(design, labelOfRun), levelsTable(design, labelOfRun)];
}

function parentsTable(design: readonly StudyLayout[], labelOfRun: (run: string) => string): Table {
  return {
    type: "table",
    id: "table-3-parents",
    title: "The starting parents",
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
    labelColumns: 4,
    rows: design.flatMap(({ run, parents }) =>
      parents.map(({ parent, causes, factors, tasks, score, failures, attempts, viable }) => [
        labelOfRun(run),
        parent,
        talliesText(causes),
        factorsText(factors),
        cell(tasks),
        cell(score, rate),
        cell(failures),
        cell(attempts),
        cell(viable),
      ]),
    ),
    notes: [LEVELS_NOTE],
  };
}

function levelsTable(design: readonly StudyLayout[], labelOfRun: (run: string) => string): Table {
  const rows: Cell[][] = [];
  for (const { run, splits, factors } of design) {
    const label = labelOfRun(run);
    if (splits.length > 0) rows.push([label, "Tasks by split", talliesText(splits)]);
    for (const layout of factors) rows.push([label, layout.factor, levelsText(layout)]);
  }
  return {
    type: "table",
    id: "table-5-design",
    title: "The design",
    headers: ["Run", "Part", "Levels"],
    labelColumns: 3,
    rows,
    notes: [LEVELS_NOTE],
  };
}

/** "train 40, test 20". */
function talliesText(tallies: readonly Tally[]): string | undefined {
  return tallies.map(({ name, count }) => `${name} ${count}`).join(", ") || undefined;
}

/** "scope: module 12, whole 12 (10); feedback: shown 24 (22)". */
function factorsText(factors: readonly FactorLayout[]): string | undefined {
  const listed = factors.filter(({ levels }) => levels.length <= MOST_LEVELS);
  return listed.map((layout) => `${layout.factor}: ${levelsText(layout)}`).join("; ") || undefined;
}

function levelsText({ levels }: FactorLayout): string {
  if (levels.length > MOST_LEVELS) return `${levels.length} levels`;
  const texts = levels.map(({ level, attempts, viable }) =>
    viable < attempts ? `${level} ${attempts} (${viable})` : `${level} ${attempts}`,
  );
  return texts.join(", ");
}
