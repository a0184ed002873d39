// Agents of different inputs, laid out on one list of tasks.
import { NOT_EVALUATED, type Grader } from "../../engine/grader.js";
import type { Scorebook } from "../../engine/scorebook.js";
import { scoredTasks } from "../../engine/seed-and-best.js";
import type { Subject } from "../../engine/subject.js";
import { withoutSplits } from "../../engine/without-splits.js";
import { InputError } from "../../model/problems.js";
import type { FullRun } from "../../model/run.js";
import { compareNaturally } from "../../model/text.js";

export interface ScoredSubject extends Subject {
  run: FullRun;
  grader: Grader;
  scorebook: Scorebook;
}

/** A run, whole and as its loop saw it. */
export interface SplitRun {
  whole: ScoredSubject;
  loop: ScoredSubject;
  /** The ids of the tasks that the loop never used. */
  heldOut: Set<string>;
}

/** By the position of each task in the list. */
export interface TaskScores {
  /** NaN where there is no score. */
  merits: Float64Array;
  /** The evaluations with a score, and those that errored or have none. */
  scored: Uint32Array;
  unscored: Uint32Array;
}

export function splitRun(subject: Subject, heldOutSplits: readonly string[]): SplitRun {
  const { run } = subject;
  if (run.kind === "counts") {
    throw new InputError(run.name, "counts hold no scores to compare.", "Give the run's own log.");
  }
  const loop = withoutSplits(subject, heldOutSplits);
  const heldOut = run.tasks
    .filter(({ split }) => loop !== subject && split !== undefined && heldOutSplits.includes(split))
    .map(({ id }) => id);
  return {
    whole: subject as ScoredSubject,
    loop: loop as ScoredSubject,
    heldOut: new Set(heldOut),
  };
}

export function scoredIds({ run, scorebook }: ScoredSubject, agent: string): string[] {
  return scoredTasks(scorebook, agent).map((task) => run.tasks[task]!.id);
}

export function unionOf(lists: readonly (readonly string[])[]): string[] {
  return [...new Set(lists.flat())].sort(compareNaturally);
}

export function scoresOn(
  subject: ScoredSubject,
  agent: string,
  ids: readonly string[],
): TaskScores {
  const { run, grader, scorebook } = subject;
  const positions = new Map(ids.map((id, position) => [id, position]));
  const ownMerits = scorebook.meritsOf(agent);
  const { outcomes } = run.agents.get(agent)!;
  const scores = {
    merits: new Float64Array(ids.length).fill(NaN),
    scored: new Uint32Array(ids.length),
    unscored: new Uint32Array(ids.length),
  };
  for (const [row, task] of outcomes.task.entries()) {
    const position = positions.get(run.tasks[task]!.id);
    if (position === undefined || !grader.isFullEvaluation(outcomes, row)) continue;
    scores.merits[position] = ownMerits[task]!;
    if (grader.verdictAt(outcomes, row) === NOT_EVALUATED) scores.unscored[position]!++;
    else scores.scored[position]!++;
  }
  return scores;
}

/** The positions of the tasks that all have a score on. */
export function commonTasks(all: readonly TaskScores[]): number[] {
  return [...all[0]!.scored.keys()].filter((task) => all.every(({ scored }) => scored[task]! > 0));
}
