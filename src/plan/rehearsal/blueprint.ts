// The rows that a rehearsal starts from. A sheet or a registered draw gives rows that the plan's words
// can be checked against; without either, the rows are bare units.
import type { AssignmentRequest } from "../../analysis/assignment/request.js";
import { armsOf, combinationName, targetsFor } from "../../analysis/assignment/sheet-layout.js";
import { listOf } from "../../model/text.js";
import type { PlannedAttempt } from "../../simulate/planned-study.js";

export interface Blueprint {
  source: "sheet" | "assignment" | "plan";
  rows: PlannedAttempt[];
  /** The keys whose levels come from the source. */
  keys: string[];
  /** Those of them that have no other levels anywhere in the study. */
  closedKeys: string[];
}

/** Enough for every verdict to be given. More would only take longer. */
const UNITS_A_PARENT = 12;

export function blueprintOfSheet(rows: PlannedAttempt[]): Blueprint {
  const keys = keysIn(rows).filter((key) => key !== "step");
  return { source: "sheet", rows, keys, closedKeys: keys };
}

/** A draw says nothing of other parents, nor of the attempts that its own filter leaves out. */
export function blueprintOfDraws(draws: readonly AssignmentRequest[]): Blueprint {
  const rows = draws.flatMap((draw) => rowsOfDraw(draw, UNITS_A_PARENT));
  const keys = keysIn(rows);
  const coversAll = draws.every(({ where }) => where === undefined);
  const closedKeys = coversAll
    ? keys.filter((key) => !["parent", "combination"].includes(key))
    : [];
  return { source: "assignment", rows, keys, closedKeys };
}

export function bareBlueprint(): Blueprint {
  const rows = Array.from({ length: UNITS_A_PARENT }, (_, unit) => ({ unit, levels: new Map() }));
  return { source: "plan", rows, keys: [], closedKeys: [] };
}

/** Says which rows of a registered draw the sheet lacks, if it lacks any. */
export function rowsLacking(draw: AssignmentRequest, { rows }: Blueprint): string | undefined {
  const drawn = rowsOfDraw(draw, Infinity);
  const keys = [...drawn[0]!.levels.keys()];
  const nameOf = ({ levels }: PlannedAttempt): string =>
    keys.map((key) => levels.get(key) ?? `(no ${key})`).join(" ");
  const onSheet = new Set(rows.map(nameOf));
  const lacking = drawn.map(nameOf).filter((name) => !onSheet.has(name));
  if (lacking.length === 0) return undefined;
  return `the sheet lacks ${lacking.length} of the rows that this would draw: ${listOf(lacking, 3)}.`;
}

function rowsOfDraw(draw: AssignmentRequest, mostUnits: number): PlannedAttempt[] {
  const arms = armsOf(draw);
  return draw.parents.flatMap((parent) => {
    const length = Math.min(targetsFor(parent, draw), mostUnits);
    return Array.from({ length }, (_, unit) => unit).flatMap((unit) =>
      arms.map(({ feedback, levels }) => ({
        unit,
        levels: new Map([
          ["parent", parent],
          ["combination", combinationName(parent, unit + 1)],
          ["feedback", feedback],
          ...levels,
        ]),
      })),
    );
  });
}

function keysIn(rows: readonly PlannedAttempt[]): string[] {
  return [...new Set(rows.flatMap(({ levels }) => [...levels.keys()]))];
}
