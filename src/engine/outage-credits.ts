// Puts a run's scores on one scale, from 0 for what a dead evaluation gives to 1 for the best.
import type { Grader } from "./grader.js";

/** An agent's scores, a task once. They are lists and not a grid, so a sparse run costs little. */
export interface TaskMerits {
  tasks: Uint32Array;
  /** A score, negated where lower is better. Repeats are averaged. */
  merits: Float64Array;
}

export class CreditScale {
  /** The merit of a dead evaluation: 0, or the run's worst where no merit is above 0, as with costs. */
  readonly floor: number;
  private readonly bestByTask: Float64Array;

  constructor(private readonly grader: Grader) {
    const { run, direction } = grader;
    this.bestByTask = new Float64Array(run.tasks.length).fill(-Infinity);
    let worst = 0;
    for (const { outcomes } of run.agents.values()) {
      for (let row = 0; row < outcomes.task.length; row++) {
        const merit = direction * outcomes.score[row]!;
        if (Number.isNaN(merit) || !grader.isFullEvaluation(outcomes, row)) continue;
        if (grader.errored(outcomes, row)) continue;
        const task = outcomes.task[row]!;
        if (merit > this.bestByTask[task]!) this.bestByTask[task] = merit;
        if (merit < worst) worst = merit;
      }
    }
    const isCost = worst < 0 && !this.bestByTask.some((best) => best > 0);
    // Costs that never exceed 1 are taken for error rates, whose worst is 1.
    this.floor = isCost ? Math.min(worst, -1) : 0;
  }

  creditOf(task: number, merit: number): number {
    const span = this.bestByTask[task]! - this.floor;
    return span > 0 ? Math.max(0, merit - this.floor) / span : 0;
  }

  meritsOf(agent: string): TaskMerits {
    const { grader, floor } = this;
    const { outcomes } = grader.run.agents.get(agent)!;
    const tasks = new Uint32Array(outcomes.task.length);
    const merits = new Float64Array(tasks.length);
    let last = -1;
    let repeats = 0;
    for (let row = 0; row < outcomes.task.length; row++) {
      if (!grader.hasFullVerdict(outcomes, row)) continue;
      // A task's repeats lie together.
      if (outcomes.task[row] !== tasks[last]) {
        last++;
        tasks[last] = outcomes.task[row]!;
        repeats = 0;
      }
      const merit = grader.errored(outcomes, row) ? floor : grader.direction * outcomes.score[row]!;
      repeats++;
      merits[last]! += (merit - merits[last]!) / repeats;
    }
    return { tasks: tasks.subarray(0, last + 1), merits: merits.subarray(0, last + 1) };
  }
}
