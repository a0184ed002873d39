// The columns of the table that has a row for each revision and task.
import type { Draw } from "../model/run.js";
import type { Exclusion } from "./eligibility.js";

/** 1 for yes and 0 for no, so that a column can be summed or modelled as it is. */
export type Flag = 0 | 1;

/** What all the rows of one revision share. */
export interface RevisionCells {
  run: string;
  simulated: Flag;
  /** The draw that the run is analysed by. */
  draw: Draw;
  /** The scoring that was asked for. */
  scoring: string | null;
  /** Numbers the attempts of all runs from 1, since not every attempt has a child to name it by. */
  revision: number;
  step: number | null;
  parent: string;
  other_parent: string | null;
  child: string | null;
  goal: string | null;
  viable: Flag;
  kept: Flag | null;
  /** Whether the revision counts towards directedness. */
  eligible: Flag;
  /** Why it doesn't. */
  excluded: Exclusion | null;
}

/** A revision on one task. Whatever needs an evaluation that is lacking is null. */
export interface TaskCells {
  task: string;
  category: string | null;
  split: string | null;
  /** The cause of the parent's failure. */
  cause: string | null;
  target: Flag;
  shown: Flag;
  in_pool: Flag | null;
  /** The task's weight in the parent's pool. */
  weight: number | null;
  /** The mean over the repeats of the full evaluation, in the score's own unit. */
  parent_score: number | null;
  child_score: number | null;
  /** The change in score, signed so that positive is better. */
  improvement: number | null;
  parent_pass: Flag | null;
  child_pass: Flag | null;
  /** This and `broken` are as net change counts them. */
  repaired: Flag | null;
  broken: Flag | null;
  /** This and the next three come from the minibatch that screened the child. */
  parent_minibatch_score: number | null;
  child_minibatch_score: number | null;
  parent_minibatch_pass: Flag | null;
  child_minibatch_pass: Flag | null;
  in_analysis_set: Flag;
  /** This and the next two say how the test of directedness counts a task of the analysis set. */
  analysis_target: Flag | null;
  analysis_repaired: Flag | null;
  analysis_weight: number | null;
}

/** One revision on one task. Any further key is a factor of the revision. */
export type RevisionTask = RevisionCells & TaskCells & Record<string, string | number | null>;

export const REVISION_COLUMNS = [
  "run",
  "simulated",
  "draw",
  "scoring",
  "revision",
  "step",
  "parent",
  "other_parent",
  "child",
  "goal",
  "viable",
  "kept",
  "eligible",
  "excluded",
] as const satisfies (keyof RevisionCells)[];

export const TASK_COLUMNS = [
  "task",
  "category",
  "split",
  "cause",
  "target",
  "shown",
  "in_pool",
  "weight",
  "parent_score",
  "child_score",
  "improvement",
  "parent_pass",
  "child_pass",
  "repaired",
  "broken",
  "parent_minibatch_score",
  "child_minibatch_score",
  "parent_minibatch_pass",
  "child_minibatch_pass",
  "in_analysis_set",
  "analysis_target",
  "analysis_repaired",
  "analysis_weight",
] as const satisfies (keyof TaskCells)[];

export function flagOf(value: boolean): Flag {
  return value ? 1 : 0;
}

/** Each factor's header. One that is named like a column of ours gets a suffix, and keeps its cells. */
export function factorHeaders(factors: readonly string[]): Map<string, string> {
  const ours: readonly string[] = [...REVISION_COLUMNS, ...TASK_COLUMNS];
  const taken = new Set(factors);
  const headers = new Map<string, string>();
  for (const factor of factors) {
    let header = factor;
    if (ours.includes(factor)) {
      while (taken.has(header)) header += " (factor)";
      taken.add(header);
    }
    headers.set(factor, header);
  }
  return headers;
}
