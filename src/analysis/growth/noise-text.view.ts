import { groupBy } from "../../model/collections.js";
import { count, listOf } from "../../model/text.js";
import type { ChangeNoise, NoiseOrigin } from "../shared/score-noise.js";
import type { Course, Unit } from "./course.view.js";

const UPPER_BOUND =
  "an upper bound estimated from parent-child disagreements, if noise is independent across tasks";

/** What the noise is and where it comes from, as a phrase for a note or a caption. */
export function noiseText(courses: readonly Course[]): string {
  const compared = courses.filter(({ changes }) => changes?.noise);
  const source = compared[0]?.changes!.noise!.from ?? "each run itself";
  const byOrigin = groupBy(compared, ({ changes }) => originText(changes!.noise!));
  const origins = [...byOrigin].map(([origin, alike]) =>
    byOrigin.size > 1 ? `for ${listOf(alike.map(({ label }) => label))}, ${origin}` : origin,
  );
  const meaning = `the SD of a change from re-evaluation alone, taken from ${source}`;
  return origins.length > 0 ? `${meaning}: ${origins.join("; ")}` : meaning;
}

export function originText({ measured, onOtherTasks }: NoiseOrigin): string {
  if (!measured) return UPPER_BOUND;
  return onOtherTasks
    ? "measured from repeats of training tasks, if the evaluated tasks are as noisy"
    : "measured from repeats";
}

/** Completes the sentence "Noise alone gives …". */
export function noiseSize(noise: ChangeNoise, unit: Unit): string {
  const { sd, measured, rescored, disagreed, onOtherTasks } = noise;
  if (!measured) return `up to about ${unit.sd(sd)}`;
  if (rescored === undefined) return unit.sd(sd);
  const tasks = count(rescored, onOtherTasks ? "rescored training task" : "rescored task");
  const evidence =
    disagreed === 0
      ? `none of ${tasks} differed, though a cache would hide noise`
      : `${disagreed} of ${tasks} differed`;
  const condition = onOtherTasks
    ? ", if the evaluated tasks are as noisy as the training ones"
    : "";
  return `${unit.sd(sd)}${condition} (${evidence})`;
}
