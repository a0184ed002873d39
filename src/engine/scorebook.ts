import { hasOneScore } from "../model/one-score.js";
import type { Outcomes } from "../model/run.js";
import { isPartial } from "../model/scores.js";
import type { Grader } from "./grader.js";

/** A run's scores as numbers, where the grader gives only passes and failures. */
export class Scorebook {
  /** Whether a threshold would throw information away, so that the headline comes from the scores. */
  readonly graded: boolean;
  /** What an errored evaluation scores, where it counts as a failure. */
  private readonly errorMerit: number;
  private readonly meritsByAgent = new Map<string, Float64Array>();

  constructor(private readonly grader: Grader) {
    const { run, rules, direction } = grader;
    // A whole evaluation is no pass or failure, even if it scores 0 or 1.
    let graded = run.tasks.some((task) => task.whole) || hasOneScore(run);
    let worstMerit = 0;
    for (const { outcomes } of run.agents.values()) {
      for (let row = 0; row < outcomes.score.length; row++) {
        const score = outcomes.score[row]!;
        if (score === 0 || !grader.hasFullVerdict(outcomes, row) || grader.errored(outcomes, row))
          continue;
        graded ||= isPartial(score, rules.passAt);
        worstMerit = Math.min(worstMerit, direction * score);
      }
    }
    this.graded = graded;
    this.errorMerit = worstMerit;
  }

  /**
   * An agent's merit on each task: its score, negated where lower is better, so that a positive
   * difference is always a gain. Repeats are averaged. It is NaN where the task was not evaluated.
   */
  meritsOf(agent: string): Float64Array {
    let merits = this.meritsByAgent.get(agent);
    if (!merits) {
      merits = this.averageMerits(this.grader.run.agents.get(agent)!.outcomes);
      this.meritsByAgent.set(agent, merits);
    }
    return merits;
  }

  /** The merit of one row that has a verdict. It may be a minibatch's. */
  meritAt(outcomes: Outcomes, row: number): number {
    if (this.grader.errored(outcomes, row)) return this.errorMerit;
    return this.grader.direction * outcomes.score[row]!;
  }

  private averageMerits(outcomes: Outcomes): Float64Array {
    const { run, rules } = this.grader;
    const totals = new Float64Array(run.tasks.length);
    const evaluations = new Uint32Array(run.tasks.length);
    for (let row = 0; row < outcomes.task.length; row++) {
      const task = outcomes.task[row]!;
      const isLaterRepeat = rules.repeats === "first" && evaluations[task]! > 0;
      if (isLaterRepeat || !this.grader.hasFullVerdict(outcomes, row)) continue;
      totals[task]! += this.meritAt(outcomes, row);
      evaluations[task]!++;
    }
    return totals.map((total, task) => total / evaluations[task]!);
  }
}
