import type { PassRules } from "../model/options.js";
import type { Draw, Run } from "../model/run.js";
import { Grader } from "./grader.js";

/** A run, ready to be analysed. */
export interface Subject {
  run: Run;
  draw: Draw;
  /** Absent for counts, which hold no outcomes. */
  grader?: Grader;
}

export function subjectOf(run: Run, rules: PassRules): Subject {
  const grader = run.kind === "outcomes" ? new Grader(run, rules) : undefined;
  return { run, draw: run.draw ?? "random", grader };
}

/** One for each run that has outcomes. */
export function gradersOf(subjects: readonly Subject[]): Grader[] {
  return subjects.flatMap(({ grader }) => grader ?? []);
}
