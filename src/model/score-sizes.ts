import { InputError } from "./problems.js";
import type { Outcomes, Task } from "./run.js";
import { quote } from "./text.js";

/** The statistics take up to the fourth power of a score, which must stay finite when summed. */
const LARGEST_SCORE = 1e60;

export function checkScoreSizes(
  { task, score }: Outcomes,
  tasks: readonly Task[],
  place: string,
): void {
  const row = score.findIndex((value) => Math.abs(value) > LARGEST_SCORE);
  if (row < 0) return;
  const { id, whole } = tasks[task[row]!]!;
  throw new InputError(
    whole ? place : `${place}, task ${quote(id)}`,
    `the score ${score[row]} is too large to compute with.`,
    "If it marks a failed evaluation, leave it empty. Otherwise give the scores in a larger unit.",
  );
}
