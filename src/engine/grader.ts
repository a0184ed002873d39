import { EMPTY_PATCH_MODE, ERROR_MODE, modesIn } from "../model/failure-modes.js";
import type { PassRules } from "../model/options.js";
import { InputError } from "../model/problems.js";
import type { FullRun, Outcomes } from "../model/run.js";
import { reaches } from "../model/scores.js";
import { splitAtCommas } from "../model/text.js";
import { chooseScoring } from "./scorings.js";

// Verdicts are small numbers, so that an agent's fit in a typed array.
export const NOT_EVALUATED = 0;
export const FAILED = 1;
export const PASSED = 2;

/** One of a parent's failures, as it could be drawn. */
export interface PoolEntry {
  task: number;
  weight: number;
  cause?: string;
}

/** What an agent's evaluations come to, by task index. */
interface Grades {
  verdicts: Uint8Array;
  /** Whether any evaluation failed, even if the task passes. */
  everFailed: Uint8Array;
}

/** Turns a run's scores into passes, failures and pools, under one set of rules. */
export class Grader {
  /** 1, or −1 where a lower score is better. */
  readonly direction: 1 | -1;
  private readonly gradesByAgent = new Map<string, Grades>();
  private readonly poolsByAgent = new Map<string, PoolEntry[]>();
  private readonly causesByAgent = new Map<string, Map<number, string>>();
  readonly scoringLabel: number;
  private readonly errorLabel: number;

  constructor(
    readonly run: FullRun,
    readonly rules: PassRules,
  ) {
    this.scoringLabel = chooseScoring(run, rules.scoring);
    this.direction = directionOf(rules, run.labels[this.scoringLabel]);
    this.errorLabel = run.labels.indexOf(ERROR_MODE);
    if (rules.repeats === "first" && !run.repeatsOrdered) {
      throw new InputError(
        run.name,
        "the log doesn't say which of a task's repeated evaluations came first.",
        "Use another rule for repeats, or restore the reports beside each metadata.json.",
      );
    }
  }

  /** The agent's verdicts, by task index. A task with no outcome is not evaluated, never a failure. */
  verdictsOf(agent: string): Uint8Array {
    return this.gradesOf(agent).verdicts;
  }

  /** Whether the agent has a verdict on any task. */
  wasEvaluated(agent: string): boolean {
    const verdicts = this.verdictsOf(agent);
    return verdicts.includes(PASSED) || verdicts.includes(FAILED);
  }

  everFailed(agent: string, task: number): boolean {
    return this.gradesOf(agent).everFailed[task] === 1;
  }

  /** The agent's failures that could be drawn as a target. */
  poolOf(agent: string): PoolEntry[] {
    let pool = this.poolsByAgent.get(agent);
    if (!pool) {
      pool = this.failuresOf(agent).filter(({ weight }) => weight > 0);
      this.poolsByAgent.set(agent, pool);
    }
    return pool;
  }

  /** The cause of each of an agent's failures that has one, by task index. */
  causesOf(agent: string): Map<number, string> {
    let causes = this.causesByAgent.get(agent);
    if (!causes) {
      const verdicts = this.verdictsOf(agent);
      causes = new Map();
      for (const { task, cause } of this.failuresOf(agent)) {
        if (cause && verdicts[task] === FAILED) causes.set(task, cause);
      }
      this.causesByAgent.set(agent, causes);
    }
    return causes;
  }

  /** Whether a row is under the chosen scoring, and is no minibatch's. */
  isFullEvaluation(outcomes: Outcomes, row: number): boolean {
    return (outcomes.scoring?.[row] ?? 0) === this.scoringLabel && !outcomes.screening?.[row];
  }

  /** The verdict of one row alone, which may be a minibatch's. Another scoring's row is not evaluated. */
  verdictAt(outcomes: Outcomes, row: number): number {
    if ((outcomes.scoring?.[row] ?? 0) !== this.scoringLabel) return NOT_EVALUATED;
    if (this.errored(outcomes, row)) return this.rules.errors === "fail" ? FAILED : NOT_EVALUATED;
    const score = outcomes.score[row]!;
    if (Number.isNaN(score)) return NOT_EVALUATED;
    return this.passes(score) ? PASSED : FAILED;
  }

