import type { RevisionCounts, ScreeningFacts } from "./counts.js";
import type { SystemWords } from "./system-words.js";
import { compareText } from "./text.js";

export const DRAWS = ["random", "screened", "not-random", "none"] as const;
/** How a run's targets were drawn, which decides what can be concluded from it. */
export type Draw = (typeof DRAWS)[number];

export interface Task {
  id: string;
  category?: string;
  split?: string;
  /** The cause of any agent's failure on this task, unless that outcome gives another. */
  cause?: string;
  /** Scored after the run, and never seen by its loop. */
  afterRun?: boolean;
  /** Stands for a whole evaluation, where an agent has one score and no tasks. */
  whole?: true;
}

export const LABEL_COLUMNS = ["repeat", "scoring", "screening", "mode", "cause"] as const;
export type LabelColumn = (typeof LABEL_COLUMNS)[number];

/**
 * One agent's outcomes, a column an array, sorted by scoring, screening, task and repeat.
 * A label column holds indexes into `Run.labels`, where 0 is no label. Unused columns are absent.
 */
export interface Outcomes extends Partial<Record<LabelColumn, Uint32Array>> {
  /** Indexes into `Run.tasks`. */
  task: Uint32Array;
  /** NaN where the task was not evaluated. */
  score: Float64Array;
  /** The task's weight in this agent's pool; NaN for the default. */
  weight?: Float64Array;
}

export interface Agent {
  id: string;
  outcomes: Outcomes;
  /** Evaluations submitted, where the log says. Any beyond the outcomes errored. */
  submitted?: number;
  /** The modes that its transcripts were searched for. */
  scanned?: string[];
  /** What the run had cost by the time that this agent was found and scored. */
  spent?: number;
  /** A hash of its code, if it was evaluated anew. Agents that share one are repeats, and show the noise. */
  code?: string;
}

/** A task that the probe drew for one proposal. It is a control unless the revision shows it. */
export interface ProbeScore {
  /** An index into `Run.tasks`. */
  task: number;
  /** The parent's score and the child's. NaN where the task was not evaluated. */
  before: number;
  after: number;
}

/** One attempt to turn a parent into a child. */
export interface Revision {
  step?: number;
  parent: string;
  /** The second parent of a merge. */
  otherParent?: string;
  /** Absent if the attempt made none. */
  child?: string;
  /** Indexes into `Run.tasks`. */
  targets: number[];
  /** What the editor saw, where that differs from the targets. */
  shown?: number[];
  /** Sorted by task. */
  probe?: ProbeScore[];
  goal?: string;
  viable: boolean;
  kept?: boolean;
  factors?: ReadonlyMap<string, string>;
}

export interface RunInfo {
  name: string;
  format: string;
  /** Absent where the system has none of its own. */
  words?: SystemWords;
  /** Absent where the input doesn't say. */
  draw?: Draw;
  simulated: boolean;
  /** Agents gain outcomes as the run goes on, so an earlier look saw other tables. */
  reevaluated?: boolean;
  /** Free text that travels with the data: its source, or a simulation's true effects. */
  note?: string;
}

/** A run with every outcome. */
export interface FullRun extends RunInfo {
  kind: "outcomes";
  parentRule?: string;
  baseline?: string;
  /** The agent that the run began with, where the log names it. Others may lack a parent too. */
  seed?: string;
  /** The agent that the system returns, where the log names it. */
  best?: string;
  /** What the whole run cost. */
  totalSpent?: number;
  /** What costs are counted in, as a plural such as "metric calls" or "dollars". */
  costUnit?: string;
  /** The score's name, where an agent has one score. */
  metric?: string;
  /** What the log states or implies. The user's options override it. */
  lowerIsBetter?: boolean;
  /** The log only implies which way is better. */
  directionInferred?: true;
  /** The log doesn't name the parents, so the reader worked them out. */
  parentsInferred?: true;
  /** Attempts that are known to have happened, but whose child or parent is not in the log. */
  lostAttempts?: number;
  /** The log holds only the children that were kept, and doesn't say how many others there were. */
  attemptsUnknown?: true;
  /** A score on a task is the mean of trials that the log doesn't list, and that seem to differ. */
  scoresAveraged?: true;
  /** An agent's one score is a mean over tasks that the editor saw. */
  scoredTasksShown?: true;
  sameTasks?: boolean;
  /** The draw is even only among the failures that have the target's cause, so those are the pool. */
  poolByCause?: boolean;
  /** False where the log doesn't say which of a task's evaluations came first. */
  repeatsOrdered: boolean;
  /** Sorted by id, with those scored after the run last. */
  tasks: Task[];
  labels: string[];
  /** Holds every parent and child, with or without outcomes. */
  agents: Map<string, Agent>;
  /** Sorted by step, then by child id. */
  revisions: Revision[];
}

/** A run known only by the 2×2 tables of its eligible revisions. */
export interface CountsRun extends RunInfo {
  kind: "counts";
  /** Sorted by step, then by child id. */
  revisions: (Position & { counts: RevisionCounts })[];
  screening?: ScreeningFacts;
  /** Why the run that the counts came from gave no verdict. */
  flaw?: string;
}

export type Run = FullRun | CountsRun;

/** Where a revision comes in its run. */
export interface Position {
  step?: number;
  child?: string;
}

export function comparePositions(a: Position, b: Position): number {
  return (a.step ?? 0) - (b.step ?? 0) || compareText(a.child ?? "", b.child ?? "");
}
