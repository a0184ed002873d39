import { drawOf } from "../model/acceptance.js";
import { statedDirection, type PassRules } from "../model/options.js";
import type { Draw, FullRun, Run } from "../model/run.js";
import { Grader } from "./grader.js";
import { checkSameTasks } from "./same-tasks-check.js";
import { Scorebook } from "./scorebook.js";

/** A run, ready to be analysed. */
export interface Subject {
  run: Run;
  draw: Draw;
  rules: PassRules;
  /** Both are absent for counts, which hold no outcomes. */
  grader?: Grader;
  scorebook?: Scorebook;
}

export function subjectOf(run: Run, given: PassRules): Subject {
  const rules = withDirectionOf(run, given);
  const grader = run.kind === "outcomes" ? checkedGrader(run, rules) : undefined;
  const scorebook = grader && new Scorebook(grader);
  return { run: grader?.run ?? run, draw: drawOf(run), rules, grader, scorebook };
}

/** The run's own direction holds, unless the user gave one. */
function withDirectionOf(run: Run, rules: PassRules): PassRules {
  const isStated = statedDirection(rules) !== undefined || rules.minimize !== undefined;
  if (isStated || run.kind === "counts" || !run.lowerIsBetter) return rules;
  return { ...rules, lowerIsBetter: true };
}

/** Whether the tasks are the same is decided here, so that every analysis agrees on it. */
function checkedGrader(run: FullRun, rules: PassRules): Grader {
  const grader = new Grader(run, rules);
  const checked = checkSameTasks(grader);
  return checked === run ? grader : new Grader(checked, rules);
}

/** One for each run that has outcomes. */
export function gradersOf(subjects: readonly Subject[]): Grader[] {
  return subjects.flatMap(({ grader }) => grader ?? []);
}
