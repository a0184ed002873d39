// What `show` gives. Scores are as logged, in their own unit, with repeats averaged.
import type { Edit } from "../../model/agent-texts.js";
import type { OneScoreScale } from "../../model/one-score.js";
import type { Warning } from "../../model/problems.js";

/** One agent of one run: where it came from, what each edit did, and how the run's tasks fared. */
export interface AgentStory {
  schemaVersion: 1;
  run: string;
  format: string;
  simulated: boolean;
  agent: string;
  /** Both are absent if the run has no one seed, and `reason` then says why. */
  seed?: string;
  best?: string;
  reason?: string;
  scale: ScoreScale;
  /** What each step's `spent` is counted in. */
  costUnit?: string;
  /** The sets of tasks that are kept apart. A run without splits has one, without a name. */
  splits: StorySplit[];
  /** From the earliest known ancestor to the agent. At a merge it follows the first parent. */
  path: PathStep[];
  /** The agent against the seed, in each split that both were scored on. */
  sinceSeed: TaskChanges[];
  /** The attempts that had the agent as a parent. */
  attempts: LaterAttempt[];
  /** Each task that some agent was scored on, outside a minibatch. */
  tasks: TaskRecord[];
  warnings: Warning[];
}

export interface ScoreScale {
  /** False where scores are graded or lower is better. Tasks are then only better or worse. */
  passFail: boolean;
  lowerIsBetter: boolean;
  passAt: number;
  /** Present where an agent has one score and no tasks. Every list of tasks is then empty. */
  oneScore?: OneScoreScale;
  /** Where some task was evaluated more than once, the rule by which it passes. */
  repeats?: "majority" | "any" | "all" | "first";
}

export interface StorySplit {
  split?: string;
  heldOut: boolean;
}

export interface PathStep {
  agent: string;
  /** Its mean in each split that it was scored on. A rejected proposal has none. */
  scores: SplitScore[];
  /** What the run had cost by the time that it was scored. */
  spent?: number;
  /** The attempt that made it. Absent for the seed, and where the log lost it. */
  origin?: StepOrigin;
}

export interface SplitScore {
  split?: string;
  tasks: number;
  score: number;
}

export interface StepOrigin {
  step?: number;
  goal?: string;
  viable: boolean;
  kept?: boolean;
  shown: ShownTask[];
  /** The targets that the editor didn't see, as in a control arm. */
  targetsNotShown: ShownTask[];
  /** A merge has two. */
  parents: ParentComparison[];
}

export interface ShownTask {
  task: string;
  target: boolean;
  /** Whether the scores are from the attempt's minibatch. If not, they are the full evaluation's. */
  minibatch: boolean;
  /** The parent's score and the child's. Either is absent where it was not evaluated. */
  before?: number;
  after?: number;
  result:
    | "repaired"
    | "broken"
    | "still failed"
    | "still passed"
    | "better"
    | "worse"
    | "same"
    | "not compared";
}

export interface ParentComparison {
  parent: string;
  /** One for each split that both were scored on. */
  changes: TaskChanges[];
  edit: Edit;
}

/** Two agents, on the tasks of one split that both were scored on. */
export interface TaskChanges {
  split?: string;
  tasks: number;
  /** The tasks that just one of the two was scored on. They count for nothing. */
  unpaired: number;
  before: number;
  after: number;
  /** `after` less `before`, so it is negative for a gain where lower is better. */
  change: number;
  /** By score, the largest change first. */
  better: ChangedTask[];
  worse: ChangedTask[];
  /** By passes and failures. Absent unless `scale.passFail`. */
  repaired?: string[];
  broken?: string[];
}

export interface ChangedTask {
  task: string;
  before: number;
  after: number;
}

export interface LaterAttempt {
  step?: number;
  /** Absent if the attempt made none. */
  child?: string;
  /** Whether the child was scored outside its minibatch. */
  evaluated: boolean;
}

export interface TaskRecord {
  task: string;
  split?: string;
  /** How many agents were scored on it, and how many of those pass it. */
  agents: number;
  solvedBy: number;
  /** Not one evaluation passed, of any agent or repeat. */
  neverSolved: boolean;
  /** The most changes in alternate directions along one line of descent. Two are back and forth. */
  flips: number;
  /** The seed's score and the best's. Either is absent where it was not evaluated. */
  seed?: number;
  best?: number;
  /** The seed passes it and the best fails it or, unless `scale.passFail`, the best scores worse. */
  lostByBest: boolean;
}
