// A run's scores, read split by split and pair by pair.
import { asItEnded } from "../../engine/after-run.js";
import { NOT_EVALUATED, PASSED, type Grader } from "../../engine/grader.js";
import type { Scorebook } from "../../engine/scorebook.js";
import { inSplit, splitsOf } from "../../engine/splits.js";
import { sumBy } from "../../model/collections.js";
import { hasOneScore, oneScoreScale, type OneScoreScale } from "../../model/one-score.js";
import type { FullRun } from "../../model/run.js";
import { sameScore } from "../../model/scores.js";
import { compareNaturally } from "../../model/text.js";
import type { ChangedTask, SplitScore, TaskChanges } from "./agent-story.js";

/** The tasks of one split that some agent was scored on, in the order of their names. */
interface TaskSet {
  split?: string;
  tasks: number[];
}

export class ScoreSheet {
  readonly run: FullRun;
  /** Whether a pass or a failure says all that a score does. */
  readonly passFail: boolean;
  /** Present where the loop gave an agent one score. Tasks that were scored after the run then count as one too. */
  readonly oneScore: OneScoreScale | undefined;
  /** The held-out ones come last. */
  readonly sets: TaskSet[];

  constructor(
    readonly grader: Grader,
    readonly scorebook: Scorebook,
    heldOut: readonly string[],
  ) {
    const { run } = grader;
    this.run = run;
    this.passFail = !scorebook.graded && grader.direction === 1;
    this.oneScore = hasOneScore(asItEnded(run)) ? oneScoreScale(run) : undefined;
    const agents = [...run.agents.keys()];
    const scored = [...run.tasks.keys()]
      .filter((task) => agents.some((agent) => this.has(agent, task)))
      .sort((a, b) => compareNaturally(this.nameOf(a), this.nameOf(b)));
    const splits = splitsOf(run).sort(
      (a, b) => Number(heldOut.includes(a)) - Number(heldOut.includes(b)),
    );
    this.sets = (splits.length > 0 ? splits : [undefined])
      .map((split) => ({ split, tasks: scored.filter((task) => inSplit(run, task, split)) }))
      .filter(({ tasks }) => tasks.length > 0);
  }

  nameOf(task: number): string {
    return this.run.tasks[task]!.id;
  }

  has(agent: string, task: number): boolean {
    return this.grader.verdictsOf(agent)[task] !== NOT_EVALUATED;
  }

  passes(agent: string, task: number): boolean {
    return this.grader.verdictsOf(agent)[task] === PASSED;
  }

  /** Undefined where the task was not evaluated. */
  scoreOf(agent: string, task: number): number | undefined {
    if (!this.has(agent, task)) return undefined;
    return this.grader.direction * this.scorebook.meritsOf(agent)[task]!;
  }

  /** 1 if the second agent repaired the task or did better, −1 for the reverse, and otherwise 0. */
  move(first: string, second: string, task: number): number {
    if (!this.has(first, task) || !this.has(second, task)) return 0;
    if (this.passFail) return Number(this.passes(second, task)) - Number(this.passes(first, task));
    return this.signOfGain(this.scoreOf(first, task)!, this.scoreOf(second, task)!);
  }

  signOfGain(before: number, after: number): number {
    return sameScore(before, after) ? 0 : this.grader.direction * Math.sign(after - before);
  }

  scoresOf(agent: string): SplitScore[] {
    return this.sets.flatMap(({ split, tasks }) => {
      const scored = tasks.filter((task) => this.has(agent, task));
      if (scored.length === 0) return [];
      return { split, tasks: scored.length, score: this.meanOf(agent, scored) };
    });
  }

  changesBetween(first: string, second: string): TaskChanges[] {
    return this.sets.flatMap((set) => this.changesIn(set, first, second) ?? []);
  }

  private changesIn(set: TaskSet, first: string, second: string): TaskChanges | undefined {
    const paired = set.tasks.filter((task) => this.has(first, task) && this.has(second, task));
    if (paired.length === 0) return undefined;
    const unpaired = set.tasks.filter((task) => this.has(first, task) !== this.has(second, task));
    const pairs = paired
      .map((task) => ({
        task: this.nameOf(task),
        before: this.scoreOf(first, task)!,
        after: this.scoreOf(second, task)!,
      }))
      .sort((a, b) => Math.abs(b.after - b.before) - Math.abs(a.after - a.before));
    const byScore = (sign: number): ChangedTask[] =>
      this.oneScore
        ? []
        : pairs.filter(({ before, after }) => this.signOfGain(before, after) === sign);
    const byVerdict = (sign: number): string[] | undefined => {
      if (!this.passFail) return undefined;
      const moved = paired.filter((task) => this.move(first, second, task) === sign);
      return moved.map((task) => this.nameOf(task));
    };
    const before = this.meanOf(first, paired);
    const after = this.meanOf(second, paired);
    return {
      split: set.split,
      tasks: paired.length,
      unpaired: unpaired.length,
      before,
      after,
      change: sameScore(before, after) ? 0 : after - before,
      better: byScore(1),
      worse: byScore(-1),
      repaired: byVerdict(1),
      broken: byVerdict(-1),
    };
  }

  private meanOf(agent: string, tasks: readonly number[]): number {
    return sumBy(tasks, (task) => this.scoreOf(agent, task)!) / tasks.length;
  }
}
