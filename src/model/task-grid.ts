// What results hold of a run's agents, so that a report can draw them. Results stored by 0.1.0 have
// no `scale`, and none of the keys that came with it.
import type { OneScoreScale } from "./one-score.js";

/** Stands for the tasks that have no split, where others do. */
export const NO_SPLIT = "(no split)";

/** An attempt, with its tasks given by their ids. */
export interface GridRevision {
  step?: number;
  parent: string;
  /** The second parent of a merge. */
  otherParent?: string;
  child?: string;
  targets: string[];
  goal?: string;
  viable: boolean;
  kept?: boolean;
  factors?: Record<string, string>;
  /** The change over all tasks that both the parent and the child were evaluated on, of any split. */
  change?: { tasks: number; repaired: number; broken: number; points: number };
  /** The change from the first parent, for each split apart. */
  changes?: SplitChange[];
  /** The tasks shown, the targets that were not, and the probe's controls. */
  marks?: TaskMark[];
}

/** A parent and its child, on the tasks of one split that both were scored on. */
export interface SplitChange {
  /** Absent where the run has no splits. */
  split?: string;
  tasks: number;
  /** Under `scale.passFail` these are shares of tasks passed, and otherwise mean scores. */
  before?: number;
  after?: number;
  /** Under `scale.passFail` these count the tasks repaired and broken. */
  better: number;
  worse: number;
}

/** How a parent and its child did on one task that the attempt singled out. */
export interface TaskMark {
  task: string;
  target: boolean;
  shown: boolean;
  /** Absent where the marks are those of the full evaluation. */
  source?: "minibatch" | "probe";
  /** Absent if not evaluated. A flaky task passes, but could be drawn since one of its repeats failed. */
  parent?: "failed" | "flaky" | "passed";
  child?: "failed" | "passed";
  /** The two scores. Absent under `scale.passFail`. */
  before?: number;
  after?: number;
}

/** An agent with a score. It may have no tasks, as where a system logs one number for each. */
export interface GridScore {
  id: string;
  /** The score that the best is chosen by, so without held-out splits. A share under `scale.passFail`. */
  score?: number;
  /** How many tasks that score is over. */
  tasks?: number;
  /** It lacks many tasks of the seed, or else of the first parent, so its score is not comparable. */
  partial?: true;
  /** Its mean in each split. Absent where the run has none. */
  splits?: { split: string; tasks: number; score: number; partial?: true }[];
  /** What the run had cost by the time that it was scored, in the grid's `costUnit`. */
  spent?: number;
  /** Packed like those of the grid's `agents`, and present only where that list lacks them. */
  verdicts?: string;
  /** Its score on each task, joined by commas. Absent under `scale.passFail`. */
  taskScores?: string;
  /** For a parent, the weights in its pool that are not 1 for a failure and 0 for a pass. */
  weights?: { task: string; weight: number }[];
}

export interface GridScale {
  /** False where scores are graded or lower is better. Tasks are then better or worse. */
  passFail: boolean;
  lowerIsBetter: boolean;
  /** Present where an agent has one score and no tasks. */
  oneScore?: OneScoreScale;
}

/**
 * What a target is compared with: the parent's weighted pool, its failures that were not shown, the
 * probe's controls, or its failures in other minibatches, which a grid doesn't hold.
 */
export type PoolRule = "weighted" | "unshown" | "probe" | "other-minibatches";

/** Every agent's verdict on every task of a run, four to a byte. */
export interface TaskGrid {
  run: string;
  tasks: { id: string; category?: string; split?: string }[];
  /** `verdicts` is base64. A task has two bits, lowest first: 0 not evaluated, 1 failed, 2 passed. */
  agents: { id: string; verdicts: string }[];
  /** Every attempt, in order. */
  revisions: GridRevision[];
  /** False where the run is so large that `agents` has only some revisions' agents. */
  complete: boolean;
  scale?: GridScale;
  scores?: GridScore[];
  /** The held-out ones come last. Absent where the run has none. */
  splits?: { split: string; heldOut: boolean }[];
  /** Those of the gain. Both are absent if the run has no one seed. */
  seed?: string;
  best?: string;
  costUnit?: string;
  /** Absent where no targets were drawn. */
  pool?: PoolRule;
  /** A task of a minibatch is not the evaluated one of the same id. */
  separateTasks?: true;
}

const VERDICTS_PER_BYTE = 4;
const VERDICT_BITS = 2;
const VERDICT_MASK = 0b11;

const byteOf = (task: number): number => Math.floor(task / VERDICTS_PER_BYTE);
const shiftOf = (task: number): number => VERDICT_BITS * (task % VERDICTS_PER_BYTE);

export function packVerdicts(verdicts: Uint8Array): string {
  const bytes = new Array<number>(Math.ceil(verdicts.length / VERDICTS_PER_BYTE)).fill(0);
  for (let task = 0; task < verdicts.length; task++) {
    bytes[byteOf(task)]! |= verdicts[task]! << shiftOf(task);
  }
  return btoa(bytes.map((byte) => String.fromCharCode(byte)).join(""));
}

export function unpackVerdicts(packed: string, length: number): number[] {
  const bytes = atob(packed);
  return Array.from(
    { length },
    (_, task) => (bytes.charCodeAt(byteOf(task)) >> shiftOf(task)) & VERDICT_MASK,
  );
}

/** A task that was not evaluated is NaN, and is left empty. */
export function packScores(scores: Float64Array): string {
  return Array.from(scores, (score) => (Number.isNaN(score) ? "" : score)).join(",");
}

export function unpackScores(packed: string): number[] {
  return packed.split(",").map((score) => (score === "" ? NaN : Number(score)));
}
