import type { Context } from "../../engine/context.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Grouped, Requested } from "../../engine/core-results.js";
import { checkSplit } from "../../engine/comparison.js";
import { levelsOf, spellings } from "../../engine/filter.js";
import { observationsOf } from "../../engine/measures.js";
import type { LoopsRequest } from "./request.js";
import { distinct } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import { compareNaturally, count, describeLevels, listOf } from "../../model/text.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import { isSignificant } from "../../stats/power.js";
import { equivalenceP, meanOf, tInterval, twoSidedP, welch } from "../../stats/t-test.js";
import { compare } from "../../engine/comparison.js";
import { levelOf, type Level } from "../../engine/filter.js";
import { partition, type Group } from "../../engine/groups.js";
import type { OrReason, Scope } from "../../engine/quantity.js";
import type { Observation } from "../../engine/measures.js";

/** A trajectory, standing for itself by its first attempt. */
export interface Trajectory extends Observation {
  gain: number;
}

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

export function trajectoriesOf(
  { id, trajectory = [], factor, split }: LoopsRequest,
  observations: readonly Observation[],
  place: string,
  warn: Warn,
): Trajectory[] {
  const lacking: string[] = [];
  const keys = [...new Set(["run", ...trajectory])];
  const trajectories = partition(observations, keys, id, warn).flatMap(({ group, members }) => {
    const first = members[0]!;
    const final = finalAgent(group, members, factor, place);
    const { tasks, repaired, broken } = compare(first.grader, first.revision.parent, final, split);
    if (tasks > 0) return [{ ...first, gain: (100 * (repaired - broken)) / tasks }];
    lacking.push(final);
    return [];
  });
  if (lacking.length > 0) {
    warn(
      "unmeasured",
      `${id} leaves out ${count(lacking.length, "trajectory", "trajectories")} whose final agent ` +
        `(${listOf(lacking, 3)}) shares no evaluated task of the split with its starting parent. Evaluate both there.`,
    );
  }
  return trajectories;
}

/** The last kept child, or the starting parent if none was kept. `members` is in order of step. */
function finalAgent(group: Group, members: Observation[], factor: string, place: string): string {
  const refuse = (problem: string, cure: string): never => {
    throw new InputError(place, `the trajectory with ${describeLevels(group)} ${problem}.`, cure);
  };
  const revisions = members.map(({ revision }) => revision);
  const keys = "Give trajectory the keys that tell loops apart.";
  if (distinct(members.map((m) => levelOf(factor, m.run, m.revision))).length > 1) {
    refuse(`has more than one ${factor}`, keys);
  }
  const own = new Set([revisions[0]!.parent, ...revisions.map(({ child }) => child)]);
  if (revisions.some(({ parent }) => !own.has(parent)))
    refuse("has more than one starting parent", keys);
  if (revisions.some((r) => r.step === undefined || (r.viable && r.kept === undefined))) {
    refuse(
      "doesn't say of each attempt when it came and whether it was kept",
      "Fill in step and kept.",
    );
  }
  const kept = revisions.filter((revision) => revision.kept && revision.child !== undefined);
  if (kept.length > 1 && kept.at(-1)!.step === kept.at(-2)!.step)
    refuse("keeps two children at its last step", keys);
  return kept.at(-1)?.child ?? revisions[0]!.parent;
}

/** `reference` is spelt as in the data. */
export function compareLoops(
  { id, factor, margin }: LoopsRequest,
  reference: string,
  trajectories: readonly Trajectory[],
  { options, warn }: Scope,
): Loops {
  const methods = partition(trajectories, [factor], id, warn)
    .map(({ group, members }): MethodGain => {
      const gains = members.map(({ gain }) => gain);
      const estimate = meanOf(gains);
      return {
        method: group[factor]!,
        gains,
        meanPoints: mean(gains),
        interval: estimate && tInterval(estimate),
      };
    })
    .sort((a, b) => compareNaturally(a.method, b.method));
  const base = methods.find(({ method }) => method === reference);
  if (!base)
    warn(
      "missing-cell",
      `${id} has no trajectory with ${factor} = ${reference} to compare with. Add some.`,
    );

  const comparisons = methods
    .filter((own) => own !== base)
    .map(({ method, gains, meanPoints }): Loops["comparisons"][number] => {
      if (!base) return { method, reason: `There is no trajectory of ${reference}.` };
      const test = welch(gains, base.gains);
      if (!test) {
        const reason = "A test needs two trajectories of each method, and gains that vary.";
        return { method, estimate: meanPoints - base.meanPoints, reason };
      }
      const p = twoSidedP(test);
      const within = margin === undefined ? undefined : equivalenceP(test, margin);
      const [differs, similar] = [p, within ?? 1].map((value) =>
        isSignificant(value, options.alpha),
      );
      const verdict = differs
        ? similar
          ? "different-within-margin"
          : "different"
        : similar
          ? "equivalent"
          : "inconclusive";
      return {
        method,
        estimate: test.estimate,
        interval: tInterval(test),
        p,
        equivalenceP: within,
        verdict,
      };
    });
  return { methods, comparisons };
}

export interface LoopsEntry extends Requested {
  kind: "loops";
  factor: string;
  reference: string;
  split?: string;
  margin?: number;
  groups: Grouped<Loops>[];
}

/** Trajectories are formed first, so that `by: [parent]` means the parent that each starts from. */
export function computeLoops(
  request: LoopsRequest,
  data: Dataset,
  { place, log }: Context,
): LoopsEntry {
  const { id, kind, where, factor, split, margin } = request;
  const keys = data.keysOf(request);
  for (const key of [...keys, ...(request.trajectory ?? [])]) levelsOf(key, data.runs, place);
  checkSplit(split, data.subjects, place);
  const reference = spellings(factor, request.reference, data.runs, place)[0]!;
  const groups = data.scoringsOf(request).flatMap((scoring) => {
    const observations = observationsOf(data.subjectsUnder(scoring), data.selector(request), place);
    const trajectories = trajectoriesOf(request, observations, place, log.general);
    return partition(trajectories, keys, id, log.general).map(({ group, members }) => ({
      group,
      scoring,
      result: compareLoops(request, reference, members, data.scopeOf({}, { group, scoring })),
    }));
  });
  if (groups.length === 0) {
    throw new InputError(
      place,
      "it finds no trajectory with a gain.",
      "Check its where, by, trajectory and split.",
    );
  }
  return { id, kind, where, factor, reference, split, margin, groups };
}
