// One cell's mean minus another's, with runs as the units.
import { absences, type Absent } from "../../engine/absence.js";
import type { Scope } from "../../engine/scope.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import { allAmong } from "../../stats/pass-at-k.js";
import { isSignificant } from "../../stats/power.js";
import { student, tInterval, twoSidedP, welch } from "../../stats/t-test.js";
import { usesBootstrap } from "../shared/bootstrap-intervals.js";
import type { Obstacle } from "../shared/verdict.js";
import { ONE_RUN, varies } from "./cell-summary.js";
import { keyOf, meritsOf, type CellKey, type CellRuns } from "./stream-cells.js";
import { IDENTICAL_RUNS, asOneObstacle } from "./stream-obstacles.js";
import { evidenceOf, type Grounds, type Judged } from "./test-family.js";

/** In points, signed so that positive is better. The verdict rests on `cautiousP`. */
export interface Difference extends CellKey, Judged {
  runs: [cell: number, other: number];
  difference: number;
  /** Welch's, as is the two-sided `p`. With few runs, both can claim too much. */
  welchInterval?: Interval;
  p?: number;
  studentP?: number;
  /** Welch's statistic on the smaller side's degrees of freedom (Hsu, 1938), which is never too small for normal scores. */
  cautiousP?: number;
  /** The interval that goes with `cautiousP`. A plan that asks for a bootstrap keeps Welch's alone. */
  cautiousInterval?: Interval;
  /** By `p` alone, unadjusted, and so no verdict. Absent where there is no test. */
  significant?: boolean;
  /** The least two-sided p that permuting so few runs could give. */
  smallestP: number;
  absent?: Absent;
}

type TTests = Pick<
  Difference,
  "welchInterval" | "p" | "studentP" | "cautiousP" | "cautiousInterval" | "significant"
>;

export function differenceOf(cell: CellRuns, otherCell: CellRuns, scope: Scope): Difference {
  const scores = meritsOf(cell);
  const otherScores = meritsOf(otherCell);
  const runs = scores.length;
  const otherRuns = otherScores.length;
  const tests = tTestsOf(scores, otherScores, scope);
  const whyNoTest = Math.min(runs, otherRuns) < 2 ? ONE_RUN : "Neither side's runs vary.";
  const reason = !tests && whyNoTest;
  return {
    ...keyOf(cell),
    runs: [runs, otherRuns],
    difference: mean(scores) - mean(otherScores),
    ...tests,
    smallestP: Math.min(1, 2 * allAmong(runs, runs + otherRuns, runs)),
    ...absences({ p: reason, studentP: reason, welchInterval: reason }),
  };
}

/** `obstacles` are those of the design, a single run among them. */
export function groundsOf(
  { difference, cautiousP }: Difference,
  obstacles: readonly Obstacle[],
): Grounds {
  const obstacle = asOneObstacle(obstacles);
  if (obstacle) return obstacle;
  return cautiousP === undefined ? IDENTICAL_RUNS : evidenceOf(difference, cautiousP);
}

/** The smallest interval that holds them all. */
export function widened(interval: Interval, ...others: (Interval | undefined)[]): Interval {
  const ends = [interval, ...others].flatMap((each) => each ?? []);
  return [Math.min(...ends), Math.max(...ends)];
}

function tTestsOf(scores: number[], otherScores: number[], scope: Scope): TTests | undefined {
  const test = welch(scores, otherScores);
  if (!test || !(varies(scores) || varies(otherScores))) return undefined;
  const cautiousTest = { ...test, df: Math.min(scores.length, otherScores.length) - 1 };
  const p = twoSidedP(test);
  return {
    welchInterval: tInterval(test),
    p,
    studentP: twoSidedP(student(scores, otherScores)!),
    cautiousP: twoSidedP(cautiousTest),
    cautiousInterval: usesBootstrap(scope) ? undefined : tInterval(cautiousTest),
    significant: isSignificant(p, scope.options.alpha),
  };
}
