// The units of the exact test: each draw of targets, with its count of repairs and that count's null.
import { sumBy } from "../../model/collections.js";
import type { RevisionCounts } from "../../model/counts.js";
import type { Revision } from "../../model/run.js";
import { tiltForMean } from "../../stats/convolution.js";
import { tiltedMean, weightedCounts, type Discrete } from "../../stats/discrete.js";
import { exactTest, type ExactTest } from "../../stats/exact-test.js";
import { redrawOf, sharedRedraws } from "../shared/redraws.js";
import { byDraw, type RevisionTable } from "../shared/revision-tables.js";
import { nullOf, unscreenedExpectation } from "./revision-null.js";

export interface TestedDraw {
  /** The eligible revisions that were given it: as a rule, one. */
  tables: RevisionTable[];
  observed: number;
  null: Discrete;
}

export type Draws = readonly TestedDraw[];

export function drawsOf(
  eligible: readonly RevisionTable[],
  sharedDraws: ReadonlyMap<Revision, number>,
): Draws {
  return byDraw(eligible, sharedDraws).map((tables) => ({
    tables,
    observed: sumBy(tables, ({ counts }) => counts.targetsRepaired),
    null: tables.length === 1 ? nullOf(tables[0]!.counts) : sharedNullOf(tables),
  }));
}

/** Each failure could have been the draw's target, and counts the children that passed it. */
function sharedNullOf(tables: readonly RevisionTable[]): Discrete {
  const passesByChild = tables.map(({ origin }) =>
    origin!.members().map((member) => redrawOf(member, Number(member.repaired), origin!)),
  );
  return weightedCounts(sharedRedraws(passesByChild));
}

export function nullsOf(draws: Draws): Discrete[] {
  return draws.map((draw) => draw.null);
}

export function countsIn(draws: Draws): RevisionCounts[] {
  return draws.flatMap(({ tables }) => tables.map(({ counts }) => counts));
}

export function repairedIn(draws: Draws): number {
  return sumBy(draws, ({ observed }) => observed);
}

/** The draws whose targets could have fared otherwise. */
export function informativeIn(draws: Draws): number {
  return draws.filter((draw) => draw.null.logP.length > 1).length;
}

/** The targets that chance would repair. */
export function expectedIn(draws: Draws): number {
  const tables = countsIn(draws);
  const isPlain = !areShared(draws) && tables.every(({ passes }) => passes === undefined);
  return isPlain ? unscreenedExpectation(tables) : tiltedMean(nullsOf(draws), 0);
}

export function areShared(draws: Draws): boolean {
  return draws.some(({ tables }) => tables.length > 1);
}

/**
 * Turns a tilt of the draws' nulls into an odds ratio of repair. They are one thing unless draws are
 * shared. Then easy tasks pass on many children at once, a smaller tilt gives as many repairs, and
 * the odds ratio is the one that would give those repairs in separate draws.
 */
export function oddsRatioFunction(draws: Draws): (tilt: number) => number {
  if (!areShared(draws)) return (tilt) => tilt;
  const together = nullsOf(draws);
  const apart = countsIn(draws).map(nullOf);
  const offset = tiltedMean(apart, 0) - tiltedMean(together, 0);
  return (tilt) => {
    if (tilt === 0 || tilt === Infinity) return tilt;
    return Math.exp(tiltForMean(apart, tiltedMean(together, Math.log(tilt)) + offset));
  };
}

/** The exact test, with its estimate and interval as odds ratios of repair. */
export function exactTestOf(draws: Draws): ExactTest {
  const { p, oddsRatio, interval } = exactTest(nullsOf(draws), repairedIn(draws));
  const oddsRatioAt = oddsRatioFunction(draws);
  return {
    p,
    oddsRatio: oddsRatio && oddsRatioAt(oddsRatio),
    interval: [oddsRatioAt(interval[0]), oddsRatioAt(interval[1])],
  };
}