  /** Whether a row is of the full evaluation, and is a pass or a failure. */
  hasFullVerdict(outcomes: Outcomes, row: number): boolean {
    return !outcomes.screening?.[row] && this.verdictAt(outcomes, row) !== NOT_EVALUATED;
  }

  passes(score: number): boolean {
    return reaches(this.direction * score, this.direction * this.rules.passAt);
  }

  errored(outcomes: Outcomes, row: number): boolean {
    return outcomes.mode?.[row] === this.errorLabel;
  }

  private gradesOf(agent: string): Grades {
    let grades = this.gradesByAgent.get(agent);
    if (!grades) {
      grades = this.grade(this.run.agents.get(agent)!.outcomes);
      this.gradesByAgent.set(agent, grades);
    }
    return grades;
  }

  private grade(outcomes: Outcomes): Grades {
    const { repeats } = this.rules;
    const verdicts = new Uint8Array(this.run.tasks.length);
    const everFailed = new Uint8Array(verdicts.length);
    let task = -1;
    let evaluations = 0;
    let passes = 0;
    for (let row = 0; row < outcomes.task.length; row++) {
      const verdict = outcomes.screening?.[row] ? NOT_EVALUATED : this.verdictAt(outcomes, row);
      if (verdict === NOT_EVALUATED) continue;
      // A task's repeats lie together, in order, and each updates its verdict.
      if (outcomes.task[row] !== task) {
        task = outcomes.task[row]!;
        evaluations = 0;
        passes = 0;
      }
      evaluations++;
      if (verdict === PASSED) passes++;
      else everFailed[task] = 1;
      if (repeats === "first" && evaluations > 1) continue;
      verdicts[task] = passes >= passesNeeded(repeats, evaluations) ? PASSED : FAILED;
    }
    return { verdicts, everFailed };
  }

  /** Every task on which any evaluation failed. One that can't be drawn has the weight 0. */
  private failuresOf(agent: string): PoolEntry[] {
    const { outcomes } = this.run.agents.get(agent)!;
    const { verdicts, everFailed } = this.gradesOf(agent);
    const failures: PoolEntry[] = [];
    for (let row = 0; row < outcomes.task.length; row++) {
      const task = outcomes.task[row]!;
      if (!everFailed[task] || !this.isFullEvaluation(outcomes, row)) continue;
      if (failures.at(-1)?.task !== task) {
        failures.push({
          task,
          weight: Number(verdicts[task] === FAILED),
          cause: this.run.tasks[task]!.cause,
        });
      }
      // A stated weight keeps a task drawable if any of its repeats failed.
      const failure = failures.at(-1)!;
      const statedWeight = outcomes.weight?.[row] ?? NaN;
      if (!Number.isNaN(statedWeight)) failure.weight = statedWeight;
      failure.cause = this.run.labels[outcomes.cause?.[row] ?? 0] || failure.cause;
    }
    return this.rules.pool ? this.underPoolRule(failures, outcomes) : failures;
  }

  /** Puts each task whose every failure is an empty patch into the pool, or takes it out. */
  private underPoolRule(failures: PoolEntry[], outcomes: Outcomes): PoolEntry[] {
    const emptyPatches = new Map<number, number>();
    const failedOtherwise = new Set<number>();
    for (const [row, task] of outcomes.task.entries()) {
      if (!this.isFullEvaluation(outcomes, row)) continue;
      if (this.verdictAt(outcomes, row) !== FAILED) continue;
      const modes = modesIn(this.run.labels[outcomes.mode?.[row] ?? 0]);
      if (modes.includes(EMPTY_PATCH_MODE)) {
        emptyPatches.set(task, (emptyPatches.get(task) ?? 0) + 1);
      } else {
        failedOtherwise.add(task);
      }
    }
    return failures.map((failure) => {
      if (failedOtherwise.has(failure.task)) return failure;
      if (this.rules.pool === "without-empty") return { ...failure, weight: 0 };
      return { ...failure, weight: failure.weight || emptyPatches.get(failure.task)! };
    });
  }
}

function directionOf({ lowerIsBetter, minimize }: PassRules, scoring = ""): 1 | -1 {
  return lowerIsBetter || splitAtCommas(minimize).includes(scoring) ? -1 : 1;
}

function passesNeeded(repeats: PassRules["repeats"], evaluations: number): number {
  if (repeats === "any") return 1;
  if (repeats === "all") return evaluations;
  // A majority is strict, so a tie fails.
  return (evaluations + 1) / 2;
}
