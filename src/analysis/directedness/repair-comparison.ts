// The statistics of directedness, from the 2×2 tables of eligible revisions.
import { absences, type Absent } from "../../engine/absence.js";
import type { Scope } from "../../engine/scope.js";
import { sumBy } from "../../model/collections.js";
import type { RevisionCounts } from "../../model/counts.js";
import type { Warn } from "../../model/problems.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import { TAIL, type Interval } from "../../stats/conventions.js";
import { upperTail } from "../../stats/exact-test.js";
import { mean } from "../../stats/libraries.js";
import { mantelHaenszel, type TwoByTwo } from "../../stats/mantel-haenszel.js";
import { isSignificant } from "../../stats/power.js";
import { usesBootstrap } from "../shared/bootstrap-intervals.js";
import { meanInterval, whyNoInterval } from "../shared/mean-interval.js";
import { nullIfInfinite, openInterval, type OpenInterval } from "../shared/open-interval.js";
import { intervalOverDraws } from "../shared/redraws.js";
import { differenceLimits } from "./difference-limits.js";
import { UNINFORMATIVE, unscreenedExpectation, unscreenedNullOf } from "./revision-null.js";
import { countsIn, exactTestOf, expectedIn, informativeIn, type Draws } from "./draws.js";

/** Was the target repaired more often than the parent's other failures? */
export interface RepairComparison {
  eligible: number;
  /** Draws whose targets could have fared otherwise. Only these bear on the tests. */
  informative: number;
  targets: number;
  repaired: number;
  /** Targets that would be repaired, on average, if they were like any other failure, given any screening. */
  expected: number;
  targetRate: number;
  /** Clopper–Pearson. A reference only: it ignores adaptive sampling, and shared draws. */
  targetInterval: Interval;
  /** The mean over revisions of the share of other failures repaired. */
  otherRate: number;
  otherInterval?: Interval;
  /** The mean over revisions of the target's rate minus the others'. */
  difference: number;
  /** The odds ratio's interval as a difference of rates, unless the plan asks for a bootstrap. */
  differenceInterval?: Interval;
  /** Mantel–Haenszel. `null` is infinite. */
  oddsRatio?: number | null;
  /** The conditional maximum-likelihood estimate. `null` is infinite. */
  conditionalOddsRatio?: number | null;
  /** Exact and conditional. */
  oddsRatioInterval: OpenInterval;
  /** Exact and one-sided. */
  p: number;
  /** Whether `p` is at most alpha. It is no verdict. */
  significant: boolean;
  /** Where children were screened: what the plain test would give. It is biased. */
  unadjusted?: { expected: number; p: number };
  absent?: Absent;
}

type RateComparison = Pick<
  RepairComparison,
  "otherRate" | "otherInterval" | "difference" | "differenceInterval"
>;

/** With fewer targets repaired, or fewer not, the bootstrap of the difference fails. */
const ENOUGH_EVENTS = 5;

/** `draws` is not empty. `label` names the estimate in warnings. */
export function compareRepairs(draws: Draws, label: string, scope: Scope): RepairComparison {
  const tables = countsIn(draws);
  const targets = sumBy(tables, (table) => table.targets);
  const repaired = sumBy(tables, (table) => table.targetsRepaired);
  const screened = tables.some((table) => table.passes !== undefined);
  if (usesBootstrap(scope) && !screened) warnOfFewEvents(repaired, targets, label, scope.warn);

  const test = exactTestOf(draws);
  const oddsRatio = mantelHaenszel(tables.map(twoByTwoOf));
  const comparison: RepairComparison = {
    eligible: tables.length,
    informative: informativeIn(draws),
    targets,
    repaired,
    expected: expectedIn(draws),
    targetRate: repaired / targets,
    targetInterval: clopperPearson(repaired, targets),
    ...compareRates(draws, test.oddsRatio === undefined ? undefined : test.interval, label, scope),
    oddsRatio: oddsRatio === undefined ? undefined : nullIfInfinite(oddsRatio),
    conditionalOddsRatio: test.oddsRatio === undefined ? undefined : nullIfInfinite(test.oddsRatio),
    oddsRatioInterval: openInterval(test.interval),
    p: test.p,
    significant: isSignificant(test.p, scope.options.alpha),
    unadjusted: screened ? unadjustedTest(tables, repaired) : undefined,
  };
  return { ...comparison, ...absencesIn(comparison, draws.length, scope) };
}

function warnOfFewEvents(repaired: number, targets: number, label: string, warn: Warn): void {
  if (Math.min(repaired, targets - repaired) >= ENOUGH_EVENTS) return;
  warn(
    "few-events",
    `Fewer than ${ENOUGH_EVENTS} targets were repaired, or fewer than ${ENOUGH_EVENTS} were not, so the ` +
      "bootstrap interval of the difference is far too narrow. Conclude from the verdict and the odds " +
      "ratio's interval.",
    label,
  );
}

function twoByTwoOf(table: RevisionCounts): TwoByTwo {
  const { targets, targetsRepaired, others, othersRepaired } = table;
  return [targetsRepaired, targets - targetsRepaired, othersRepaired, others - othersRepaired];
}

function otherRateIn(counts: RevisionCounts): number {
  return counts.othersRepaired / counts.others;
}

function compareRates(
  draws: Draws,
  oddsRatios: Interval | undefined,
  label: string,
  scope: Scope,
): RateComparison {
  const otherRates = draws.map(({ tables }) => tables.map(({ counts }) => otherRateIn(counts)));
  const differences = countsIn(draws).map(
    (table) => table.targetsRepaired / table.targets - otherRateIn(table),
  );
  const otherInterval = intervalOverDraws(otherRates, "directedness.otherInterval", label, scope);
  return {
    otherRate: mean(otherRates.flat()),
    otherInterval: otherInterval && [Math.max(0, otherInterval[0]), Math.min(1, otherInterval[1])],
    difference: mean(differences),
    differenceInterval: usesBootstrap(scope)
      ? meanInterval(differences, "directedness.differenceInterval", label, scope)
      : oddsRatios && differenceLimits(oddsRatios, TAIL, draws),
  };
}

function unadjustedTest(
  tables: readonly RevisionCounts[],
  repaired: number,
): RepairComparison["unadjusted"] {
  const p = upperTail(tables.map(unscreenedNullOf), repaired);
  return { expected: unscreenedExpectation(tables), p };
}

function absencesIn(
  comparison: RepairComparison,
  draws: number,
  scope: Scope,
): { absent?: Absent } {
  const whyNoDifference = usesBootstrap(scope) ? whyNoInterval(draws) : UNINFORMATIVE;
  return absences({
    otherInterval: !comparison.otherInterval && whyNoInterval(draws),
    differenceInterval: !comparison.differenceInterval && whyNoDifference,
    oddsRatio: comparison.oddsRatio === undefined && UNINFORMATIVE,
    conditionalOddsRatio: comparison.conditionalOddsRatio === undefined && UNINFORMATIVE,
  });
}
