// The mean net change of some children, on one split or on all tasks.
import { absences } from "../../engine/absence.js";
import type { Scope } from "../../engine/scope.js";
import { sumBy } from "../../model/collections.js";
import { hasOneScore } from "../../model/one-score.js";
import { quote } from "../../model/text.js";
import { mean } from "../../stats/libraries.js";
import { bootstrapInterval, usesBootstrap } from "../shared/bootstrap-intervals.js";
import type { Interpretation } from "../shared/interpretation.js";
import { ONE_REVISION } from "../shared/mean-interval.js";
import type { Verdict } from "../shared/verdict.js";
import type { Bias } from "./biases.js";
import {
  scoresTest,
  oneChildTest,
  pointsTest,
  whyUntestable,
  type ChangeTest,
} from "./change-test.js";
import type { Change } from "./child-changes.js";
import {
  biasesOf,
  fairerComparison,
  FROM_PARENTS,
  type Basis,
  type Compared,
} from "./fair-comparison.js";
import { oneScoreChange, type OneScoreTest } from "./one-score-change.js";
import type { Evidence } from "./standing-answer.js";
import { changeOver } from "./task-changes.js";

/** Did viable children do better than their parents? Its interval and its bound are in points. */
export interface NetChangeEstimate extends ChangeTest {
  revisions: number;
  /** These three are absent where an agent has one score. */
  repaired?: number;
  broken?: number;
  meanPoints?: number;
  /** Children above their parent, and below. */
  above: number;
  below: number;
  /** The mean over revisions whose parent passed anything. */
  meanBreakage?: number;
  /** Where any of the runs is graded. The verdict then comes from the scores. */
  scores?: ScoresEstimate;
  /** Present where an agent has one score and no tasks. */
  oneScore?: true;
  /** Present where some children were rejected unevaluated, so that this describes the others. */
  screened?: true;
  /** What moves these figures, whatever the edits do. */
  biases?: Bias[];
  basis?: Basis;
  verdict?: Verdict;
  interpretation?: Interpretation;
}

/** Child minus parent in the score's own unit, signed so that positive is better. */
export interface ScoresEstimate extends OneScoreTest {
  mean: number;
  /** Children above their parent, and below. */
  above: number;
  below: number;
}

/** A test, and the reason that it has no interval, if it has none. */
interface Attempted {
  test: ChangeTest;
  whyNot: string | false;
}

const OF_PASSES = ["repaired", "broken", "meanPoints", "interval", "p", "meanBreakage"];
const NO_PASSES = "With one score an agent, there are no tasks to pass or fail.";

/** What the verdict rests on. */
export function evidenceOf(estimate: NetChangeEstimate): Evidence {
  const { basis, scores, meanPoints, biases = [] } = estimate;
  const unit = scores ? "scores" : "points";
  if (basis) return { test: basis, mean: basis.mean, unit, biases: basis.biases ?? [] };
  return { test: scores ?? estimate, mean: scores?.mean ?? meanPoints!, unit, biases };
}

/** Everything but the verdict. `changes` are those of the viable children, on the split compared. */
export function estimateChange(
  changes: readonly Change[],
  compared: Compared,
  scope: Scope,
): NetChangeEstimate {
  if (compared.designs.every(({ grader }) => hasOneScore(grader.run))) {
    return oneScoreEstimate(changes, compared, scope);
  }
  const biases = biasesOf(changes, compared);
  const estimate: NetChangeEstimate = {
    ...passesEstimate(changes, compared, scope),
    scores: compared.unit === "scores" ? scoresEstimate(changes, compared, scope) : undefined,
    screened: compared.designs.some(({ screened }) => screened) || undefined,
    biases: biases.length > 0 ? biases : undefined,
  };
  return { ...estimate, basis: fairerComparison(compared, evidenceOf(estimate)) };
}

function oneScoreEstimate(
  changes: readonly Change[],
  compared: Compared,
  scope: Scope,
): NetChangeEstimate {
  const { allowsForParents, ...attempted } = oneScoreChange(changes, compared);
  const biases = biasesOf(changes, compared).filter(
    (bias) => !(allowsForParents && FROM_PARENTS.includes(bias)),
  );
  const means = changes.map((change) => change.scores!.mean);
  const scores = testedScores(means, mean(means), attempted, compared, scope);
  return {
    revisions: changes.length,
    above: scores.above,
    below: scores.below,
    absent: Object.fromEntries(OF_PASSES.map((key) => [key, NO_PASSES])),
    scores,
    oneScore: true,
    biases: biases.length > 0 ? biases : undefined,
  };
}

function passesEstimate(
  changes: readonly Change[],
  compared: Compared,
  scope: Scope,
): NetChangeEstimate {
  const points = changes.map((change) => change.points);
  const breakages = changes.flatMap((change) => change.breakage ?? []);
  const attempted = passesTest(changes, compared);
  const { test, whyNot } = asPlanned(attempted, points, "netChange.interval", compared, scope);
  return {
    revisions: changes.length,
    repaired: sumBy(changes, (change) => change.repaired),
    broken: sumBy(changes, (change) => change.broken),
    meanPoints: mean(points),
    ...test,
    above: points.filter((value) => value > 0).length,
    below: points.filter((value) => value < 0).length,
    meanBreakage: breakages.length > 0 ? mean(breakages) : undefined,
    ...absences({
      interval: whyNot,
      p: test.p === undefined && attempted.whyNot,
      meanBreakage: breakages.length === 0 && "No parent passed any of these tasks.",
    }),
  };
}

function passesTest(changes: readonly Change[], { designs, split }: Compared): Attempted {
  if (changes.length === 1) {
    const { repaired, broken, tasks } = changes[0]!;
    return { test: oneChildTest(repaired, broken, tasks), whyNot: false };
  }
  const change = changeOver(designs, split, "points");
  return { test: pointsTest(change), whyNot: whyUntestable(change) };
}

function scoresEstimate(
  changes: readonly Change[],
  compared: Compared,
  scope: Scope,
): ScoresEstimate {
  const means = changes.map((change) => change.scores!.mean);
  const change = changeOver(compared.designs, compared.split, "scores");
  const attempted = { test: scoresTest(change), whyNot: whyUntestable(change) };
  return testedScores(means, change.mean, attempted, compared, scope);
}

function testedScores(
  means: readonly number[],
  overall: number,
  attempted: Attempted,
  compared: Compared,
  scope: Scope,
): ScoresEstimate {
  const { test, whyNot } = asPlanned(
    attempted,
    means,
    "netChange.scores.interval",
    compared,
    scope,
  );
  return {
    mean: overall,
    ...test,
    above: means.filter((value) => value > 0).length,
    below: means.filter((value) => value < 0).length,
    ...absences({ interval: whyNot, p: test.p === undefined && attempted.whyNot }),
  };
}

/** A plan that asks for a bootstrap gets one over the children's `values`, beside the same test. */
function asPlanned(
  attempted: Attempted,
  values: readonly number[],
  statistic: string,
  { split }: Compared,
  scope: Scope,
): Attempted {
  if (!usesBootstrap(scope)) return attempted;
  const label = split === undefined ? "net change" : `net change on ${quote(split)}`;
  const interval = bootstrapInterval(values, statistic, label, scope);
  const test = { ...attempted.test, interval, testInterval: attempted.test.interval };
  return { test, whyNot: !interval && ONE_REVISION };
}
