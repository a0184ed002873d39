import type { AttemptRecord } from "../../engine/attempts.js";
import type { CoreResults } from "../../engine/core-results.js";
import type { TaskGrid } from "../../model/task-grid.js";
import { count } from "../../model/text.js";
import { ELIGIBLE, EXCLUSION_LABELS } from "../../report/sections/attempt-tables.js";
import { entriesOf, type RevisionNote } from "../../report/view.js";
import { gridLacksTargets } from "../shared/no-targets.view.js";
import type { DirectednessEntry } from "./compute.js";

/** The first analysis of directedness lists a run's attempts in the same order as its grid. */
export function revisionNotes(results: CoreResults, grid: TaskGrid): RevisionNote[] {
  if (gridLacksTargets(results, grid)) return [];
  const [entry] = entriesOf<DirectednessEntry>(results, "directedness");
  return entry?.attempts.filter(({ run }) => run === grid.run).map(noteOn) ?? [];
}

function noteOn({ counts, excluded }: AttemptRecord): RevisionNote {
  if (counts) {
    const targets = `${counts.targetsRepaired} of ${count(counts.targets, "target")}`;
    const others = `${counts.othersRepaired} of ${count(counts.others, "other failure")}`;
    return {
      status: ELIGIBLE,
      text: `Directedness: ${targets} repaired, and ${others} in the pool.`,
    };
  }
  if (!excluded) return {};
  const reason = EXCLUSION_LABELS[excluded];
  return { status: reason, text: `Directedness: could not be tested (${reason}).` };
}
