// What became of each attempt of a run: its 2×2 table, or the reason that it has none.
import type { RevisionCounts, ScreeningFacts } from "../model/counts.js";
import type { FullRun, Position, Revision } from "../model/run.js";
import type { AnalysisSet, Exclusion } from "./eligibility.js";
import type { Grader } from "./grader.js";
import type { Scorebook } from "./scorebook.js";
import type { TargetDraw } from "./target-draws.js";
import type { TargetedRun } from "./targeted.js";

/** What became of one attempt: it has either `counts` or `excluded`. */
export interface AttemptRecord extends Position {
  run: string;
  parent?: string;
  targets?: string[];
  goal?: string;
  viable?: boolean;
  /** These two are given by `inspect`, where an agent has one score. The score is the one that the loop went by. */
  kept?: boolean;
  score?: number;
  excluded?: Exclusion;
  counts?: RevisionCounts;
  /** Its run's e-value once this revision is in. */
  eValue?: number;
}

export type EligibleAttempt = AttemptRecord & { counts: RevisionCounts };

/** Where an eligible revision's table came from, for the analyses that need more than its counts. */
export interface Origin {
  revision: Revision;
  grader: Grader;
  scorebook: Scorebook;
  /** Its targets in the analysis set, by index. */
  targets: number[];
  /** Equal for children of one parent that have the same analysis set. */
  setKey: string;
  /** The set is made again at each call, since a large run's sets together would fill the memory. */
  members: () => AnalysisSet;
}

/** What the log of a run with minibatches says beyond the facts that its counts carry. */
export interface ScreenRecord {
  /** How many tasks the run has, shown ones included. */
  tasks: number;
  /** The score at which a task passes. */
  passAt: number;
}

export interface Classification {
  attempts: AttemptRecord[];
  /** This and `draws` are absent for counts, and for tables made from minibatches. */
  origins?: Map<AttemptRecord, Origin>;
  draws?: TargetDraw[];
  screening?: ScreeningFacts;
  screen?: ScreenRecord;
}

export interface ClassifiedRun extends TargetedRun, Classification {
  /** Whether the tables come from the probe's scores. */
  probed?: boolean;
  /** For each of the probe's draws, a key that is the same for the same step, minibatch and controls. */
  probeDraws?: string[];
  /** Whether `attempts` has the excluded ones too. */
  complete: boolean;
  /** Whether steps give the order of events. */
  ordered: boolean;
  reevaluated: boolean;
}

export function isEligible(attempt: AttemptRecord): attempt is EligibleAttempt {
  return attempt.counts !== undefined;
}

export function recordOf(
  run: FullRun,
  { step, parent, child, goal, viable }: Revision,
  targetTasks: readonly number[],
): AttemptRecord {
  const targets = targetTasks.map((task) => run.tasks[task]!.id);
  return { run: run.name, step, parent, child, targets, goal, viable };
}
