// Each method's mean gain, and its difference from the reference's. A trajectory is the unit.
import type { OrReason } from "../../engine/absence.js";
import { partition } from "../../engine/groups.js";
import { gradedMeasureFor, type Measure } from "../../engine/measures.js";
import type { Scope } from "../../engine/scope.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import { skewedMeanInterval } from "../../stats/skewed-mean.js";
import { meanOf, tInterval } from "../../stats/t-test.js";
import { usesBootstrap } from "../shared/bootstrap-intervals.js";
import { tooFewForInterval } from "../shared/skew-allowance.js";
import {
  differenceOf,
  sharedStarts,
  type MethodDifference,
  type TestedDifference,
} from "./method-difference.js";
import type { LoopsRequest } from "./request.js";
import type { Trajectory } from "./trajectories.js";

export interface MethodGain {
  method: string;
  /** Each trajectory's final agent minus its starting parent, in the unit of the measure. */
  gains: number[];
  /** It has this or, for a change of score, `meanScore`. */
  meanPoints?: number;
  meanScore?: number;
  /** Student's t, lengthened for skew unless the plan asks for a bootstrap. Absent unless two gains differ. */
  interval?: Interval;
  /** Why the interval may cover less often than 95%, where it may. */
  roughInterval?: string;
}

export interface Loops {
  methods: MethodGain[];
  comparisons: OrReason<MethodDifference, "method" | "estimate">[];
  /** Where the gains cut graded scores at a threshold, the measure that doesn't. */
  gradedMeasure?: Measure["measure"];
}

export interface ComparedMethods {
  result: Loops;
  /** The comparisons that have a test. Their verdicts wait for those of the other groups. */
  tested: TestedDifference[];
}

const UNTESTABLE = "A test needs two trajectories of each method, and gains that vary.";

/** `reference` is spelt as in the data. */
export function compareMethods(
  request: LoopsRequest,
  reference: string,
  trajectories: readonly Trajectory[],
  scope: Scope,
): ComparedMethods {
  const { id, factor, measure = "net-change" } = request;
  const byMethod = new Map(
    partition(trajectories, [factor], id, scope.warn).map(({ group, members }) => [
      group[factor]!,
      members,
    ]),
  );
  const result: Loops = {
    methods: [...byMethod].map(([method, members]) =>
      methodGainOf(method, members, request, scope),
    ),
    comparisons: [],
    gradedMeasure: gradedMeasureFor({ measure }, trajectories),
  };
  const referenceTrajectories = byMethod.get(reference);
  if (!referenceTrajectories) {
    scope.warn(
      "missing-cell",
      `${id} has no trajectory with ${factor} = ${reference} to compare with. Add some.`,
    );
    const reason = `There is no trajectory of ${reference}.`;
    result.comparisons = result.methods.map(({ method }) => ({ method, reason }));
    return { result, tested: [] };
  }

  const tested: TestedDifference[] = [];
  for (const [method, members] of byMethod) {
    if (method === reference) continue;
    const test = differenceOf(method, members, referenceTrajectories, request);
    if (test) tested.push(test);
    const estimate = meanGainOf(members) - meanGainOf(referenceTrajectories);
    result.comparisons.push(test?.difference ?? { method, estimate, reason: UNTESTABLE });
  }
  return { result, tested };
}

function meanGainOf(trajectories: readonly Trajectory[]): number {
  return mean(trajectories.map(({ gain }) => gain));
}

function methodGainOf(
  method: string,
  trajectories: readonly Trajectory[],
  { measure }: LoopsRequest,
  scope: Scope,
): MethodGain {
  const gains = trajectories.map(({ gain }) => gain);
  const student = meanOf(gains);
  // A plan that asks for a bootstrap may have been locked with Student's plain interval.
  const interval = usesBootstrap(scope) ? student && tInterval(student) : skewedMeanInterval(gains);
  return {
    method,
    gains,
    meanPoints: measure === "score-change" ? undefined : mean(gains),
    meanScore: measure === "score-change" ? mean(gains) : undefined,
    interval,
    roughInterval: interval && whyRough(trajectories),
  };
}

function whyRough(trajectories: readonly Trajectory[]): string | undefined {
  if (sharedStarts(trajectories).length > 0)
    return "It takes the starting parent's scores as exact.";
  return tooFewForInterval(trajectories.length, "trajectories");
}
