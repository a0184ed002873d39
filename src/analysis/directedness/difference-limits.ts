// Limits for the targets' repair rate minus the other failures', from those of the odds ratio.
import { sumBy } from "../../model/collections.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import type { Interval } from "../../stats/conventions.js";
import { countsIn, informativeIn, repairedIn, type Draws } from "./draws.js";
import { gapFunction } from "./gap.js";

/**
 * The gap holds each child's number of repairs fixed. Where most children repaired nothing, it
 * misses that a repaired target would have added to that number, so the limits of the targets' own
 * rate are a floor. `tail` is what `oddsRatios` leave beyond each end.
 */
export function differenceLimits(oddsRatios: Interval, tail: number, draws: Draws): Interval {
  const tables = countsIn(draws);
  const gapAt = gapFunction(tables);
  const gaps: Interval = [gapAt(oddsRatios[0]), gapAt(oddsRatios[1])];
  // A screen raises the targets' rate, so that rate is no floor there.
  const isScreened = tables.some(({ passes }) => passes !== undefined);
  if (isScreened || 2 * informativeIn(draws) >= draws.length) return gaps;

  const targets = sumBy(tables, (table) => table.targets);
  const [low, high] = clopperPearson(repairedIn(draws), targets, tail);
  const otherRate = sumBy(tables, (table) => table.othersRepaired / table.others) / tables.length;
  return [Math.min(gaps[0], low - otherRate), Math.max(gaps[1], high - otherRate)];
}
