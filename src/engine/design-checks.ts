// Checks of a study's design that need no analysis: they hold for the data as a whole.
import type { Warn } from "../model/problems.js";
import type { FullRun } from "../model/run.js";
import { count, listOf, quote } from "../model/text.js";
import { PASSED, type Grader } from "./grader.js";

export function checkDesign(grader: Grader, heldOut: readonly string[], warn: Warn): void {
  warnOfPassedTargets(grader, warn);
  warnOfHeldOutShown(grader.run, heldOut, warn);
}

function warnOfPassedTargets(grader: Grader, warn: Warn): void {
  const { tasks, revisions, draw } = grader.run;
  // A screened run's targets are the failures in a minibatch, whatever the full evaluation says.
  if (draw === "screened") return;
  const passed: string[] = [];
  for (const { parent, targets } of revisions) {
    for (const task of targets) {
      if (grader.verdictsOf(parent)[task] === PASSED && !grader.everFailed(parent, task)) {
        passed.push(`${quote(tasks[task]!.id)} by ${quote(parent)}`);
      }
    }
  }
  if (passed.length === 0) return;
  warn(
    "target-passed",
    `${count(passed.length, "target")} had already been passed by the parent ` +
      `(${listOf([...new Set(passed)], 3)}), so can't be repaired, and won't count towards ` +
      "target repair. Check the targets against the parents' outcomes.",
  );
}

function warnOfHeldOutShown(
  { tasks, revisions }: FullRun,
  heldOut: readonly string[],
  warn: Warn,
): void {
  const leaked = new Set<string>();
  for (const { targets, shown } of revisions) {
    for (const task of shown ?? targets) {
      const { id, split } = tasks[task]!;
      if (split !== undefined && heldOut.includes(split)) {
        leaked.add(`${quote(id)} of ${quote(split)}`);
      }
    }
  }
  if (leaked.size === 0) return;
  warn(
    "held-out-shown",
    `The editor was shown ${count(leaked.size, "task")} that should be held out ` +
      `(${listOf([...leaked], 3)}), so results on that split are not held-out results. Move ` +
      "those tasks to another split, or leave out the attempts that saw them.",
  );
}
