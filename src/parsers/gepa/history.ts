// What every layout of a GEPA run comes to.
import { sumBy } from "../../model/collections.js";
import { checkLineage } from "../../model/lineage.js";
import { InputError } from "../../model/problems.js";

/** The kinds of record that a run's account counts. */
export const STEPS = "steps";
export const PROPOSALS = "proposals";
export const CANDIDATES = "candidates";
export const VALIDATION_SCORES = "validation scores";
export const MINIBATCH_SCORES = "minibatch scores";

/** An agent that GEPA accepted, and so evaluated on the validation set. */
export interface Candidate {
  /** The seed has none, as has one whose parents the layout lacks. A merge has two. */
  parents: number[];
  /** By task id. A score that is no finite number is NaN. */
  validation: Map<string, number>;
  /** The mean of those scores, as the log states it. */
  statedMean?: number;
  /** The metric calls that the run had made when its validation began. */
  callsBefore?: number;
  /** The first candidate with the same text, if that is an earlier one. To a cache they are one. */
  original?: number;
}

/** The training tasks that an attempt was shown. */
export interface Minibatch {
  shown: string[];
  /** The parent's scores on them. */
  before?: number[];
  /** The child's scores on them. Absent if no child came of the attempt. */
  after?: number[];
}

/** One attempt at a child, accepted or not. */
export interface Proposal extends Minibatch {
  step: number;
  /** Its place among its step's proposals, where there are several. */
  position?: number;
  parents: number[];
  /** The candidates that its step is said to have added. */
  added: number[];
  /** For a merge, how many validation tasks it was tried on. */
  mergeTasks?: number;
  /** The tasks that the probe drew for it, shown or not, with the parent's and the child's scores. */
  probe?: { id: string; before: number; after: number }[];
}

/** What a log says of the whole run. Each layout and version says only some of it. */
export interface StatedTotals {
  steps?: number;
  fullEvaluations?: number;
  metricCalls?: number;
  /** Whether this version makes exactly one metric call for each score. */
  oneCallAScore?: boolean;
  best?: number;
  /** The highest score on each validation task. */
  frontScores?: Map<string, number>;
  /** The candidates that have it. */
  frontMembers?: Map<string, number[]>;
}

/** What the version of GEPA, as far as the log shows it, could get wrong. */
export interface Faults {
  /** Whether it had a cache that can hand out training scores as validation scores. */
  leakyCache: boolean;
  /** How many of the first steps may have run with such a cache, whatever the last ones had. */
  stepsOpenToLeak: number;
  /** Whether a new candidate's index may be on the entry of a later proposal. */
  misplacesIndexes: boolean;
}

export interface History {
  label: string;
  /** By index. One that the layout lacks is absent. */
  candidates: Map<number, Candidate>;
  proposals: Proposal[];
  /** How many steps ended before a parent was chosen. */
  idleSteps: number;
  /** How many steps the log holds. */
  steps: number;
  stated: StatedTotals;
  faults: Faults;
}

export function isMerge({ mergeTasks }: Proposal): boolean {
  return mergeTasks !== undefined;
}

export function scoreCount({ before = [], after = [] }: Minibatch): number {
  return before.length + after.length;
}

export function meanOf(scores: ReadonlyMap<string, number>): number {
  return sumBy(scores.values(), Number) / scores.size;
}

/** Refuses an index that stands for no candidate, as when files of two runs are mixed. */
export function checkIndexes({ label, candidates, proposals }: History): void {
  const refusal = (problem: string): InputError =>
    new InputError(label, problem, "Give files from the same run, saved at the same time.");

  const links = [...candidates].map(([index, { parents }]) => ({
    child: String(index),
    parents: parents.map(String),
    turn: index,
  }));
  checkLineage(links, {
    // The seed is a candidate too, so there is no other root.
    isRoot: () => false,
    explain: ({ link, agent }) =>
      refusal(
        `candidate ${link.child} has the parent ${agent}, which is unknown or no older than it.`,
      ),
  });

  for (const { step, parents, added } of proposals) {
    const unknown = parents.concat(added).find((index) => !candidates.has(index));
    if (unknown !== undefined) {
      throw refusal(`step ${step} names candidate ${unknown}, which has no validation scores.`);
    }
  }
}
