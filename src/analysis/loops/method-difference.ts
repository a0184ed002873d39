// Welch's comparison of one method's trajectories with the reference's.
import { gradedMeasureFor, type Measure } from "../../engine/measures.js";
import { groupBy, sumBy } from "../../model/collections.js";
import type { Interval } from "../../stats/conventions.js";
import { sampleSkewness, tQuantile } from "../../stats/libraries.js";
import {
  equivalenceP,
  meanOf,
  tInterval,
  twoSidedP,
  welch,
  type TEstimate,
} from "../../stats/t-test.js";
import type { Interpretation } from "../shared/interpretation.js";
import { parentKeyOf } from "../shared/paired-units.js";
import {
  allowedLimits,
  allowedP,
  leanOf,
  tooFewForInterval,
  type AllowedP,
  type Limits,
} from "../shared/skew-allowance.js";
import type { Obstacle, Verdict } from "../shared/verdict.js";
import type { LoopsRequest } from "./request.js";
import type { Trajectory } from "./trajectories.js";

export interface MethodDifference {
  method: string;
  /** Its mean gain minus the reference's, in the unit of the measure. */
  estimate: number;
  /** Welch's, as is the two-sided `p`. */
  interval: Interval;
  /** Why the interval may cover less often than 95%, where it may. */
  roughInterval?: string;
  p: number;
  /** Holm's, over all the comparisons of the analysis, where there are several. */
  pAdjusted?: number;
  /** From two one-sided tests against the margin. Absent without one. */
  equivalenceP?: number;
  /** What `pAdjusted`, or else `p`, and `equivalenceP` say, whether or not they can be trusted. */
  verdict: "equivalent" | "different" | "different-within-margin" | "inconclusive";
  /** The two one-sided 95% limits, allowing for skew, which a margin is held against. */
  limits?: Limits;
  /** Whether they rule out a difference as large as the margin. It may be significant all the same. */
  withinMargin?: boolean;
  /** The answer to rely on: `yes` if the method gains more than the reference, and `harm` if less. */
  conclusion?: Verdict;
  interpretation?: Interpretation;
}

export interface TestedDifference {
  difference: MethodDifference;
  allowed: AllowedP;
  /** What rules out any verdict, whatever the gains. */
  obstacle?: Obstacle;
  gradedMeasure?: Measure["measure"];
}

/** Of three against three, even the most extreme of the 20 arrangements has a two-sided p of 0.1. */
const FEWEST_TRAJECTORIES = 4;

const TOO_FEW: Obstacle = {
  because: `Fewer than ${FEWEST_TRAJECTORIES} trajectories can't show how a method's gains vary.`,
  remedy: "Run more trajectories of each method.",
};

const DIFFERENT_STARTS: Obstacle = {
  because:
    "Trajectories of one method share a starting parent that the other lacks or seldom uses, so " +
    "the noise of that one evaluation counts as a difference.",
  remedy: "Start both methods from the same evaluation of the same parents, in the same shares.",
};

const CHOSEN_ON_TEST: Obstacle = {
  because: "The gain is measured on the tasks that chose the best agent, which favours more tries.",
  remedy: "Set split to tasks outside bestOn.",
};

/** Undefined where the gains give no test. */
export function differenceOf(
  method: string,
  trajectories: readonly Trajectory[],
  references: readonly Trajectory[],
  request: LoopsRequest,
): TestedDifference | undefined {
  const { margin, measure = "net-change" } = request;
  const gains = trajectories.map(({ gain }) => gain);
  const referenceGains = references.map(({ gain }) => gain);
  const test = welch(gains, referenceGains);
  if (!test) return undefined;

  const skewness = skewShare(gains, test) - skewShare(referenceGains, test);
  const fewest = Math.min(gains.length, referenceGains.length);
  const lean = leanOf(skewness, 2 * fewest);
  const p = twoSidedP(test);
  const obstacle = obstacleOf(trajectories, references, request);
  const difference: MethodDifference = {
    method,
    estimate: test.estimate,
    interval: tInterval(test),
    roughInterval: obstacle?.because ?? tooFewForInterval(fewest, "trajectories a method"),
    p,
    verdict: "inconclusive",
  };
  if (margin !== undefined) {
    difference.equivalenceP = equivalenceP(test, margin);
    difference.limits = allowedLimits((level) => limitsAt(test, level), lean);
  }
  return {
    difference,
    allowed: allowedP(p / 2, test.estimate < 0 ? -1 : 1, 2, lean),
    obstacle,
    gradedMeasure: gradedMeasureFor({ measure }, [...trajectories, ...references]),
  };
}

/** The starting parents whose one evaluation serves several of these trajectories. */
export function sharedStarts(trajectories: readonly Trajectory[]): string[] {
  const byStart = [...groupBy(trajectories, parentKeyOf)];
  return byStart.filter(([, members]) => members.length > 1).map(([start]) => start);
}

/** What one method's gains add to the skewness of the difference, whose third cumulant is their sum. */
export function skewShare(gains: number[], difference: TEstimate): number {
  const student = meanOf(gains);
  if (!student || gains.length < 3) return 0;
  const share = (student.standardError / difference.standardError) ** 3;
  return (share * sampleSkewness(gains)) / Math.sqrt(gains.length);
}

export function limitsAt({ estimate, standardError, df }: TEstimate, level: number): Interval {
  const reach = -tQuantile(level, df) * standardError;
  return [estimate - reach, estimate + reach];
}

function obstacleOf(
  trajectories: readonly Trajectory[],
  references: readonly Trajectory[],
  { split, bestOn }: LoopsRequest,
): Obstacle | undefined {
  if (bestOn !== undefined && (split ?? bestOn) === bestOn) return CHOSEN_ON_TEST;
  if (hasLoneStart(trajectories, references) || hasLoneStart(references, trajectories)) {
    return DIFFERENT_STARTS;
  }
  if (hasLopsidedStarts(trajectories, references)) return DIFFERENT_STARTS;
  return Math.min(trajectories.length, references.length) < FEWEST_TRAJECTORIES
    ? TOO_FEW
    : undefined;
}

/** Whether the starts' noise adds more to the difference than it would if no start were shared. */
function hasLopsidedStarts(
  trajectories: readonly Trajectory[],
  references: readonly Trajectory[],
): boolean {
  const weights = [
    ...trajectories.map((one) => ({ start: parentKeyOf(one), weight: 1 / trajectories.length })),
    ...references.map((one) => ({ start: parentKeyOf(one), weight: -1 / references.length })),
  ];
  const byStart = [...groupBy(weights, ({ start }) => start).values()];
  const shared = sumBy(byStart, (members) => sumBy(members, ({ weight }) => weight) ** 2);
  return shared > (1 + 1e-9) * sumBy(weights, ({ weight }) => weight ** 2);
}

function hasLoneStart(trajectories: readonly Trajectory[], others: readonly Trajectory[]): boolean {
  const otherStarts = new Set(others.map(parentKeyOf));
  return sharedStarts(trajectories).some((start) => !otherStarts.has(start));
}
