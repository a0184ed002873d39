// Evidence of directedness that stays valid however often a growing run is looked at.
import type { RevisionCounts } from "../../model/counts.js";
import { comparePositions, type Position } from "../../model/run.js";
import { expWithinRange, pFromLog } from "../../stats/conventions.js";
import { confidenceSequence, runningLogEValue, type Trial } from "../../stats/e-process.js";
import { openInterval, type OpenInterval } from "../shared/open-interval.js";
import { nullOf } from "./revision-null.js";

type PositionedTable = Position & { counts: RevisionCounts };

/** A revision's table, and whether the evidence is looked at once it is in. */
export interface Look {
  counts: RevisionCounts;
  look: boolean;
}

/**
 * Evidence is looked at only where the order is known: not between revisions that have the same
 * step and no id, and over several runs only at the end.
 */
export function looksOf(tables: readonly PositionedTable[], oneRun: boolean): Look[] {
  return tables.map((table, index) => {
    const next = tables[index + 1];
    return { counts: table.counts, look: !next || (oneRun && comparePositions(table, next) !== 0) };
  });
}

export function trialOf({ counts, look }: Look): Trial {
  return { observed: counts.targetsRepaired, null: nullOf(counts), look };
}

/** One run's e-value once each revision is in. */
export function runningEValues(tables: readonly PositionedTable[]): number[] {
  const trials = looksOf(tables, true).map(trialOf);
  return runningLogEValue(trials).map(expWithinRange);
}

export function anytimeEvidenceOf(trials: readonly Trial[]): {
  eValue: number;
  anytimeP: number;
  confidenceSequence?: OpenInterval;
} {
  const logEValues = runningLogEValue(trials);
  let highestSeen = 0;
  for (const [index, logEValue] of logEValues.entries()) {
    if (trials[index]!.look) highestSeen = Math.max(highestSeen, logEValue);
  }
  const sequence = confidenceSequence(trials);
  return {
    eValue: expWithinRange(logEValues.at(-1)!),
    anytimeP: pFromLog(-highestSeen),
    confidenceSequence: sequence && openInterval(sequence),
  };
}
