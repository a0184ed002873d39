// Checks of a study's design that need no analysis: they hold for the data as a whole.
import type { Warn } from "../model/problems.js";
import { count, listOf, quote } from "../model/text.js";
import { PASSED, type Grader } from "./grader.js";

export function checkDesign(grader: Grader, heldOut: readonly string[], warn: Warn): void {
  const { tasks, revisions } = grader.run;
  const passed: string[] = [];
  const leaked = new Set<string>();
  for (const { parent, targets, shown } of revisions) {
    // A screened run's targets are the failures in a minibatch, whatever the full evaluation says.
    for (const task of grader.run.draw === "screened" ? [] : targets) {
      if (grader.verdictsOf(parent)[task] !== PASSED || grader.everFailed(parent, task)) continue;
      passed.push(`${quote(tasks[task]!.id)} by ${quote(parent)}`);
    }
    for (const task of shown ?? targets) {
      const { id, split } = tasks[task]!;
      if (split !== undefined && heldOut.includes(split))
        leaked.add(`${quote(id)} of ${quote(split)}`);
    }
  }
  if (passed.length > 0) {
    warn(
      "target-passed",
      `${count(passed.length, "target")} had already been passed by the parent ` +
        `(${listOf([...new Set(passed)], 3)}), so can't be repaired, and won't count towards ` +
        "target repair. Check the targets against the parents' outcomes.",
    );
  }
  if (leaked.size > 0) {
    warn(
      "held-out-shown",
      `The editor was shown ${count(leaked.size, "task")} that should be held out ` +
        `(${listOf([...leaked], 3)}), so results on that split are not held-out results. Move ` +
        "those tasks to another split, or leave out the attempts that saw them.",
    );
  }
}
