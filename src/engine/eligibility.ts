import { distinct, sumBy } from "../model/collections.js";
import type { RevisionCounts } from "../model/counts.js";
import type { Draw, Revision } from "../model/run.js";
import { FAILED, NOT_EVALUATED, PASSED, type Grader, type PoolEntry } from "./grader.js";

/** In the order in which they are tried: an attempt counts under the first that applies. */
export const EXCLUSIONS = [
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

export type Exclusion = (typeof EXCLUSIONS)[number];

/** Attempts by the reason that they were left out. With the eligible ones, they are all. */
export type Excluded = Record<Exclusion, number>;

export interface Member extends PoolEntry {
  target: boolean;
  repaired: boolean;
}

/** The parent's pool, restricted to the tasks evaluated on the child. */
export type AnalysisSet = Member[];

export function analysisSetOf(
  revision: Revision,
  grader: Grader,
  draw: Draw,
): AnalysisSet | Exclusion {
  if (revision.goal !== undefined) return "namedGoal";
  if (revision.targets.length === 0 || draw === "none") return "noTarget";
  const targets = new Set(
    revision.targets.filter((task) => revision.shown?.includes(task) ?? true),
  );
  if (targets.size === 0) return "controlArm";

  const verdicts = revision.child === undefined ? undefined : grader.verdictsOf(revision.child);
  if (!verdicts || !(verdicts.includes(PASSED) || verdicts.includes(FAILED))) {
    return "childNotEvaluated";
  }
  const evaluated = (task: number): boolean => verdicts[task] !== NOT_EVALUATED;
  if (![...targets].some(evaluated)) return "targetNotEvaluated";

  const { tasks } = grader.run;
  const [split] = distinct([...targets].map((task) => tasks[task]!.split));
  const set: AnalysisSet = [];
  for (const { task, weight, cause } of grader.poolOf(revision.parent)) {
    if (!evaluated(task) || tasks[task]!.split !== split) continue;
    set.push({
      task,
      weight,
      cause,
      target: targets.has(task),
      repaired: verdicts[task] === PASSED,
    });
  }
  if (!set.some((member) => member.target)) return "targetNotInPool";
  return set.every((member) => member.target) ? "noOtherFailure" : set;
}

/** Names for sets of causes that are analysed as one. */
export type CauseGroups = Record<string, string[]>;

/** The set restricted to each cause that a target has, where another failure shares it. */
export function withinCauses(set: AnalysisSet, groups: CauseGroups = {}): [string, AnalysisSet][] {
  const merged = Object.entries(groups);
  const classOf = ({ cause }: Member): string | undefined =>
    merged.find(([, causes]) => causes.includes(cause!))?.[0] ?? cause;
  return distinct(set.filter((member) => member.target).map(classOf))
    .map((cause): [string, AnalysisSet] => [cause, set.filter((m) => classOf(m) === cause)])
    .filter(([, members]) => members.some((member) => !member.target));
}

/** Weights describe the draw of a single target. Several are taken to be drawn evenly. */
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

export function tally(reasons: readonly (Exclusion | undefined)[]): Excluded {
  const entries = EXCLUSIONS.map((reason) => [reason, reasons.filter((r) => r === reason).length]);
  return Object.fromEntries(entries) as Excluded;
}
