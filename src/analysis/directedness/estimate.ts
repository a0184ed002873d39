// The statistics of directedness, from the 2×2 tables of eligible revisions.
import { absences, type Absent } from "../../engine/absence.js";
import type { Scope } from "../../engine/scope.js";
import { sumBy } from "../../model/collections.js";
import type { RevisionCounts } from "../../model/counts.js";
import type { Warn } from "../../model/problems.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import type { Interval } from "../../stats/conventions.js";
import { tiltedMean, type Discrete } from "../../stats/discrete.js";
import { exactTest } from "../../stats/exact-test.js";
import { mean, sum } from "../../stats/libraries.js";
import { mantelHaenszel, type TwoByTwo } from "../../stats/mantel-haenszel.js";
import { detectableOddsRatio, isSignificant } from "../../stats/power.js";
import { meanInterval, ONE_REVISION } from "../shared/mean-interval.js";
import { nullIfInfinite, openInterval, type OpenInterval } from "../shared/open-interval.js";
import { anytimeEvidenceOf, trialOf, type Look } from "./anytime.js";
import {
  oddsRatioInPoints,
  shareRepaired,
  UNINFORMATIVE,
  unscreenedNullOf,
} from "./revision-null.js";

/** Was the target repaired more often than the parent's other failures? */
export interface DirectednessEstimate {
  eligible: number;
  /** Revisions whose targets could have fared otherwise. Only these bear on the tests. */
  informative: number;
  targets: number;
  repaired: number;
  /** Targets that would be repaired, on average, if they were like any other failure, given any screening. */
  expected: number;
  targetRate: number;
  /** Clopper–Pearson. A reference only: it ignores adaptive sampling. */
  targetInterval: Interval;
  /** The mean over revisions of the share of other failures repaired. */
  otherRate: number;
  /** Bootstrap over revisions. Descriptive only. */
  otherInterval?: Interval;
  /** The mean over revisions of the target's rate minus the others'. */
  difference: number;
  /** Bootstrap over revisions. Descriptive only. */
  differenceInterval?: Interval;
  /** Mantel–Haenszel. `null` is infinite. */
  oddsRatio?: number | null;
  /** The conditional maximum-likelihood estimate. `null` is infinite. */
  conditionalOddsRatio?: number | null;
  /** Exact and conditional. */
  oddsRatioInterval: OpenInterval;
  /** Exact and one-sided. */
  p: number;
  /** Whether `p` is at most alpha. */
  significant: boolean;
  eValue: number;
  /** Valid however often the run was looked at while it grew. */
  anytimeP: number;
  /** Odds ratios; valid at all looks at once. */
  confidenceSequence?: OpenInterval;
  /** Beside a non-significant result: the interval's upper end, and its worth in points. */
  upperBound?: { oddsRatio: number | null; points: number };
  /** Beside a non-significant result: the smallest effect found with 80% power. */
  detectable?: { oddsRatio: number; points: number };
  /** Where children were screened: what the plain test would give. It is biased. */
  unadjusted?: { expected: number; p: number };
  absent?: Absent;
}

type RateComparison = Pick<
  DirectednessEstimate,
  "otherRate" | "otherInterval" | "difference" | "differenceInterval"
>;

/** The power at which an effect counts as detectable. */
const POWER = 0.8;

/** With fewer targets repaired, or fewer not, the bootstrap of the difference fails. */
const ENOUGH_EVENTS = 5;

