// What a screened run's outcomes say of its minibatches, and of how repeatable its scores are.
import type { ScreeningFacts } from "../model/counts.js";
import type { Outcomes } from "../model/run.js";
import { isPartial, sameScore } from "../model/scores.js";
import { FAILED, NOT_EVALUATED, type Grader } from "./grader.js";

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
    const firstRows = new Map<number, number>();
    const rescored = new Set<number>();
    const disagreed = new Set<number>();
    for (const [row, task] of outcomes.task.entries()) {
      if (grader.verdictAt(outcomes, row) === NOT_EVALUATED) continue;
      if (isGraded(outcomes, row, grader)) repeatability.graded++;
      // Where the two sets of tasks differ, negative keys keep the minibatches' tasks apart.
      const apart = grader.run.sameTasks === false && screenedChildAt(outcomes, row, grader);
      const key = apart ? -1 - task : task;
      const firstRow = firstRows.get(key);
      if (firstRow === undefined) {
        firstRows.set(key, row);
      } else {
        rescored.add(key);
        if (!agree(outcomes, firstRow, row, grader)) disagreed.add(key);
      }
    }
    repeatability.rescored += rescored.size;
    repeatability.disagreed += disagreed.size;
  }
  return repeatability;
}

function isGraded(outcomes: Outcomes, row: number, grader: Grader): boolean {
  return !grader.errored(outcomes, row) && isPartial(outcomes.score[row]!, grader.rules.passAt);
}

/** An errored evaluation has no score, so it agrees with any failure that earned no partial credit. */
function agree(outcomes: Outcomes, first: number, second: number, grader: Grader): boolean {
  const rows = [first, second];
  if (!rows.some((row) => grader.errored(outcomes, row))) {
    return sameScore(outcomes.score[first]!, outcomes.score[second]!);
  }
  return rows.every(
    (row) => grader.verdictAt(outcomes, row) === FAILED && !isGraded(outcomes, row, grader),
  );
}

/** The child whose minibatch a row belongs to. It is empty for a row of the full evaluation. */
function screenedChildAt(outcomes: Outcomes, row: number, { run }: Grader): string | undefined {
  return run.labels[outcomes.screening?.[row] ?? 0];
}
