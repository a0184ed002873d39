// What a statistic would have been had another single target been drawn.
import type { Origin } from "../../engine/attempts.js";
import type { Member } from "../../engine/eligibility.js";
import type { Scope } from "../../engine/scope.js";
import { groupBy, sumBy } from "../../model/collections.js";
import type { Interval } from "../../stats/conventions.js";
import { randomStream } from "../../stats/random.js";
import { randomizationTest, type RandomizationTest, type Unit } from "../../stats/randomization.js";
import { listedWherePossible, type Rearrangeable } from "../../stats/rearrangements.js";
import { usesBootstrap } from "./bootstrap-intervals.js";
import { meanInterval } from "./mean-interval.js";

/** One failure that could have been the target, and the value that it would have given. */
export interface Redraw {
  task: string;
  weight: number;
  target: boolean;
  value: number;
}

export function redrawOf(member: Member, value: number, { grader }: Origin): Redraw {
  const { task, weight, target } = member;
  return { task: grader.run.tasks[task]!.id, weight, target, value };
}

/** The children of one draw together: their values summed, on the tasks that all of them have. */
export function sharedRedraws(byChild: readonly Redraw[][]): Redraw[] {
  if (byChild.length === 1) return byChild[0]!;
  const byTask = groupBy(byChild.flat(), ({ task }) => task);
  return [...byTask.values()]
    .filter((redraws) => redraws.length === byChild.length)
    .map((redraws) => ({ ...redraws[0]!, value: sumBy(redraws, ({ value }) => value) }));
}

/** Failures that would have given the same value are one choice. */
export function unitOf(redraws: readonly Redraw[]): Unit {
  const choices = [...groupBy(redraws, ({ value }) => value)].map(([value, alike]) => ({
    value,
    weight: sumBy(alike, ({ weight }) => weight),
    ways: alike.length,
  }));
  return { observed: redraws.find(({ target }) => target)!.value, choices };
}

/** Tests a mean over `revisions`, where a unit holds the sum over those that shared its draw. */
export function testRedraws(
  units: readonly (Unit | Rearrangeable)[],
  revisions: number,
  statistic: string,
  { options: { seed, resamples } }: Scope,
): RandomizationTest {
  const listed = listedWherePossible(units, resamples);
  const test = randomizationTest(listed, resamples, randomStream(seed, statistic));
  const scale = units.length / revisions;
  const [low, high] = test.nullBand;
  return {
    ...test,
    estimate: scale * test.estimate,
    nullMean: scale * test.nullMean,
    nullBand: [scale * low, scale * high],
  };
}

/** The interval for the mean of all these values, where each draw's are one unit. */
export function intervalOverDraws(
  byDraw: readonly number[][],
  statistic: string,
  label: string,
  scope: Scope,
): Interval | undefined {
  // The paper's bootstrap takes every revision as a unit.
  const values = usesBootstrap(scope) ? byDraw.flat() : influencesOf(byDraw);
  return meanInterval(values, statistic, label, scope);
}

/** One value for each draw, whose mean is that of all the revisions, and varies as that mean does. */
export function influencesOf(byDraw: readonly number[][]): number[] {
  const values = byDraw.flat();
  if (values.length === byDraw.length) return values;
  const mean = sumBy(values, (value) => value) / values.length;
  const meanSize = values.length / byDraw.length;
  return byDraw.map((draw) => mean + sumBy(draw, (value) => value - mean) / meanSize);
}
