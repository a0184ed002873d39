// The specifications that leave out one run each. They are as many as the runs, so none goes through
// all the revisions: each is put together from what was computed once for every run.
import { groupBy, sumBy } from "../../model/collections.js";
import { exactTest } from "../../stats/exact-test.js";
import { sumsWithoutEach } from "../../stats/sums-without-each.js";
import { addTotals, totalsIn } from "../directedness/draw-totals.js";
import { areShared, drawsOf, expectedIn, nullsOf, repairedIn } from "../directedness/draws.js";
import { gapFunction } from "../directedness/gap.js";
import type { RevisionTable } from "../shared/revision-tables.js";
import {
  eligibleByRun,
  estimateOf,
  scoresOf,
  specify,
  type Pooling,
  type Setting,
  type Specification,
} from "./specification.js";
import type { SubsetChoice } from "./subset-choices.js";

/** With fewer runs, it saves next to nothing to share the work. */
const FEWEST_TO_SHARE = 10;

export function specifyWithoutEachRun(
  { choice, levels }: SubsetChoice,
  eligible: readonly RevisionTable[],
  setting: Setting,
): Specification[] {
  const { runNames, sharedDraws, graded, scope } = setting;
  const draws = drawsOf(eligible, sharedDraws);
  // The null of a shared draw depends on which of its revisions are kept.
  const sharesWork = levels.length >= FEWEST_TO_SHARE && !areShared(draws);
  const runs = levels.map(({ level }) => level);
  const poolings = sharesWork ? poolingsWithoutEach(runs, eligible) : [];
  const allRuns = eligibleByRun(eligible, runNames);
  return levels.map(({ level, keeps }, index) => {
    const departures = [{ choice, level }];
    const pooling = poolings[index];
    if (!pooling) return specify(departures, eligible.filter(keeps), setting);
    const keptDraws = graded ? draws.filter(({ tables }) => tables.every(keeps)) : undefined;
    return {
      departures,
      runs: allRuns.map((entry) => (entry.run === level ? { run: level, eligible: 0 } : entry)),
      pooled: estimateOf(pooling, scope.options.alpha),
      scores: keptDraws && scoresOf(keptDraws, scope),
    };
  });
}

/** For revisions that share no draw. It is undefined for a run that alone moves the sum far. */
function poolingsWithoutEach(
  runs: readonly string[],
  eligible: readonly RevisionTable[],
): (Pooling | undefined)[] {
  const byRun = groupBy(eligible, ({ run }) => run);
  const parts = runs.map((run) => {
    const tables = byRun.get(run)!;
    const draws = drawsOf(tables, new Map());
    return {
      tables,
      terms: nullsOf(draws),
      observed: repairedIn(draws),
      expected: expectedIn(draws),
      totals: totalsIn(draws),
    };
  });
  const gapWithout = gapsWithout(eligible);
  return Array.from(sumsWithoutEach(parts), (sum, index) => {
    if (!sum) return undefined;
    const others = parts.toSpliced(index, 1);
    const totals = others.map((part) => part.totals).reduce(addTotals);
    return {
      test: exactTest([sum], totals.repaired),
      gapAt: gapWithout(parts[index]!.tables),
      expected: sumBy(others, (part) => part.expected),
      totals,
    };
  });
}

/** gap(θ) of all the revisions but some. Many have the same counts, and those are computed once. */
function gapsWithout(
  eligible: readonly RevisionTable[],
): (leftOut: readonly RevisionTable[]) => Pooling["gapAt"] {
  const kinds = [...byCounts(eligible)].map(([key, alike]) => ({
    key,
    revisions: alike.length,
    gapAt: gapFunction([alike[0]!.counts]),
  }));
  return (leftOut) => {
    const dropped = byCounts(leftOut);
    return (oddsRatio) =>
      sumBy(kinds, ({ key, revisions, gapAt }) => {
        const kept = revisions - (dropped.get(key)?.length ?? 0);
        return kept * gapAt(oddsRatio);
      }) /
      (eligible.length - leftOut.length);
  };
}

function byCounts(tables: readonly RevisionTable[]): Map<string, RevisionTable[]> {
  return groupBy(tables, ({ counts }) => JSON.stringify(counts));
}
