// What a screened run's outcomes say of its minibatches, and of how repeatable its scores are.
import type { ScreeningFacts } from "../model/counts.js";
import type { Outcomes } from "../model/run.js";
import { NOT_EVALUATED, type Grader } from "./grader.js";

/** An agent's verdicts on one minibatch, by task. A task shown twice counts by its first score. */
type Minibatch = Map<number, number>;

/** An agent's minibatches, by the child that each one screened. */
export type MinibatchesByChild = Map<string, Minibatch>;

type Repeatability = Pick<ScreeningFacts, "graded" | "rescored" | "disagreed">;

export function minibatchesOf(outcomes: Outcomes, grader: Grader): MinibatchesByChild {
  const minibatches: MinibatchesByChild = new Map();
  for (const [row, task] of outcomes.task.entries()) {
    const child = screenedChildAt(outcomes, row, grader);
    const verdict = grader.verdictAt(outcomes, row);
    if (!child || verdict === NOT_EVALUATED) continue;
    if (!minibatches.has(child)) minibatches.set(child, new Map());
    const minibatch = minibatches.get(child)!;
    if (!minibatch.has(task)) minibatch.set(task, verdict);
  }
  return minibatches;
}

/** How often one agent scored differently on one task, in minibatches or in its full evaluation. */
export function repeatabilityOf(grader: Grader): Repeatability {
  const repeatability = { graded: 0, rescored: 0, disagreed: 0 };
  for (const { outcomes } of grader.run.agents.values()) {
    const firstScores = new Map<number, number>();
    const rescored = new Set<number>();
    const disagreed = new Set<number>();
    for (const [row, task] of outcomes.task.entries()) {
      if (grader.verdictAt(outcomes, row) === NOT_EVALUATED) continue;
      const score = grader.errored(outcomes, row) ? 0 : outcomes.score[row]!;
      if (score !== 0 && score !== 1) repeatability.graded++;
      // Where the two sets of tasks differ, negative keys keep the minibatches' tasks apart.
      const apart = grader.run.sameTasks === false && screenedChildAt(outcomes, row, grader);
      const key = apart ? -1 - task : task;
      const firstScore = firstScores.get(key);
      if (firstScore === undefined) {
        firstScores.set(key, score);
      } else {
        rescored.add(key);
        if (score !== firstScore) disagreed.add(key);
      }
    }
    repeatability.rescored += rescored.size;
    repeatability.disagreed += disagreed.size;
  }
  return repeatability;
}

/** The child whose minibatch a row belongs to. It is empty for a row of the full evaluation. */
function screenedChildAt(outcomes: Outcomes, row: number, { run }: Grader): string | undefined {
  return run.labels[outcomes.screening?.[row] ?? 0];
}
