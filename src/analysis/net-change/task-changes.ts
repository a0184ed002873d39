// Each child's change on each task, made one child at a time so that none need be kept.
import { NOT_EVALUATED, PASSED, type Grader } from "../../engine/grader.js";
import type { Scorebook } from "../../engine/scorebook.js";
import { inSplit } from "../../engine/splits.js";
import type { Revision } from "../../model/run.js";
import { sameScore } from "../../model/scores.js";
import { compareText } from "../../model/text.js";
import { twoWayChange, type TaskChanges, type TwoWayChange } from "../../stats/two-way-change.js";

/** Passes count 100 and failures 0 in points. Scores keep their unit, signed so that more is better. */
export type Unit = "points" | "scores";

/** A revision that made a child. */
export type Birth = Revision & { child: string };

/** One run's children that enter an estimate. */
export interface Brood {
  grader: Grader;
  scorebook: Scorebook;
  births: Birth[];
  /** Whether the log shows that an agent gets the same scores again. */
  repeatable: boolean;
}

/** What each child is compared with, by task. It is NaN for a task that is left out. */
export type Baseline = (brood: Brood, birth: Birth, unit: Unit) => Float64Array;

/** By verdict. A table is faster than a branch, which random outcomes would mispredict. */
export const POINTS = new Float64Array(3);
POINTS[NOT_EVALUATED] = NaN;
POINTS[PASSED] = 100;

/** An agent's full evaluation, by task. The array may be shared, so it must not be changed. */
export function valuesOf({ grader, scorebook }: Brood, agent: string, unit: Unit): Float64Array {
  if (unit === "scores") return scorebook.meritsOf(agent);
  const verdicts = grader.verdictsOf(agent);
  const values = new Float64Array(verdicts.length);
  for (let task = 0; task < verdicts.length; task++) values[task] = POINTS[verdicts[task]!]!;
  return values;
}

export const fullEvaluation: Baseline = (brood, { parent }, unit) => valuesOf(brood, parent, unit);

/** The indexes of a split's tasks, or of all. */
export function tasksIn({ run }: Grader, split: string | undefined): number[] {
  return [...run.tasks.keys()].filter((task) => inSplit(run, task, split));
}

/** The changes on those of `among` that both sides have. One within rounding is no change. */
export function changesBetween(
  before: Float64Array,
  after: Float64Array,
  among: readonly number[],
): { tasks: Uint32Array; changes: Float64Array } {
  const tasks = new Uint32Array(among.length);
  const changes = new Float64Array(among.length);
  let size = 0;
  for (const task of among) {
    const change = after[task]! - before[task]!;
    if (Number.isNaN(change)) continue;
    tasks[size] = task;
    changes[size++] = change * Number(!sameScore(after[task]!, before[task]!));
  }
  return { tasks: tasks.subarray(0, size), changes: changes.subarray(0, size) };
}

/** Over all the children that have a task to compare. Tasks of one id are one task in every run. */
export function changeOver(
  broods: readonly Brood[],
  split: string | undefined,
  unit: Unit,
  baseline = fullEvaluation,
): TwoWayChange {
  // Sums round the same way whatever order the inputs came in.
  const sorted = broods.toSorted((a, b) => compareText(a.grader.run.name, b.grader.run.name));
  const indexById = new Map<string, number>();
  for (const { id } of sorted.flatMap(({ grader }) => grader.run.tasks)) {
    if (!indexById.has(id)) indexById.set(id, indexById.size);
  }

  function* rows(): Generator<TaskChanges> {
    for (const brood of sorted) {
      const { grader, births, repeatable } = brood;
      const among = tasksIn(grader, split);
      const sharedIndexes = grader.run.tasks.map(({ id }) => indexById.get(id)!);
      const nameOf = evaluationNames(brood, sharedIndexes, unit);
      for (const birth of births) {
        const after = valuesOf(brood, birth.child, unit);
        const { tasks, changes } = changesBetween(baseline(brood, birth, unit), after, among);
        if (tasks.length === 0) continue;
        for (let index = 0; index < tasks.length; index++) {
          tasks[index] = sharedIndexes[tasks[index]!]!;
        }
        const parent = nameOf(birth.parent);
        yield { parent, child: nameOf(birth.child), tasks, changes, repeatable };
      }
    }
  }
  return twoWayChange(rows(), indexById.size);
}

/**
 * Names an agent's evaluation. Runs often start from copies of one evaluation of their seed, so a
 * seed is named by a checksum of its scores and not by its run.
 */
function evaluationNames(
  brood: Brood,
  sharedIndexes: readonly number[],
  unit: Unit,
): (agent: string) => string {
  const { name, revisions } = brood.grader.run;
  const children = new Set(revisions.map(({ child }) => child));
  const checksums = new Map<string, number>();
  const checksumOf = (seed: string): number =>
    valuesOf(brood, seed, unit).reduce(
      (sum, value, task) => sum + (value || 0) * Math.sqrt(sharedIndexes[task]! + 2),
      0,
    );
  return (agent) => {
    if (children.has(agent)) return JSON.stringify([name, agent]);
    if (!checksums.has(agent)) checksums.set(agent, checksumOf(agent));
    return JSON.stringify([agent, checksums.get(agent)]);
  };
}
