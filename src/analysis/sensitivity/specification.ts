// The test of directedness under one set of choices.
import type { OrReason } from "../../engine/absence.js";
import type { Scope } from "../../engine/scope.js";
import { groupBy } from "../../model/collections.js";
import type { Revision } from "../../model/run.js";
import { TAIL, type Interval } from "../../stats/conventions.js";
import type { ExactTest } from "../../stats/exact-test.js";
import { isSignificant } from "../../stats/power.js";
import { limitsByGap } from "../directedness/difference-limits.js";
import { totalsIn, type DrawTotals } from "../directedness/draw-totals.js";
import { gapFunction } from "../directedness/gap.js";
import { UNINFORMATIVE } from "../directedness/revision-null.js";
import { compareScores } from "../directedness/score-directedness.js";
import { countsIn, drawsOf, exactTestOf, expectedIn, type Draws } from "../directedness/draws.js";
import type { RevisionTable } from "../shared/revision-tables.js";

export interface SpecificationEstimate {
  eligible: number;
  repaired: number;
  expected: number;
  /** The targets' repair rate minus the others' at the conditional odds ratio, in points. */
  points: number;
  /** The odds ratio's exact interval, in those points. */
  interval: Interval;
  p: number;
  significant: boolean;
}

/** The targets' change of score minus that of the other failures, in the scores' unit. */
export interface SpecificationScores {
  difference: number;
  interval?: Interval;
  p: number;
  monteCarloError: number;
  enumerated: boolean;
  significant: boolean;
}

export interface Specification {
  /** How it departs from the analysis as given: a level for each choice that does. */
  departures: { choice: string; level: string }[];
  runs: { run: string; eligible: number }[];
  pooled: OrReason<SpecificationEstimate, "eligible">;
  /** Where scores are graded. */
  scores?: SpecificationScores;
}

/** What all the specifications share. */
export interface Setting {
  runNames: readonly string[];
  sharedDraws: ReadonlyMap<Revision, number>;
  graded: boolean;
  scope: Scope;
}

/** All that the pooled estimate is made from. */
export interface Pooling {
  test: ExactTest;
  gapAt: (oddsRatio: number) => number;
  expected: number;
  totals: DrawTotals;
}

const NONE_ELIGIBLE = "No revision can be tested.";

/** The name of the choice to leave out one parent, by which its specifications are known. */
export const WITHOUT_PARENT = "without the parent";
/** Why a choice that needs outcomes or parents is unavailable. */
export const NOT_IN_COUNTS = "Counts don't hold it.";

export function specify(
  departures: Specification["departures"],
  eligible: readonly RevisionTable[],
  { runNames, sharedDraws, graded, scope }: Setting,
): Specification {
  const runs = eligibleByRun(eligible, runNames);
  if (eligible.length === 0) {
    return { departures, runs, pooled: { eligible: 0, reason: NONE_ELIGIBLE } };
  }
  const draws = drawsOf(eligible, sharedDraws);
  const scores = graded ? scoresOf(draws, scope) : undefined;
  return { departures, runs, pooled: estimateOf(poolingOf(draws), scope.options.alpha), scores };
}

export function eligibleByRun(
  eligible: readonly RevisionTable[],
  runNames: readonly string[],
): Specification["runs"] {
  const byRun = groupBy(eligible, ({ run }) => run);
  return runNames.map((run) => ({ run, eligible: byRun.get(run)?.length ?? 0 }));
}

function poolingOf(draws: Draws): Pooling {
  return {
    test: exactTestOf(draws),
    gapAt: gapFunction(countsIn(draws)),
    expected: expectedIn(draws),
    totals: totalsIn(draws),
  };
}

export function estimateOf(
  { test, gapAt, expected, totals }: Pooling,
  alpha: number,
): Specification["pooled"] {
  const { p, interval, oddsRatio } = test;
  if (oddsRatio === undefined) return { eligible: totals.revisions, reason: UNINFORMATIVE };
  const [low, high] = limitsByGap(interval, TAIL, gapAt, totals);
  return {
    eligible: totals.revisions,
    repaired: totals.repaired,
    expected,
    points: 100 * gapAt(oddsRatio),
    interval: [100 * low, 100 * high],
    p,
    significant: isSignificant(p, alpha),
  };
}

/** Undefined where some revisions are only counts, which hold no scores. */
export function scoresOf(draws: Draws, scope: Scope): SpecificationScores | undefined {
  if (!draws.every(({ tables }) => tables.every(({ origin }) => origin))) return undefined;
  const { difference, interval, p, monteCarloError, enumerated } = compareScores(draws, "", scope);
  const significant = isSignificant(p, scope.options.alpha);
  return { difference, interval, p, monteCarloError, enumerated, significant };
}
