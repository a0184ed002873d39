// A run's minibatch scores, to be looked up task by task.
import type { Outcomes, Revision } from "../model/run.js";
import { NOT_EVALUATED, type Grader } from "./grader.js";
import { minibatchesOf } from "./minibatch-scores.js";
import { OtherMinibatches } from "./other-minibatches.js";
import type { Scorebook } from "./scorebook.js";

export interface MinibatchScore {
  verdict: number;
  merit: number;
}

/** An agent's scores on one minibatch, by task. A task shown twice counts by its first score. */
type Scores = Map<number, MinibatchScore>;

const NO_SCORES: Scores = new Map();

export class MinibatchLog {
  /** Whether a task shown is another than the evaluated one of the same id. */
  readonly separateTasks: boolean;
  /** By agent, and then by the child that the minibatch screened. */
  private readonly scores = new Map<string, Map<string, Scores>>();
  private readonly othersByParent = new Map<string, OtherMinibatches>();
  private readonly turns: Map<string, number>;

  constructor(
    readonly grader: Grader,
    private readonly scorebook: Scorebook,
  ) {
    const { agents, revisions, sameTasks } = grader.run;
    for (const [id, { outcomes }] of agents) this.scores.set(id, this.scoresByChild(outcomes));
    const hasScores = [...this.scores.values()].some((byChild) => byChild.size > 0);
    this.separateTasks = sameTasks === false && hasScores;
    this.turns = new Map(revisions.map(({ child = "" }, turn) => [child, turn]));
  }

  /** An agent's scores on the minibatch that screened `child`. */
  scoresOf(
    agent: string | undefined,
    child: string | undefined,
  ): ReadonlyMap<number, MinibatchScore> {
    if (agent === undefined || child === undefined) return NO_SCORES;
    return this.scores.get(agent)!.get(child) ?? NO_SCORES;
  }

  /** The verdicts, by task index, that the child is compared with on the tasks not shown. */
  parentVerdicts({ parent, child }: Revision): Uint8Array {
    const { run, rules } = this.grader;
    if (rules.parentScores !== "minibatches") return this.grader.verdictsOf(parent);
    const verdicts = new Uint8Array(run.tasks.length);
    for (const [task, verdict] of this.othersOf(parent).verdictsFor(child!))
      verdicts[task] = verdict;
    return verdicts;
  }

  private othersOf(parent: string): OtherMinibatches {
    let others = this.othersByParent.get(parent);
    if (!others) {
      const { outcomes } = this.grader.run.agents.get(parent)!;
      others = new OtherMinibatches(parent, minibatchesOf(outcomes, this.grader), this.turns);
      this.othersByParent.set(parent, others);
    }
    return others;
  }

  private scoresByChild(outcomes: Outcomes): Map<string, Scores> {
    const byChild = new Map<string, Scores>();
    for (const [row, label] of outcomes.screening?.entries() ?? []) {
      const verdict = label ? this.grader.verdictAt(outcomes, row) : NOT_EVALUATED;
      if (verdict === NOT_EVALUATED) continue;
      const child = this.grader.run.labels[label]!;
      if (!byChild.has(child)) byChild.set(child, new Map());
      const scores = byChild.get(child)!;
      const task = outcomes.task[row]!;
      if (scores.has(task)) continue;
      scores.set(task, { verdict, merit: this.scorebook.meritAt(outcomes, row) });
    }
    return byChild;
  }
}
