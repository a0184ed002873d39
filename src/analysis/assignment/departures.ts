// Where a study's attempts differ from the sheet that was drawn for it.
import { levelOf, type Attempt, type Selector } from "../../engine/filter.js";
import { gradersOf, type Subject } from "../../engine/subject.js";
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

/** Attempts are matched to the sheet by their parent, `combination` and `feedback`. */
export function departuresFrom(
  sheet: readonly Assigned[],
  subjects: readonly Subject[],
  selects: Selector,
): { attempts: number; departures: Departure[] } {
  const parents = new Set(sheet.map((row) => row.parent));
  const attempts = gradersOf(subjects).flatMap(({ run }) =>
    run.revisions
      .filter((revision) => selects(run, revision) && parents.has(revision.parent))
      .map((revision) => ({ run, revision })),
  );

  const departures: Departure[] = [];
  const unusedRows = new Set(sheet);
  for (const attempt of attempts) {
    const row = rowFor(attempt.revision, sheet);
    if (row) unusedRows.delete(row);
    const departure = departureOf(attempt, row);
    if (departure) departures.push(departure);
  }
  if (unusedRows.size > 0) {
    const names = [...unusedRows].map(({ combination, feedback }) => `${combination} ${feedback}`);
    const what = `No attempt has ${count(names.length, "row")} of the sheet: ${listOf(names)}.`;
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
      row.feedback === feedback,
  );
}

/** An attempt that names no feedback was shown its target. */
function armOf({ factors }: Revision): { combination?: string; feedback: string } {
  return {
    combination: factors?.get("combination"),
    feedback: factors?.get("feedback") ?? "shown",
  };
}

function departureOf(attempt: Required<Attempt>, row: Assigned | undefined): Departure | undefined {
  const { parent, child } = attempt.revision;
  const name = child === undefined ? `An attempt from ${parent}` : `The attempt that made ${child}`;
  const target = levelOf(attempt, "target") ?? "none";
  const shown = levelOf(attempt, "shown") ?? "none";
  if (!row) {
    const { combination = "none", feedback } = armOf(attempt.revision);
    const after = `combination ${combination}, feedback ${feedback}, target ${target}`;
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
