import { EMPTY_PATCH_MODE, ERROR_MODE, modesIn } from "../model/failure-modes.js";
import type { PassRules } from "../model/options.js";
import { InputError } from "../model/problems.js";
import type { FullRun, Outcomes } from "../model/run.js";
import { chooseScoring } from "./scorings.js";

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
interface Tally {
  verdicts: Uint8Array;
  /** Whether any evaluation failed, even if the task passes. */
  everFailed: Uint8Array;
}

/** Turns a run's scores into passes, failures and pools, under one set of rules. */
export class Grader {
  private readonly tallies = new Map<string, Tally>();
  private readonly pools = new Map<string, PoolEntry[]>();
  private readonly causes = new Map<string, Map<number, string>>();
  private readonly scoring: number;
  private readonly errorMode: number;

  constructor(
    readonly run: FullRun,
    readonly rules: PassRules,
  ) {
    this.scoring = chooseScoring(run, rules.scoring);
    this.errorMode = run.labels.indexOf(ERROR_MODE);
    if (rules.repeats === "first" && !run.repeatsOrdered) {
      throw new InputError(
        run.name,
        "the log doesn't say which of a task's repeated evaluations came first.",
        "Use another rule for repeats, or restore the reports beside each metadata.json.",
      );
    }
  }

  /** By task index. A task with no outcome is not evaluated, never a failure. */
  verdictsOf(agent: string): Uint8Array {
    return this.tallyOf(agent).verdicts;
  }

  everFailed(agent: string, task: number): boolean {
    return this.tallyOf(agent).everFailed[task] === 1;
  }

  poolOf(agent: string): PoolEntry[] {
    let pool = this.pools.get(agent);
    if (!pool)
      this.pools.set(agent, (pool = this.failuresOf(agent).filter(({ weight }) => weight > 0)));
    return pool;
  }

  /** The cause of each of an agent's failures that has one. */
  causesOf(agent: string): Map<number, string> {
    if (!this.causes.has(agent)) {
      const verdicts = this.verdictsOf(agent);
      const failures = this.failuresOf(agent).filter(
        ({ task, cause }) => cause && verdicts[task] === FAILED,
      );
      this.causes.set(agent, new Map(failures.map(({ task, cause }) => [task, cause!])));
    }
    return this.causes.get(agent)!;
  }

  /** Whether row `i` is a full evaluation under the chosen scoring. */
  counts(outcomes: Outcomes, i: number): boolean {
    return (outcomes.scoring?.[i] ?? 0) === this.scoring && !outcomes.screening?.[i];
  }

  /** Of row `i` alone, which may be a minibatch's. Another scoring's row is not evaluated. */
  verdictAt(outcomes: Outcomes, i: number): number {
    if ((outcomes.scoring?.[i] ?? 0) !== this.scoring) return NOT_EVALUATED;
    if (this.errored(outcomes, i)) return this.rules.errors === "fail" ? FAILED : NOT_EVALUATED;
    const score = outcomes.score[i]!;
    return Number.isNaN(score) ? NOT_EVALUATED : score >= this.rules.passAt ? PASSED : FAILED;
  }

  errored(outcomes: Outcomes, i: number): boolean {
    return outcomes.mode?.[i] === this.errorMode;
  }

  private tallyOf(agent: string): Tally {
    let tally = this.tallies.get(agent);
    if (!tally) this.tallies.set(agent, (tally = this.grade(this.run.agents.get(agent)!.outcomes)));
    return tally;
  }

  private grade(outcomes: Outcomes): Tally {
    const { task } = outcomes;
    const { repeats } = this.rules;
    const verdicts = new Uint8Array(this.run.tasks.length);
    const everFailed = new Uint8Array(verdicts.length);
    let current = -1;
    let evaluations = 0;
    let passes = 0;
    for (let i = 0; i < task.length; i++) {
      const verdict = outcomes.screening?.[i] ? NOT_EVALUATED : this.verdictAt(outcomes, i);
      if (verdict === NOT_EVALUATED) continue;
      // A task's repeats lie together, in order, and each updates its verdict.
      if (task[i] !== current) {
        current = task[i]!;
        evaluations = passes = 0;
      }
      evaluations++;
      if (verdict === PASSED) passes++;
      else everFailed[current] = 1;
      if (repeats === "first" && evaluations > 1) continue;
      const needed =
        repeats === "any" ? 1 : repeats === "all" ? evaluations : evaluations / 2 + 0.5;
      verdicts[current] = passes >= needed ? PASSED : FAILED;
    }
    return { verdicts, everFailed };
  }

  /** Every task on which any evaluation failed. */
  private failuresOf(agent: string): PoolEntry[] {
    const { outcomes } = this.run.agents.get(agent)!;
    const { verdicts, everFailed } = this.tallyOf(agent);
    const pool: PoolEntry[] = [];
    for (let i = 0; i < outcomes.task.length; i++) {
      const task = outcomes.task[i]!;
      if (!everFailed[task] || !this.counts(outcomes, i)) continue;
      if (pool.at(-1)?.task !== task) {
        pool.push({
          task,
          weight: Number(verdicts[task] === FAILED),
          cause: this.run.tasks[task]!.cause,
        });
      }
      // A stated weight keeps a task drawable if any of its repeats failed.
      const entry = pool.at(-1)!;
      const weight = outcomes.weight?.[i] ?? NaN;
      if (!Number.isNaN(weight)) entry.weight = weight;
      entry.cause = this.run.labels[outcomes.cause?.[i] ?? 0] || entry.cause;
    }
    return this.rules.pool ? this.withEmptyRule(pool, outcomes) : pool;
  }

  /** A task whose every failure is an empty patch goes in or out. */
  private withEmptyRule(pool: PoolEntry[], outcomes: Outcomes): PoolEntry[] {
    const empties = new Map<number, number>();
    const others = new Set<number>();
    for (const [i, task] of outcomes.task.entries()) {
      if (!this.counts(outcomes, i) || this.verdictAt(outcomes, i) !== FAILED) continue;
      if (modesIn(this.run.labels[outcomes.mode?.[i] ?? 0]).includes(EMPTY_PATCH_MODE))
        empties.set(task, (empties.get(task) ?? 0) + 1);
      else others.add(task);
    }
    return pool.map((entry) => {
      if (others.has(entry.task)) return entry;
      return {
        ...entry,
        weight: this.rules.pool === "with-empty" ? entry.weight || empties.get(entry.task)! : 0,
      };
    });
  }
}
