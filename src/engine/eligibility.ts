// A revision is eligible if its analysis set holds its target and at least one other task.
import { distinct, sumBy } from "../model/collections.js";
import type { RevisionCounts } from "../model/counts.js";
import type { Draw, Revision } from "../model/run.js";
import { NOT_EVALUATED, PASSED, type Grader, type PoolEntry } from "./grader.js";

/** In the order in which they are tried: an attempt counts under the first that applies. */
const EXCLUSIONS = [
  "filteredOut",
  "noTarget",
  "namedGoal",
  "controlArm",
  "childNotEvaluated",
  "targetNotEvaluated",
  "targetNotInPool",
  "noOtherFailure",
  "notImproved",
] as const;

type UsualExclusion = (typeof EXCLUSIONS)[number];

/** In a run with the probe, `notProbed` takes the place of `childNotEvaluated` for a child that it missed. */
export type Exclusion = UsualExclusion | "notProbed";

/** Attempts by the reason that they were left out. With the eligible ones, they are all. */
export type Excluded = Record<UsualExclusion, number> & { notProbed?: number };

export interface Member extends PoolEntry {
  target: boolean;
  repaired: boolean;
}

/** The parent's pool, restricted to the tasks of the target's split that were evaluated on the child. */
export type AnalysisSet = Member[];

export function shownTargetsOf({ targets, shown }: Revision): number[] {
  return shown ? targets.filter((task) => shown.includes(task)) : targets;
}

/** The parent's failures from among which this revision's targets were drawn. */
export function drawnFrom(revision: Revision, grader: Grader): PoolEntry[] {
  const pool = grader.poolOf(revision.parent);
  if (!grader.run.poolByCause) return pool;
  const target = pool.find(({ task }) => revision.targets.includes(task));
  return pool.filter(({ cause }) => cause === target?.cause);
}

export function analysisSetOf(
  revision: Revision,
  grader: Grader,
  draw: Draw,
): AnalysisSet | Exclusion {
  const { child, goal, targets } = revision;
  if (goal !== undefined) return "namedGoal";
  if (targets.length === 0 || draw === "none") return "noTarget";
  const shownTargets = shownTargetsOf(revision);
  if (shownTargets.length === 0) return "controlArm";
  if (child === undefined || !grader.wasEvaluated(child)) return "childNotEvaluated";
  const verdicts = grader.verdictsOf(child);
  if (shownTargets.every((task) => verdicts[task] === NOT_EVALUATED)) return "targetNotEvaluated";

  const { tasks } = grader.run;
  const [split] = distinct(shownTargets.map((task) => tasks[task]!.split));
  const targetTasks = new Set(shownTargets);
  const set: AnalysisSet = [];
  for (const { task, weight, cause } of drawnFrom(revision, grader)) {
    if (verdicts[task] === NOT_EVALUATED || tasks[task]!.split !== split) continue;
    set.push({
      task,
      weight,
      cause,
      target: targetTasks.has(task),
      repaired: verdicts[task] === PASSED,
    });
  }
  if (!set.some((member) => member.target)) return "targetNotInPool";
  return set.every((member) => member.target) ? "noOtherFailure" : set;
}

/** The set's 2×2 table. Weights describe the draw of a single target; several are taken to be drawn evenly. */
export function countsOf(set: AnalysisSet): RevisionCounts {
  const targets = set.filter((member) => member.target);
  const others = set.filter((member) => !member.target);
  const weightOf = (member: Member): number => (targets.length === 1 ? member.weight : 1);
  return {
    targets: targets.length,
    targetsRepaired: targets.filter((member) => member.repaired).length,
    others: sumBy(others, weightOf),
    othersRepaired: sumBy(others, (member) => (member.repaired ? weightOf(member) : 0)),
    targetWeight: weightOf(targets[0]!),
  };
}

/** Counts attempts by their exclusion. An eligible one has none. */
export function tally(exclusions: readonly (Exclusion | undefined)[]): Excluded {
  const excluded = Object.fromEntries(EXCLUSIONS.map((exclusion) => [exclusion, 0])) as Excluded;
  for (const exclusion of exclusions) {
    if (exclusion !== undefined) excluded[exclusion] = (excluded[exclusion] ?? 0) + 1;
  }
  return excluded;
}
