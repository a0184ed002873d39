import { NOT_EVALUATED, PASSED, type Grader } from "./grader.js";
import { inSplit } from "./splits.js";

export interface Comparison {
  tasks: number;
  parentPasses: number;
  repaired: number;
  broken: number;
}

/** Compares two agents, over the tasks of a split that were evaluated on both. */
export function compare(grader: Grader, parent: string, child: string, split?: string): Comparison {
  const before = grader.verdictsOf(parent);
  const after = grader.verdictsOf(child);
  const comparison = { tasks: 0, parentPasses: 0, repaired: 0, broken: 0 };
  for (let task = 0; task < before.length; task++) {
    if (before[task] === NOT_EVALUATED || after[task] === NOT_EVALUATED) continue;
    if (!inSplit(grader.run, task, split)) continue;
    comparison.tasks++;
    // These are sums and not branches, which the processor would mispredict on random outcomes.
    const parentPassed = +(before[task] === PASSED);
    const childPassed = +(after[task] === PASSED);
    comparison.parentPasses += parentPassed;
    comparison.repaired += (1 - parentPassed) * childPassed;
    comparison.broken += parentPassed * (1 - childPassed);
  }
  return comparison;
}

/** The child's net change, in points. The comparison must have a task. */
export function netPoints({ tasks, repaired, broken }: Comparison): number {
  return (100 * (repaired - broken)) / tasks;
}
