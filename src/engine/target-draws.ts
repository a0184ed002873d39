// What the log shows of each draw of targets, whatever became of the child.
import { sumBy } from "../model/collections.js";
import type { RevisionCounts } from "../model/counts.js";
import type { Revision } from "../model/run.js";
import { combinations } from "../stats/rearrangements.js";
import { countsOf, shownTargetsOf } from "./eligibility.js";
import { NOT_EVALUATED, type Grader } from "./grader.js";

export interface TargetDraw {
  revision: Revision;
  /** The ids of its targets, in a form that is equal across runs. */
  targets: string;
  several: boolean;
  /** The chance that another draw from the same pool gives the same targets. */
  chance: number;
  /** Several targets came from a pool whose weights differ, and no null is known for that. */
  uneven: boolean;
  /** A 2×2 table of the whole pool, with "evaluated on the child" in place of "repaired". */
  coverage?: RevisionCounts;
}

/** Undefined unless the parent's pool holds a target that was shown, and another failure. */
export function targetDrawOf(revision: Revision, grader: Grader): TargetDraw | undefined {
  const { parent, child, goal } = revision;
  const targetTasks = new Set(shownTargetsOf(revision));
  if (goal !== undefined || targetTasks.size === 0) return undefined;

  const { tasks } = grader.run;
  const { split } = tasks[shownTargetsOf(revision)[0]!]!;
  const verdicts = child === undefined ? undefined : grader.verdictsOf(child);
  const pool = grader
    .poolOf(parent)
    .filter(({ task }) => tasks[task]!.split === split)
    .map(({ task, weight }) => ({
      task,
      weight,
      target: targetTasks.has(task),
      repaired: verdicts !== undefined && verdicts[task] !== NOT_EVALUATED,
    }));
  const drawn = pool.filter((member) => member.target);
  if (drawn.length === 0 || drawn.length === pool.length) return undefined;

  const several = drawn.length > 1;
  return {
    revision,
    targets: JSON.stringify(drawn.map(({ task }) => tasks[task]!.id)),
    several,
    chance: several
      ? 1 / combinations(pool.length, drawn.length)
      : drawn[0]!.weight / sumBy(pool, (member) => member.weight),
    uneven: several && pool.some(({ weight }) => weight !== pool[0]!.weight),
    coverage: pool.some((member) => member.repaired) ? countsOf(pool) : undefined,
  };
}
