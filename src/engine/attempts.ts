// What became of each attempt of a run: its 2×2 table, or the reason that it has none.
import type { RevisionCounts, ScreeningFacts } from "../model/counts.js";
import type { FullRun, Position, Revision } from "../model/run.js";
import type { Exclusion } from "./eligibility.js";
import type { ScreenRecord } from "./screen-record.js";
import type { TargetedRun } from "./targeted.js";

/** What became of one attempt: it has either `counts` or `excluded`. */
export interface AttemptRecord extends Position {
  run: string;
  parent?: string;
  targets?: string[];
  goal?: string;
  viable?: boolean;
  excluded?: Exclusion;
  counts?: RevisionCounts;
  /** Its run's e-value once this revision is in. */
  eValue?: number;
}

export type EligibleAttempt = AttemptRecord & { counts: RevisionCounts };

/** A revision's table, with its analysis set restricted to one cause. */
export interface CauseTable extends Position {
  cause: string;
  counts: RevisionCounts;
}

export interface Classification {
  attempts: AttemptRecord[];
  causeTables: CauseTable[];
  screening?: ScreeningFacts;
  screen?: ScreenRecord;
}

export interface ClassifiedRun extends TargetedRun, Classification {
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