/** `looks` is in the order of the run, and not empty. `label` names the estimate in warnings. */
export function estimateDirectedness(
  looks: readonly Look[],
  label: string,
  scope: Scope,
): DirectednessEstimate {
  const { alpha } = scope.options;
  const tables = looks.map(({ counts }) => counts);
  const trials = looks.map(trialOf);
  const nulls = trials.map((trial) => trial.null);
  const informative = nulls.filter((distribution) => distribution.logP.length > 1).length;
  const targets = sumBy(tables, (table) => table.targets);
  const repaired = sumBy(tables, (table) => table.targetsRepaired);
  const screened = tables[0]!.passes !== undefined;
  if (!screened) warnOfFewEvents(repaired, targets, label, scope.warn);

  const test = exactTest(nulls, repaired);
  const significant = isSignificant(test.p, alpha);
  const oddsRatio = mantelHaenszel(tables.map(twoByTwoOf));
  const estimate: DirectednessEstimate = {
    eligible: tables.length,
    informative,
    targets,
    repaired,
    expected: screened ? tiltedMean(nulls, 0) : unscreenedExpectation(tables),
    targetRate: repaired / targets,
    targetInterval: clopperPearson(repaired, targets),
    ...compareRates(tables, label, scope),
    oddsRatio: oddsRatio === undefined ? undefined : nullIfInfinite(oddsRatio),
    conditionalOddsRatio: test.oddsRatio === undefined ? undefined : nullIfInfinite(test.oddsRatio),
    oddsRatioInterval: openInterval(test.interval),
    p: test.p,
    significant,
    ...anytimeEvidenceOf(trials),
  };
  if (!significant) {
    if (informative > 0) estimate.upperBound = upperBoundOf(test.interval, nulls, targets);
    estimate.detectable = detectableEffect(nulls, targets, alpha);
  }
  if (screened) estimate.unadjusted = unadjustedTest(tables, repaired);
  return { ...estimate, ...absencesIn(estimate) };
}

function warnOfFewEvents(repaired: number, targets: number, label: string, warn: Warn): void {
  if (Math.min(repaired, targets - repaired) >= ENOUGH_EVENTS) return;
  warn(
    "few-events",
    `For ${label}, fewer than ${ENOUGH_EVENTS} targets were repaired or fewer than ` +
      `${ENOUGH_EVENTS} were not, so the bootstrap interval of the difference is far too narrow. ` +
      "Conclude from p and the odds ratio's interval.",
  );
}

function twoByTwoOf(table: RevisionCounts): TwoByTwo {
  const { targets, targetsRepaired, others, othersRepaired } = table;
  return [targetsRepaired, targets - targetsRepaired, othersRepaired, others - othersRepaired];
}

function unscreenedExpectation(tables: readonly RevisionCounts[]): number {
  return sum(tables.map((table) => table.targets * shareRepaired(table)));
}

function compareRates(
  tables: readonly RevisionCounts[],
  label: string,
  scope: Scope,
): RateComparison {
  const otherRates = tables.map((table) => table.othersRepaired / table.others);
  const differences = tables.map(
    (table, index) => table.targetsRepaired / table.targets - otherRates[index]!,
  );
  return {
    otherRate: mean(otherRates),
    otherInterval: meanInterval(otherRates, "directedness.otherInterval", label, scope),
    difference: mean(differences),
    differenceInterval: meanInterval(differences, "directedness.differenceInterval", label, scope),
  };
}

function upperBoundOf(
  [, high]: Interval,
  nulls: readonly Discrete[],
  targets: number,
): DirectednessEstimate["upperBound"] {
  return { oddsRatio: nullIfInfinite(high), points: oddsRatioInPoints(high, nulls, targets) };
}

function detectableEffect(
  nulls: readonly Discrete[],
  targets: number,
  alpha: number,
): DirectednessEstimate["detectable"] {
  const oddsRatio = detectableOddsRatio(nulls, alpha, POWER);
  if (oddsRatio === undefined) return undefined;
  return { oddsRatio, points: oddsRatioInPoints(oddsRatio, nulls, targets) };
}

function unadjustedTest(
  tables: readonly RevisionCounts[],
  repaired: number,
): DirectednessEstimate["unadjusted"] {
  const { p } = exactTest(tables.map(unscreenedNullOf), repaired);
  return { expected: unscreenedExpectation(tables), p };
}

function absencesIn(estimate: DirectednessEstimate): { absent?: Absent } {
  return absences({
    otherInterval: !estimate.otherInterval && ONE_REVISION,
    differenceInterval: !estimate.differenceInterval && ONE_REVISION,
    oddsRatio: estimate.oddsRatio === undefined && UNINFORMATIVE,
    conditionalOddsRatio: estimate.conditionalOddsRatio === undefined && UNINFORMATIVE,
    confidenceSequence:
      !estimate.confidenceSequence && "No single odds ratio fits every stage of the run.",
    upperBound: estimate.informative === 0 && UNINFORMATIVE,
    detectable:
      !estimate.significant &&
      !estimate.detectable &&
      "No outcome of these revisions could have been significant.",
  });
}
