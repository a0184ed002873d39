// Scores are in their own unit, and gains are signed so that positive is better.
import type { Absent, OrReason } from "../../engine/absence.js";
import type { Interval } from "../../stats/conventions.js";
import type { PairedScores } from "../shared/paired-scores.js";
import type { EvaluationNoise } from "../shared/evaluation-noise.js";
import type { Verdict } from "../shared/verdict.js";

/** One of the agents that were scored on nearly all of the seed's tasks. */
export interface Contender {
  agent: string;
  /** The attempts that had been made when it was. */
  attempts: number;
  /** What the run had cost by then. */
  spent?: number;
  /** Over the seed: as logged, and to expect on fresh tasks. */
  observed: number;
  estimate?: number;
  /** Its lead on held-out tasks, if it and the seed were scored on some. */
  heldOut?: number;
  /** That it is truly the best. */
  chance?: number;
}

/** The seed against the best, on a split that neither the editor nor the selection saw. */
export interface HeldOutGain extends Omit<PairedScores, "test"> {
  /** `noise` sets one score's lead against the noise on that split, and gives no p where that is unknown. */
  test: PairedScores["test"] | "noise";
  noise?: EvaluationNoise;
  split: string;
  /** The tasks that only one of the two has a score on, which are left out. */
  unpaired: number;
}

/** The editor was shown some of the tasks that the best is scored on, so `estimate` is an upper one. */
export interface ShownTasks {
  /** Those shown in making the best or its ancestors. */
  tasks: number;
  /** On the other tasks, which errs low. Both are absent where too few are left. */
  estimate?: number;
  interval?: Interval;
}

export interface GainCost {
  unit: string;
  total: number;
  /** When the best was found. */
  atBest?: number;
  /** The first leader that is credibly better than the seed, and not credibly worse than the best. */
  lastGain?: { agent: string; spent: number };
  /** Since that agent or, if there is none, in all. Absent where that can't be told. */
  sinceLastGain?: number;
}

/** Where an agent has one score and no tasks, gains are those to expect if both were scored again. */
export interface OneScoreFacts {
  metric?: string;
  /** Absent where it isn't known, and there is then no estimate. */
  noise?: EvaluationNoise;
  /** Those that had a chance of a lucky score, lost ones included. */
  attempts: number;
  /** The log seems to hold only winners, so `attempts` is a generous guess. */
  attemptsAssumed?: true;
  /** The largest SD of one evaluation at which the lead would be significant. */
  noiseLimit?: number;
  /** The best has the seed's code. */
  sameCode?: true;
  /** The log lacks scores that the posterior needs, so the estimate takes off the most luck that is likely. */
  errsLow?: true;
}

/** What the model of luck and edits makes of the best. */
export interface ModelledGain {
  /** The gain to expect on fresh tasks of the same kind. */
  estimate?: number;
  /** Where the editor saw some of the tasks, it reaches down as far as that of the others. */
  interval?: Interval;
  /** Twice the posterior chance that the gain has the other sign. It stands in for a two-sided p. */
  p?: number;
  shown?: ShownTasks;
  oneScore?: OneScoreFacts;
  /** The agents to score on fresh tasks: the seed, the best, and the likeliest others. */
  rescore?: string[];
  /** `descriptive` where the model doesn't hold for this log. */
  interpretation: "test" | "descriptive";
  /** In the order of their attempts, the seed first. */
  agents: Contender[];
  absent?: Absent;
}

export interface GainEstimate extends ModelledGain {
  seed: string;
  best: string;
  /** Whether the log names the best. If not, it has the highest score of the fully evaluated. */
  bestNamed: boolean;
  /** The name of the scoring, if it has one. Of several side by side, this is the first. */
  scoring?: string;
  /** Whether the scores are passes and failures, so that 100 times a gain is in points. */
  passFail: boolean;
  /** The tasks that both were scored on. The two scores are means over these. */
  tasks: number;
  seedScore: number;
  bestScore: number;
  observed: number;
  /** The paired test on those tasks. It ignores that the best was chosen for its score, so it is no evidence. */
  plainP?: number;
  heldOut?: HeldOutGain;
  /** What the verdict rests on. */
  basis: "held-out" | "model";
  /** Holm's adjustment of the basis's p, across runs. */
  pAdjusted?: number;
  verdict: Verdict;
  cost?: GainCost;
}

export const NOTHING_WORKED = "No child worked, and not even the seed has a score.";

export type Gain = OrReason<GainEstimate, "seed" | "best">;
