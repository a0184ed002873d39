// What the log shows of each draw of targets, whatever became of the child.
import { sumBy } from "../model/collections.js";
import type { RevisionCounts } from "../model/counts.js";
import { rootsOf } from "../model/lineage.js";
import type { FullRun, Revision } from "../model/run.js";
import { combinations } from "../stats/rearrangements.js";
import { countsOf, drawnFrom, shownTargetsOf, type AnalysisSet } from "./eligibility.js";
import { NOT_EVALUATED, type Grader } from "./grader.js";

export interface TargetDraw {
  revision: Revision;
  /** Its parent's id, or the empty text for a run's only seed, which runs may each name their own way. */
  parent: string;
  /** The ids of its targets, in a form that is equal across runs. */
  targets: string;
  several: boolean;
  /** The chance that another draw from the same pool gives the same targets. */
  chance: number;
  /** Several targets came from a pool whose weights differ, and no null is known for that. */
  uneven: boolean;
  /** A 2×2 table of the whole pool, with "evaluated on the child" in place of "repaired". */
  coverage?: RevisionCounts;
  /** One of the evaluated pool, with "evaluated an unusual number of times". Absent without repeats. */
  repetition?: RevisionCounts;
}

export function onlySeedOf({ revisions }: FullRun): string | undefined {
  const seeds = rootsOf(revisions);
  return seeds.length === 1 ? seeds[0] : undefined;
}

/** Undefined unless the parent's pool holds a target that was shown, and another failure. */
export function targetDrawOf(
  revision: Revision,
  grader: Grader,
  onlySeed?: string,
): TargetDraw | undefined {
  const { parent, child, goal } = revision;
  const targetTasks = new Set(shownTargetsOf(revision));
  if (goal !== undefined || targetTasks.size === 0) return undefined;

  const { tasks } = grader.run;
  const { split } = tasks[shownTargetsOf(revision)[0]!]!;
  const verdicts = child === undefined ? undefined : grader.verdictsOf(child);
  const pool = drawnFrom(revision, grader)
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
    parent: parent === onlySeed ? "" : parent,
    targets: JSON.stringify(drawn.map(({ task }) => tasks[task]!.id)),
    several,
    chance: several
      ? 1 / combinations(pool.length, drawn.length)
      : drawn[0]!.weight / sumBy(pool, (member) => member.weight),
    uneven: several && pool.some(({ weight }) => weight !== pool[0]!.weight),
    coverage: pool.some((member) => member.repaired) ? countsOf(pool) : undefined,
    repetition: child === undefined ? undefined : repetitionOf(pool, child, grader),
  };
}

/** A task that is run more or less often than the rest passes with another chance, under any rule but `first`. */
function repetitionOf(
  pool: AnalysisSet,
  child: string,
  grader: Grader,
): RevisionCounts | undefined {
  const { outcomes } = grader.run.agents.get(child)!;
  if (!outcomes.repeat || grader.rules.repeats === "first") return undefined;
  const evaluations = new Uint32Array(grader.run.tasks.length);
  for (const [row, task] of outcomes.task.entries()) {
    if (grader.isFullEvaluation(outcomes, row)) evaluations[task]!++;
  }
  const evaluated = pool.filter(({ repaired }) => repaired);
  if (!evaluated.some(({ target }) => target)) return undefined;
  const counts = evaluated.map(({ task }) => evaluations[task]!).sort((a, b) => a - b);
  const usual = counts[Math.floor((counts.length - 1) / 2)];
  return countsOf(
    evaluated.map((member) => ({ ...member, repaired: evaluations[member.task] !== usual })),
  );
}
