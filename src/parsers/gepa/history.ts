// What every layout of a GEPA run comes to.
import { checkLineage } from "../../model/lineage.js";
import { InputError } from "../../model/problems.js";

/** An agent that GEPA accepted, and so evaluated on the validation set. */
export interface Candidate {
  /** The seed has none, and a merge has two. */
  parents: number[];
  validation: [id: string, score: number][];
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
}

export interface History {
  label: string;
  /** By index. One that the layout lacks is absent. */
  candidates: Map<number, Candidate>;
  proposals: Proposal[];
  /** How many steps ended before a parent was chosen. */
  idleSteps: number;
  /** Whether its cache could hand out training scores as validation scores. */
  leakyCache: boolean;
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
