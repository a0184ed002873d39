import { listOf } from "../../model/text.js";
import type { Row } from "../../report/row-labels.js";
import type { Growth } from "./compute.js";

const UPPER_BOUND =
  "an upper bound from parent-child disagreements, if noise is independent across tasks";

/** What the noise is and where it comes from, as a phrase for a note or a caption. */
export function noiseText(runs: readonly Row<Growth>[]): string {
  const [firstNoise] = runs.flatMap(({ result }) => result.scoreChanges?.noise ?? []);
  const source = firstNoise?.from ?? "each run itself";
  return `the SD of a change from re-evaluation alone, ${howFound(runs)}, taken from ${source}`;
}

function howFound(runs: readonly Row<Growth>[]): string {
  const measured = runs.filter(({ result }) => result.scoreChanges?.noise.measured);
  if (measured.length === 0) return UPPER_BOUND;
  if (measured.length === runs.length) return "measured from repeats";
  const labels = measured.map(({ label }) => label);
  return `measured from repeats for ${listOf(labels)}, and otherwise ${UPPER_BOUND}`;
}
