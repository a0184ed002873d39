// The splits of a run's tasks, such as training and held-out.
import { distinct } from "../model/collections.js";
import { InputError } from "../model/problems.js";
import type { FullRun, Run } from "../model/run.js";
import { NO_SPLIT } from "../model/task-grid.js";
import { quote, suggest } from "../model/text.js";
import type { Subject } from "./subject.js";

/** Empty where no task has a split. */
export function splitsOf({ tasks }: FullRun): string[] {
  const hasSplits = tasks.some((task) => task.split !== undefined);
  return hasSplits ? distinct(tasks.map((task) => task.split ?? NO_SPLIT)) : [];
}

export function splitsIn(runs: readonly Run[]): string[] {
  return distinct(runs.flatMap((run) => (run.kind === "counts" ? [] : splitsOf(run))));
}

/** Refuses a split that no task is in. */
export function checkSplit(
  split: string | undefined,
  subjects: readonly Subject[],
  place: string,
): void {
  if (split === undefined) return;
  const known = splitsIn(subjects.map(({ run }) => run));
  if (known.includes(split)) return;
  throw new InputError(place, `no task is in the split ${quote(split)}.`, suggest(split, known));
}

/** Where no split is named, every task is in. */
export function inSplit({ tasks }: FullRun, task: number, split: string | undefined): boolean {
  return split === undefined || (tasks[task]!.split ?? NO_SPLIT) === split;
}
