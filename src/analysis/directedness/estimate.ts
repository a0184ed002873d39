import { sumBy } from "../../model/collections.js";
import type { RevisionCounts } from "../../model/counts.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import { expWithinRange, pFromLog, type Interval } from "../../stats/conventions.js";
import { bernoulli, hypergeometric, tiltedMean, type Discrete } from "../../stats/discrete.js";
import { confidenceSequence, runningLogEValue, type Trial } from "../../stats/e-process.js";
import { exactTest } from "../../stats/exact-test.js";
import { mean, sum } from "../../stats/libraries.js";
import { mantelHaenszel } from "../../stats/mantel-haenszel.js";
import { detectableOddsRatio, isSignificant, meanShift } from "../../stats/power.js";
import { givenMore } from "../../stats/screened.js";
import {
  absences,
  meanInterval,
  ONE_REVISION,
  openInterval,
  orNull,
  type Absent,
  type OpenInterval,
  type Scope,
} from "../../engine/quantity.js";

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

/** A revision's table, and whether the evidence is looked at once it is in. */
export interface Look {
  counts: RevisionCounts;
  look: boolean;
}

const POWER = 0.8;
const UNINFORMATIVE = "No child could have repaired more or fewer of its targets.";

/** `looks` is in the order of the run, and not empty. `subject` names it in warnings. */
export function estimateDirectedness(
  looks: readonly Look[],
  subject: string,
  scope: Scope,
): DirectednessEstimate {
  const tables = looks.map(({ counts }) => counts);
  const trials = looks.map(toTrial);
  const nulls = trials.map((trial) => trial.null);
  const targets = sumBy(tables, (table) => table.targets);
  const repaired = sumBy(tables, (table) => table.targetsRepaired);
  const otherRates = tables.map((t) => t.othersRepaired / t.others);
  const differences = tables.map((t, i) => t.targetsRepaired / t.targets - otherRates[i]!);

  const test = exactTest(nulls, repaired);
  const significant = isSignificant(test.p, scope.options.alpha);
  const oddsRatio = mantelHaenszel(
    tables.map((t) => [
      t.targetsRepaired,
      t.targets - t.targetsRepaired,
      t.othersRepaired,
      t.others - t.othersRepaired,
    ]),
  );
  const logEValues = runningLogEValue(trials);
  const highest = logEValues.reduce((top, e, i) => (trials[i]!.look ? Math.max(top, e) : top), 0);
  const sequence = confidenceSequence(trials);
  const inPoints = (theta: number): number => (100 * meanShift(nulls, theta)) / targets;
  const detectable = significant
    ? undefined
    : detectableOddsRatio(nulls, scope.options.alpha, POWER);
  const informative = nulls.filter((distribution) => distribution.logP.length > 1).length;

  const screened = tables[0]!.passes !== undefined;
  const expected = sum(tables.map((table) => table.targets * shareRepaired(table)));
  if (Math.min(repaired, targets - repaired) < 5 && !screened) {
    scope.warn(
      "few-events",
      `For ${subject}, fewer than 5 targets were repaired or fewer than 5 were not, so the ` +
        "bootstrap interval of the difference is far too narrow. Conclude from p and the odds " +
        "ratio's interval.",
    );
  }
  return {
    eligible: tables.length,
    informative,
    targets,
    repaired,
    expected: screened ? tiltedMean(nulls, 0) : expected,
    targetRate: repaired / targets,
    targetInterval: clopperPearson(repaired, targets),
    otherRate: mean(otherRates),
    otherInterval: meanInterval(otherRates, "directedness.otherInterval", subject, scope),
    difference: mean(differences),
    differenceInterval: meanInterval(
      differences,
      "directedness.differenceInterval",
      subject,
      scope,
    ),
    oddsRatio: oddsRatio === undefined ? undefined : orNull(oddsRatio),
    conditionalOddsRatio: test.oddsRatio === undefined ? undefined : orNull(test.oddsRatio),
    oddsRatioInterval: openInterval(test.interval),
    p: test.p,
    significant,
    eValue: expWithinRange(logEValues.at(-1)!),
    anytimeP: pFromLog(-highest),
    confidenceSequence: sequence && openInterval(sequence),
    upperBound:
      significant || informative === 0
        ? undefined
        : { oddsRatio: orNull(test.interval[1]), points: inPoints(test.interval[1]) },
    detectable:
      detectable === undefined
        ? undefined
        : { oddsRatio: detectable, points: inPoints(detectable) },
    unadjusted: screened
      ? { expected, p: exactTest(tables.map(plainNull), repaired).p }
      : undefined,
    ...absences({
      otherInterval: tables.length < 2 && ONE_REVISION,
      differenceInterval: tables.length < 2 && ONE_REVISION,
      oddsRatio: oddsRatio === undefined && UNINFORMATIVE,
      conditionalOddsRatio: test.oddsRatio === undefined && UNINFORMATIVE,
      confidenceSequence: !sequence && "No single odds ratio fits every stage of the run.",
      upperBound: informative === 0 && UNINFORMATIVE,
      detectable:
        !significant &&
        detectable === undefined &&
        "No outcome of these revisions could have been significant.",
    }),
  };
}

/** The e-value once each revision is in. */
export function runningEValue(looks: readonly Look[]): number[] {
  return runningLogEValue(looks.map(toTrial)).map(expWithinRange);
}

function shareRepaired(table: RevisionCounts): number {
  const weight = table.targetWeight ?? 1;
  return (
    (weight * table.targetsRepaired + table.othersRepaired) /
    (weight * table.targets + table.others)
  );
}

function toTrial({ counts, look }: Look): Trial {
  return { observed: counts.targetsRepaired, null: nullOf(counts), look };
}

/** The repairs among the targets, if the child's repairs ignored which failures were drawn. */
export function nullOf(table: RevisionCounts): Discrete {
  const { targets, targetsRepaired, others, othersRepaired, passes, passesBroken, passesShown } =
    table;
  if (passes === undefined) return plainNull(table);
  // The child was accepted because it repaired more of the tasks shown than it broke.
  return givenMore(
    [targets + others, targetsRepaired + othersRepaired, targets],
    [passes, passesBroken!, passesShown!],
  );
}

function plainNull(table: RevisionCounts): Discrete {
  const { targets, targetsRepaired, others, othersRepaired } = table;
  if (targets === 1) return bernoulli(shareRepaired(table));
  return hypergeometric(targets + others, targetsRepaired + othersRepaired, targets);
}
