// Evidence of directedness that stays valid however often a growing run is looked at.
import { expWithinRange, pFromLog } from "../../stats/conventions.js";
import { confidenceSequence, runningLogEValue, type Trial } from "../../stats/e-process.js";
import { openInterval, type OpenInterval } from "../shared/open-interval.js";

export interface AnytimeEvidence {
  eValue: number;
  /** Valid however often the run was looked at while it grew. */
  anytimeP: number;
  /** Odds ratios; valid at all looks at once. */
  confidenceSequence?: OpenInterval;
}

/** The e-value once each trial is in. */
export function runningEValues(trials: readonly Trial[]): number[] {
  return runningLogEValue(trials).map(expWithinRange);
}

export function anytimeEvidenceOf(trials: readonly Trial[]): AnytimeEvidence {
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
