// Each method's mean gain, and its difference from the reference's. A trajectory is the unit.
import type { OrReason } from "../../engine/absence.js";
import { partition } from "../../engine/groups.js";
import type { Scope } from "../../engine/scope.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import { isSignificant } from "../../stats/power.js";
import { equivalenceP, meanOf, tInterval, twoSidedP, welch } from "../../stats/t-test.js";
import type { LoopsRequest } from "./request.js";
import type { Trajectory } from "./trajectories.js";

export interface MethodGain {
  method: string;
  /** Each trajectory's final agent minus its starting parent, in points. */
  gains: number[];
  meanPoints: number;
  /** Student's t. Absent with one trajectory, or if all are equal. */
  interval?: Interval;
}

export interface MethodDifference {
  method: string;
  /** Its mean gain minus the reference's, in points. */
  estimate: number;
  /** Welch's, as is the two-sided `p`. */
  interval: Interval;
  p: number;
  /** From two one-sided tests against the margin. Absent without one. */
  equivalenceP?: number;
  /** `equivalent` needs the equivalence test; a large `p` is only `inconclusive`. */
  verdict: "equivalent" | "different" | "different-within-margin" | "inconclusive";
}

export interface Loops {
  methods: MethodGain[];
  comparisons: OrReason<MethodDifference, "method" | "estimate">[];
}

/** `reference` is spelt as in the data. */
export function compareMethods(
  { id, factor, margin }: LoopsRequest,
  reference: string,
  trajectories: readonly Trajectory[],
  { options, warn }: Scope,
): Loops {
  const methods = partition(trajectories, [factor], id, warn).map(({ group, members }) =>
    methodGainOf(group[factor]!, members),
  );
  const referenceGain = methods.find(({ method }) => method === reference);
  if (!referenceGain) {
    warn(
      "missing-cell",
      `${id} has no trajectory with ${factor} = ${reference} to compare with. Add some.`,
    );
    const reason = `There is no trajectory of ${reference}.`;
    return { methods, comparisons: methods.map(({ method }) => ({ method, reason })) };
  }
  const comparisons = methods
    .filter((gain) => gain !== referenceGain)
    .map((gain) => differenceFromReference(gain, referenceGain, margin, options.alpha));
  return { methods, comparisons };
}

function methodGainOf(method: string, trajectories: readonly Trajectory[]): MethodGain {
  const gains = trajectories.map(({ gain }) => gain);
  const estimate = meanOf(gains);
  return { method, gains, meanPoints: mean(gains), interval: estimate && tInterval(estimate) };
}

function differenceFromReference(
  { method, gains, meanPoints }: MethodGain,
  reference: MethodGain,
  margin: number | undefined,
  alpha: number,
): Loops["comparisons"][number] {
  const test = welch(gains, reference.gains);
  if (!test) {
    const reason = "A test needs two trajectories of each method, and gains that vary.";
    return { method, estimate: meanPoints - reference.meanPoints, reason };
  }
  const p = twoSidedP(test);
  const withinMarginP = margin === undefined ? undefined : equivalenceP(test, margin);
  const withinMargin = withinMarginP !== undefined && isSignificant(withinMarginP, alpha);
  return {
    method,
    estimate: test.estimate,
    interval: tInterval(test),
    p,
    equivalenceP: withinMarginP,
    verdict: verdictOf(isSignificant(p, alpha), withinMargin),
  };
}

function verdictOf(differs: boolean, withinMargin: boolean): MethodDifference["verdict"] {
  if (differs) return withinMargin ? "different-within-margin" : "different";
  return withinMargin ? "equivalent" : "inconclusive";
}
