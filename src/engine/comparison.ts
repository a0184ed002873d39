import { distinct } from "../model/collections.js";
import { InputError } from "../model/problems.js";
import type { FullRun } from "../model/run.js";
import { quote, suggest } from "../model/text.js";
import { NOT_EVALUATED, PASSED, type Grader } from "./grader.js";
import type { Subject } from "./subject.js";

/** Stands for the tasks that have no split, where others do. */
export const NO_SPLIT = "(no split)";

export function splitsOf({ tasks }: FullRun): string[] {
  const used = tasks.some((task) => task.split !== undefined);
  return used ? distinct(tasks.map((task) => task.split ?? NO_SPLIT)) : [];
}

export function checkSplit(
  split: string | undefined,
  subjects: readonly Subject[],
  place: string,
): void {
  const known = distinct(subjects.flatMap(({ grader }) => (grader ? splitsOf(grader.run) : [])));
  if (split === undefined || known.includes(split)) return;
  throw new InputError(place, `no task is in the split ${quote(split)}.`, suggest(split, known));
}

export function inSplit({ tasks }: FullRun, task: number, split: string | undefined): boolean {
  return split === undefined || (tasks[task]!.split ?? NO_SPLIT) === split;
}

export interface Comparison {
  tasks: number;
  /** The parent's. */
  passes: number;
  repaired: number;
  broken: number;
}

/** Two agents, over the tasks of a split that were evaluated on both. */
export function compare(grader: Grader, parent: string, child: string, split?: string): Comparison {
  const before = grader.verdictsOf(parent);
  const after = grader.verdictsOf(child);
  const comparison = { tasks: 0, passes: 0, repaired: 0, broken: 0 };
  for (let task = 0; task < before.length; task++) {
    if (before[task] === NOT_EVALUATED || after[task] === NOT_EVALUATED) continue;
    if (!inSplit(grader.run, task, split)) continue;
    comparison.tasks++;
    // Sums in place of branches, which random outcomes would mispredict.
    const passed = +(before[task] === PASSED);
    const passes = +(after[task] === PASSED);
    comparison.passes += passed;
    comparison.repaired += (1 - passed) * passes;
    comparison.broken += passed * (1 - passes);
  }
  return comparison;
}
