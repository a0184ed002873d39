// Where a study's attempts differ from the sheet that was drawn for it.
import { levelOf, type Attempt, type Selector } from "../../engine/filter.js";
import { gradersOf, type Subject } from "../../engine/subject.js";
import { groupBy } from "../../model/collections.js";
import type { Revision } from "../../model/run.js";
import { count, listOf } from "../../model/text.js";
import type { Assigned } from "./draw-sheet.js";

export interface Departure {
  kind: "assignment";
  what: string;
  /** As drawn, and as used. */
  before?: string;
  after?: string;
}

/** Attempts are matched to the sheet by their parent, `combination`, `feedback` and crossed factors. */
export function departuresFrom(
  sheet: readonly Assigned[],
  subjects: readonly Subject[],
  selects: Selector,
  refusesRepeats: boolean,
): { attempts: number; departures: Departure[] } {
  const parents = new Set(sheet.map((row) => row.parent));
  const attempts = gradersOf(subjects).flatMap(({ run }) =>
    run.revisions
      .filter((revision) => selects(run, revision) && parents.has(revision.parent))
      .map((revision) => ({ run, revision })),
  );

  const departures: Departure[] = [];
  const unusedRows = new Set(sheet);
  const rowsByCombination = groupBy(sheet, ({ combination }) => combination);
  const crossed = [...(sheet[0]?.levels.keys() ?? [])];
  const made = new Set<string>();
  for (const attempt of attempts) {
    const { combination = "" } = armOf(attempt.revision);
    const row = rowFor(attempt.revision, rowsByCombination.get(combination) ?? []);
    if (row) unusedRows.delete(row);
    const departure = departureOf(attempt, row, crossed);
    if (departure) {
      departures.push(departure);
    } else if (refusesRepeats && made.has(conditionsOf(attempt))) {
      const what = `${nameOf(attempt.revision)} repeats the row ${rowName(row!)}.`;
      departures.push({ kind: "assignment", what });
    }
    made.add(conditionsOf(attempt));
  }
  if (unusedRows.size > 0) {
    const names = [...unusedRows].map(rowName);
    const what = `${count(names.length, "row of the sheet has", "rows of the sheet have")} no attempt: ${listOf(names)}.`;
    departures.push({ kind: "assignment", what });
  }
  return { attempts: attempts.length, departures };
}

function rowFor(revision: Revision, sheet: readonly Assigned[]): Assigned | undefined {
  const { combination, feedback } = armOf(revision);
  return sheet.find(
    (row) =>
      row.parent === revision.parent &&
      row.combination === combination &&
      row.feedback === feedback &&
      [...row.levels].every(([name, level]) => spells(revision.factors?.get(name), level)),
  );
}

/** A spreadsheet saves true as TRUE, and pandas 1 as 1.0. */
function spells(cell: string | undefined, level: string): boolean {
  const isTruthValue = level === "true" || level === "false";
  return (isTruthValue ? cell?.toLowerCase() : cell) === level || cell === `${level}.0`;
}

function rowName({ combination, feedback, levels }: Assigned): string {
  return [combination, feedback, ...levels.values()].join(" ");
}

/** Attempts that differ in their run, or in a factor that the sheet lacks, are no repeats. */
function conditionsOf({ run, revision }: Required<Attempt>): string {
  return JSON.stringify([run.name, revision.parent, [...(revision.factors ?? [])]]);
}

function nameOf({ parent, child }: Revision): string {
  return child === undefined ? `An attempt from ${parent}` : `The attempt that made ${child}`;
}

/** An attempt that names no feedback was shown its target. */
function armOf({ factors }: Revision): { combination?: string; feedback: string } {
  return {
    combination: factors?.get("combination"),
    feedback: factors?.get("feedback") ?? "shown",
  };
}

function departureOf(
  attempt: Required<Attempt>,
  row: Assigned | undefined,
  crossed: readonly string[],
): Departure | undefined {
  const name = nameOf(attempt.revision);
  const target = levelOf(attempt, "target") ?? "none";
  const shown = levelOf(attempt, "shown") ?? "none";
  if (!row) {
    const { combination = "none", feedback } = armOf(attempt.revision);
    const levels = crossed.map((factor) => `, ${factor} ${levelOf(attempt, factor) ?? "none"}`);
    const after = `combination ${combination}, feedback ${feedback}${levels.join("")}, target ${target}`;
    return { kind: "assignment", what: `${name} is no row of the sheet.`, after };
  }
  if (row.target !== target) {
    const what = `${name} has another target than was drawn.`;
    return { kind: "assignment", what, before: row.target, after: target };
  }
  if (row.shown !== shown) {
    const what = `${name} was shown another failure than was drawn.`;
    return { kind: "assignment", what, before: row.shown, after: shown };
  }
  return undefined;
}
