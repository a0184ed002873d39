// What `compare` gives. Scores and differences are in the score's own unit, so a rate is a fraction.
import type { OneScoreScale } from "../../model/one-score.js";
import type { Warning } from "../../model/problems.js";
import type { Interval } from "../../stats/conventions.js";
import type { Interpretation } from "../shared/interpretation.js";
import type { Verdict } from "../shared/verdict.js";

export type Comparison = (AgentComparison | ScoreComparison | RunComparison) & {
  schemaVersion: 1;
  warnings: Warning[];
};

interface Concluded {
  /** Is B better than A? `harm` says that it is worse, and `ruled-out` that it isn't better by `margin`. */
  verdict: Verdict;
  interpretation: Interpretation;
  /** What a pass scores. Absent where scores are graded. */
  fullMarks?: number;
  margin?: number;
  /** Present where an agent has one score and no tasks. */
  oneScore?: OneScoreScale;
  /** Whether any of the data is simulated. */
  simulated: boolean;
  /** What the verdict takes for granted, and what else bears on it. */
  cautions: string[];
}

/** B against A. A difference is positive where B is better, even if a lower score is the better one. */
export interface Difference {
  difference: number;
  /** It and `p` are absent where nothing varies that could show the error. */
  interval?: Interval;
  /** Two-sided. */
  p?: number;
  /** The one-sided 95% limit, which a margin is compared with. */
  upperBound?: number;
  /** What R's `t.test` gives, over tasks or over runs. `interval` and `p` allow for more than it does. */
  tTest?: { interval: Interval; p: number };
  /** Why the interval may miss the difference on fresh tasks more often than 5% of the time. */
  roughInterval?: string;
}

export interface AgentComparison extends Concluded, Difference {
  unit: "task";
  a: ComparedAgent;
  b: ComparedAgent;
  /** `held-out` where a loop chose an agent, and both have scores on tasks that it never used. */
  on: "all" | "held-out";
  /** Those that both were scored on. */
  tasks: number;
  test: "mcnemar" | "paired-t";
  /** The tasks on which B did better, and worse, with the largest difference first. */
  better: TaskDifference[];
  worse: TaskDifference[];
}

export interface ComparedAgent {
  input: string;
  /** Absent where the input holds one agent's scores and doesn't name it. */
  agent?: string;
  /** The mean over the tasks that both have, of the mean over each task's repeats. */
  score: number;
  /** Those with a score on these tasks, repeats included. */
  evaluations: number;
  /** The tasks that only this side has a score on. */
  only: string[];
}

export interface TaskDifference {
  task: string;
  a: number;
  b: number;
}

/** Two agents with one score each, which may have been repeated. */
export interface ScoreComparison extends Concluded, Difference {
  unit: "evaluation";
  a: ScoredAgent;
  b: ScoredAgent;
  /** `held-out` where both have a score that no loop used. */
  on: "all" | "held-out";
  lowerIsBetter: boolean;
  /** Where the noise comes from: the two agents' repeats, the user, or all repeats of their runs. Absent if unknown. */
  test?: "welch" | "given-noise" | "pooled-noise";
}

export type ScoredAgent = Omit<ComparedAgent, "only">;

export type RunMeasure = "held-out-gain" | "held-out-score" | "best-score";

export interface RunComparison extends Concluded, Partial<Difference> {
  unit: "run";
  a: Configuration;
  b: Configuration;
  budget: Budget;
  measure: RunMeasure;
  /** Those that every run's `value` is taken on. Absent with `oneScore` and, as is the difference, if the runs' tasks differ. */
  tasks?: number;
  /** `paired-t` where the runs' names pair up. The two lists of runs are then in the same order. */
  test: "welch" | "paired-t";
}

export interface Budget {
  amount: number;
  /** "attempts", or what the logs count their cost in. */
  unit: string;
  /** The run that spent least, unless the budget was given. */
  setBy?: string;
}

export interface Configuration {
  input: string;
  /** Of the runs' values. */
  mean?: number;
  /** For `best-score`: an allowance for selection's luck and for the tasks shown. It errs high. */
  luck?: number;
  runs: ComparedRun[];
}

export interface ComparedRun {
  run: string;
  /** By the whole run, in the budget's unit. */
  spent: number;
  /** Those within the budget. */
  attempts: number;
  seed: string;
  /** The best within the budget. */
  best: string;
  /** The measure. A gain is positive where the best is the better. */
  value?: number;
}
