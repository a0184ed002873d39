// The tests of directedness, from each revision's counts alone.
import { expWithinRange, pFromLog, type Interval } from "../conventions.js";
import { hypergeometric, tiltedMean } from "../discrete.js";
import { confidenceSequence, runningLogEValue, type Trial } from "../e-process.js";
import { exactTest } from "../exact-test.js";
import { sum } from "../libraries.js";
import { mantelHaenszel } from "../mantel-haenszel.js";
import {
  checkList,
  checkNoMore,
  checkWholeNumber,
  describe,
  LARGEST_COUNT,
} from "./argument-checks.js";

/** One revision whose targets were drawn at random from its parent's failures, and weren't screened. */
export interface RevisionTable {
  targets: number;
  targetsRepaired: number;
  /** The parent's other failures that the child was evaluated on. */
  others: number;
  othersRepaired: number;
}

export interface DirectednessTest {
  repaired: number;
  /** The targets that would be repaired, on average, if they were like any other failure. */
  expected: number;
  /** Exact and one-sided. */
  p: number;
  /** Mantel and Haenszel's. It may be Infinity. Absent if no revision could have fared otherwise. */
  oddsRatio?: number;
  /** The conditional maximum-likelihood estimate, which is the one that R reports. */
  conditionalOddsRatio?: number;
  /** Exact, two-sided and 95%. */
  oddsRatioInterval: Interval;
}

/**
 * Were the targets repaired more often than the other failures? This is the exact conditional test
 * of a common odds ratio (Birch, 1964, JRSS B 26, 313–324), as R's
 * `mantelhaen.test(exact = TRUE, alternative = "greater")` gives it.
 *
 * @example
 * directednessTest([
 *   { targets: 1, targetsRepaired: 1, others: 9, othersRepaired: 1 },
 *   { targets: 1, targetsRepaired: 1, others: 3, othersRepaired: 0 },
 * ]).p; // 0.05
 */
export function directednessTest(
  revisions: readonly RevisionTable[],
  ...extra: never[]
): DirectednessTest {
  checkNoMore("directednessTest", extra);
  const trials = trialsOf(revisions);
  const nulls = trials.map((trial) => trial.null);
  const repaired = sum(trials.map(({ observed }) => observed));
  const { p, oddsRatio: conditionalOddsRatio, interval } = exactTest(nulls, repaired);
  const oddsRatio = mantelHaenszel(
    revisions.map(({ targets, targetsRepaired, others, othersRepaired }) => [
      targetsRepaired,
      targets - targetsRepaired,
      othersRepaired,
      others - othersRepaired,
    ]),
  );
  return {
    repaired,
    expected: tiltedMean(nulls, 0),
    p,
    oddsRatio,
    conditionalOddsRatio,
    oddsRatioInterval: interval,
  };
}

export interface AnytimeTest {
  /** The evidence against an odds ratio of 1, after each revision. */
  eValues: number[];
  /** One over the highest e-value so far. It holds however often the run was looked at. */
  anytimeP: number;
  /** The odds ratios that no look has rejected, at 95%. Absent if every one has been. */
  confidenceSequence?: Interval;
}

/**
 * The same question for a run that is watched as it grows, with its revisions in order. The e-value
 * is a mixture of likelihood ratios, so Ville's inequality holds for it (Ramdas, Grünwald, Vovk and
 * Shafer, 2023, Statistical Science 38, 576–601).
 *
 * @example
 * const repairedAlone = { targets: 1, targetsRepaired: 1, others: 9, othersRepaired: 0 };
 * anytimeTest([repairedAlone, repairedAlone, repairedAlone]).anytimeP < 0.05; // true
 */
export function anytimeTest(revisions: readonly RevisionTable[], ...extra: never[]): AnytimeTest {
  checkNoMore("anytimeTest", extra);
  const trials = trialsOf(revisions);
  const logEValues = runningLogEValue(trials);
  const highest = logEValues.reduce((top, logEValue) => Math.max(top, logEValue), 0);
  return {
    eValues: logEValues.map(expWithinRange),
    anytimeP: pFromLog(-highest),
    confidenceSequence: confidenceSequence(trials),
  };
}

function trialsOf(revisions: readonly RevisionTable[]): Trial[] {
  checkList("revisions", revisions, "{ targets, targetsRepaired, others, othersRepaired }");
  return Array.from(revisions, (revision, index) => {
    checkRevision(revision, `revisions[${index}]`);
    const { targets, targetsRepaired, others, othersRepaired } = revision;
    const repairs = hypergeometric(targets + others, targetsRepaired + othersRepaired, targets);
    return { observed: targetsRepaired, null: repairs, look: true };
  });
}

function checkRevision(revision: RevisionTable, name: string): void {
  if (typeof revision !== "object" || revision === null) {
    throw new RangeError(`${name} is ${describe(revision)}. Give an object with its four counts.`);
  }
  const { targets, targetsRepaired, others, othersRepaired } = revision;
  checkWholeNumber(`${name}.targets`, targets, 1, LARGEST_COUNT);
  checkWholeNumber(`${name}.targetsRepaired`, targetsRepaired, 0, targets);
  checkWholeNumber(`${name}.others`, others, 1, LARGEST_COUNT);
  checkWholeNumber(`${name}.othersRepaired`, othersRepaired, 0, others);

  // The counts in an analysis's results may carry these, and ignoring them would give a wrong p.
  const { targetWeight = 1, passes } = revision as { targetWeight?: unknown; passes?: unknown };
  if (targetWeight !== 1 || passes !== undefined) {
    throw new RangeError(
      `${name} was drawn with a weight, or screened. Give it to analyze, in a table of counts.`,
    );
  }
}
