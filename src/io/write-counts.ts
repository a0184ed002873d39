import {
  MINIBATCH_COUNTS,
  SCREENING_COUNTS,
  type RevisionCounts,
  type ScreeningFacts,
  type UnshownCounts,
} from "../model/counts.js";
import type { Position, RunInfo } from "../model/run.js";
import { FORMAT_VERSION } from "../model/version.js";
import { csvTable, type CsvColumn } from "./write-csv.js";

export interface CountsRow extends Position {
  run: Omit<RunInfo, "format"> & { screening?: ScreeningFacts; flaw?: string };
  counts: RevisionCounts;
}

/** `counts.csv`: a 2×2 table for each eligible revision. An assumed draw is left empty. */
export function countsCsv(rows: readonly CountsRow[]): string {
  // A run's note can be long, so only its first row holds it.
  const firstRows = new Map(rows.toReversed().map((row) => [row.run.name, row]));
  return csvTable<CountsRow>(
    rows,
    [
      ["run", ({ run }) => run.name],
      ["draw", ({ run }) => run.draw],
      ["step", ({ step }) => step],
      ["revision", ({ child }) => child],
      ["targets", ({ counts }) => counts.targets],
      ["targets_repaired", ({ counts }) => counts.targetsRepaired],
      ["others", ({ counts }) => counts.others],
      ["others_repaired", ({ counts }) => counts.othersRepaired],
      ["target_weight", ({ counts }) => counts.targetWeight ?? 1],
      ["format_version", () => FORMAT_VERSION],
    ],
    [
      ["passes", ({ counts }) => counts.passes],
      ["passes_shown", ({ counts }) => counts.passesShown],
      ["passes_broken", ({ counts }) => counts.passesBroken],
      ["same_tasks", ({ run }) => run.screening?.sameTasks],
      ...Object.entries(SCREENING_COUNTS).map(([key, name]): CsvColumn<CountsRow> => [
        name,
        ({ run }) => run.screening?.[key as keyof ScreeningFacts],
      ]),
      ...Object.entries(MINIBATCH_COUNTS).map(([key, name]): CsvColumn<CountsRow> => [
        name,
        ({ counts }) => counts.byMinibatches?.[key as keyof UnshownCounts],
      ]),
      ["flaw", ({ run }) => run.flaw],
      ["reevaluated", ({ run }) => run.reevaluated],
      ["simulated", ({ run }) => run.simulated || undefined],
      ["note", (row) => (firstRows.get(row.run.name) === row ? row.run.note : undefined)],
    ],
  );
}
