import { InputError } from "./problems.js";
import type { Outcomes } from "./run.js";
import { quote } from "./text.js";

/** The statistics take up to the fourth power of a score, which must stay finite when summed. */
const LARGEST_SCORE = 1e60;

export function checkScoreSizes(
  { task, score }: Outcomes,
  taskIds: readonly string[],
  place: string,
): void {
  const row = score.findIndex((value) => Math.abs(value) > LARGEST_SCORE);
  if (row < 0) return;
  throw new InputError(
    `${place}, task ${quote(taskIds[task[row]!]!)}`,
    `the score ${score[row]} is too large to compute with.`,
    "If it marks a failed evaluation, leave it empty. Otherwise give the scores in a larger unit.",
  );
}
