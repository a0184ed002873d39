// Checks of a study's design that need no analysis: they hold for the data as a whole.
import { hasMinibatchScores } from "../model/acceptance.js";
import { hasOneScore } from "../model/one-score.js";
import type { Warn } from "../model/problems.js";
import type { FullRun } from "../model/run.js";
import { count, listOf, quote } from "../model/text.js";
import { PASSED, type Grader } from "./grader.js";
import { warnOfOutages } from "./outages.js";

export function checkDesign(grader: Grader, heldOut: readonly string[], warn: Warn): void {
  if (hasOneScore(grader.run)) return;
  warnOfPassedTargets(grader, warn);
  warnOfHeldOutShown(grader.run, heldOut, warn);
  warnOfOutages(grader, warn);
}

function warnOfPassedTargets(grader: Grader, warn: Warn): void {
  const { tasks, revisions, draw } = grader.run;
  // A screened run's targets are the failures in a minibatch, whatever the full evaluation says.
  if (draw === "screened" || hasMinibatchScores(grader.run)) return;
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
    "The parent had already passed some targets, so they can't be repaired, and don't count " +
      "towards target repair. Check the targets against the parents' outcomes, and that " +
      "--pass-at is the score that the system took for a pass.",
    `${count(passed.length, "target")}: ${listOf([...new Set(passed)], 3)}`,
  );
}

function warnOfHeldOutShown(
  { tasks, revisions, sameTasks }: FullRun,
  heldOut: readonly string[],
  warn: Warn,
): void {
  // Where the two sets of tasks differ, a task shown is not the evaluated one of the same id.
  if (sameTasks === false) return;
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
    "The editor was shown tasks of a held-out split, so results on that split are not " +
      "held-out results. Give those tasks the training split in the tasks table.",
    `${count(leaked.size, "task")}: ${listOf([...leaked], 3)}`,
  );
}
