import { drawOf } from "../model/acceptance.js";
import type { PassRules } from "../model/options.js";
import type { Draw, Run } from "../model/run.js";
import { Grader } from "./grader.js";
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

export function subjectOf(run: Run, rules: PassRules): Subject {
  const grader = run.kind === "outcomes" ? new Grader(run, rules) : undefined;
  const scorebook = grader && new Scorebook(grader);
  return { run, draw: drawOf(run), rules, grader, scorebook };
}

/** One for each run that has outcomes. */
export function gradersOf(subjects: readonly Subject[]): Grader[] {
  return subjects.flatMap(({ grader }) => grader ?? []);
}
