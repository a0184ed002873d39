// Evidence of directedness that stays valid however often a growing run is looked at.
import { comparePositions } from "../../model/run.js";
import { expWithinRange, pFromLog } from "../../stats/conventions.js";
import { confidenceSequence, runningLogEValue, type Trial } from "../../stats/e-process.js";
import { openInterval, type OpenInterval } from "../shared/open-interval.js";
import { areShared, oddsRatioFunction, type Draws } from "./draws.js";

export interface AnytimeEvidence {
  eValue: number;
  /** Valid however often the run was looked at while it grew. */
  anytimeP: number;
  /** Odds ratios; valid at all looks at once. */
  confidenceSequence?: OpenInterval;
}

/**
 * Evidence is looked at only where the order is known: not between revisions that have the same
 * step and no id, and over several runs or shared draws only at the end.
 */
function trialsOf(draws: Draws): Trial[] {
  const firsts = draws.map(({ tables }) => tables[0]!);
  const inOrder = !areShared(draws) && firsts.every(({ run }) => run === firsts[0]!.run);
  return draws.map((draw, index) => {
    const next = firsts[index + 1];
    return { ...draw, look: !next || (inOrder && comparePositions(firsts[index]!, next) !== 0) };
  });
}

/** The e-value once each draw is in. */
export function runningEValues(draws: Draws): number[] {
  return runningLogEValue(trialsOf(draws)).map(expWithinRange);
}

export function anytimeEvidenceOf(draws: Draws): AnytimeEvidence {
  const trials = trialsOf(draws);
  const logEValues = runningLogEValue(trials);
  let highestSeen = 0;
  for (const [index, logEValue] of logEValues.entries()) {
    if (trials[index]!.look) highestSeen = Math.max(highestSeen, logEValue);
  }
  const sequence = confidenceSequence(trials);
  const oddsRatioAt = oddsRatioFunction(draws);
  return {
    eValue: expWithinRange(logEValues.at(-1)!),
    anytimeP: pFromLog(-highestSeen),
    confidenceSequence:
      sequence && openInterval([oddsRatioAt(sequence[0]), oddsRatioAt(sequence[1])]),
  };
}
