// One revision, task by task.
import type { FullRun, Revision, Task } from "../model/run.js";
import type { CountedTask } from "./counted-tasks.js";
import { FAILED, NOT_EVALUATED, PASSED, type PoolEntry } from "./grader.js";
import type { MinibatchLog, MinibatchScore } from "./minibatch-log.js";
import { flagOf, type Flag, type TaskCells } from "./revision-task-columns.js";
import type { Scorebook } from "./scorebook.js";

/** A revision, with what its classification made of it. */
export interface ClassifiedRevision {
  revision: Revision;
  targets: readonly number[];
  /** Empty unless the revision is eligible. */
  counted: readonly CountedTask[];
}

/** What the full evaluations say of a revision's tasks, each by its index. */
interface Evaluations {
  parentVerdicts: ArrayLike<number>;
  childVerdicts: ArrayLike<number>;
  parentMerits: ArrayLike<number>;
  childMerits: ArrayLike<number>;
  pool: ReadonlyMap<number, PoolEntry>;
  causes: ReadonlyMap<number, string>;
}

/** What the editor was given, and what it was screened on. */
interface Feedback {
  targets: ReadonlySet<number>;
  shown: ReadonlySet<number>;
  parentScores: ReadonlyMap<number, MinibatchScore>;
  childScores: ReadonlyMap<number, MinibatchScore>;
}

/** The tasks of a revision that have one set of ids. */
interface TaskSet {
  tasks: readonly Task[];
  evaluations: Evaluations;
  feedback: Feedback;
  counted: ReadonlyMap<number, CountedTask>;
}

const NO_EVALUATIONS: Evaluations = {
  parentVerdicts: [],
  childVerdicts: [],
  parentMerits: [],
  childMerits: [],
  pool: new Map(),
  causes: new Map(),
};

const NO_FEEDBACK: Feedback = {
  targets: new Set(),
  shown: new Set(),
  parentScores: new Map(),
  childScores: new Map(),
};

export class TaskCellsMaker {
  /** Absent where the tasks shown are the evaluated ones. */
  private readonly trainingTasks?: Task[];

  constructor(
    private readonly minibatches: MinibatchLog,
    private readonly scorebook: Scorebook,
  ) {
    if (minibatches.separateTasks) this.trainingTasks = trainingTasksOf(minibatches.grader.run);
  }

  /** A row for each task that either agent was scored on, or that was a target or shown. */
  cellsOf(classified: ClassifiedRevision): TaskCells[] {
    return this.setsOf(classified).flatMap((set) =>
      [...set.tasks.keys()].filter((task) => isKnown(task, set)).map((task) => this.row(task, set)),
    );
  }

  private setsOf(classified: ClassifiedRevision): TaskSet[] {
    const { tasks } = this.minibatches.grader.run;
    const evaluations = this.evaluationsOf(classified.revision);
    const feedback = this.feedbackOf(classified);
    const counted = byTask(classified.counted.filter(({ training }) => !training));
    if (!this.trainingTasks) return [{ tasks, evaluations, feedback, counted }];
    return [
      {
        tasks: this.trainingTasks,
        evaluations: NO_EVALUATIONS,
        feedback,
        counted: byTask(classified.counted.filter(({ training }) => training)),
      },
      { tasks, evaluations, feedback: NO_FEEDBACK, counted },
    ];
  }

  private evaluationsOf({ parent, child }: Revision): Evaluations {
    const { grader } = this.minibatches;
    return {
      parentVerdicts: grader.verdictsOf(parent),
      childVerdicts: child === undefined ? [] : grader.verdictsOf(child),
      parentMerits: this.scorebook.meritsOf(parent),
      childMerits: child === undefined ? [] : this.scorebook.meritsOf(child),
      pool: byTask(grader.poolOf(parent)),
      causes: grader.causesOf(parent),
    };
  }

  private feedbackOf({ revision, targets }: ClassifiedRevision): Feedback {
    const { parent, child } = revision;
    return {
      targets: new Set(targets),
      shown: new Set(revision.shown ?? revision.targets),
      parentScores: this.minibatches.scoresOf(parent, child),
      childScores: this.minibatches.scoresOf(child, child),
    };
  }

  private row(task: number, { tasks, evaluations, feedback, counted }: TaskSet): TaskCells {
    const { id, category, split } = tasks[task]!;
    const before = evaluations.parentVerdicts[task] ?? NOT_EVALUATED;
    const after = evaluations.childVerdicts[task] ?? NOT_EVALUATED;
    const isPaired = before !== NOT_EVALUATED && after !== NOT_EVALUATED;
    const parentMerit = evaluations.parentMerits[task];
    const childMerit = evaluations.childMerits[task];
    const entry = evaluations.pool.get(task);
    const parentScreened = feedback.parentScores.get(task);
    const childScreened = feedback.childScores.get(task);
    const member = counted.get(task);
    return {
      task: id,
      category: category ?? null,
      split: split ?? null,
      cause: entry?.cause ?? evaluations.causes.get(task) ?? null,
      target: flagOf(feedback.targets.has(task)),
      shown: flagOf(feedback.shown.has(task)),
      in_pool: before === NOT_EVALUATED ? null : flagOf(entry !== undefined),
      weight: before === NOT_EVALUATED ? null : (entry?.weight ?? 0),
      parent_score: this.scoreOf(parentMerit),
      child_score: this.scoreOf(childMerit),
      improvement: isPaired ? childMerit! - parentMerit! : null,
      parent_pass: passOf(before),
      child_pass: passOf(after),
      repaired: isPaired ? flagOf(before === FAILED && after === PASSED) : null,
      broken: isPaired ? flagOf(before === PASSED && after === FAILED) : null,
      parent_minibatch_score: this.scoreOf(parentScreened?.merit),
      child_minibatch_score: this.scoreOf(childScreened?.merit),
      parent_minibatch_pass: passOf(parentScreened?.verdict),
      child_minibatch_pass: passOf(childScreened?.verdict),
      in_analysis_set: flagOf(member !== undefined),
      analysis_target: member ? flagOf(member.target) : null,
      analysis_repaired: member ? flagOf(member.repaired) : null,
      analysis_weight: member?.weight ?? null,
    };
  }

  private scoreOf(merit = NaN): number | null {
    if (Number.isNaN(merit)) return null;
    // Negating a zero would give −0.
    return merit === 0 ? 0 : this.minibatches.grader.direction * merit;
  }
}

function isKnown(task: number, { evaluations, feedback }: TaskSet): boolean {
  const { parentVerdicts, childVerdicts } = evaluations;
  const { targets, shown, parentScores, childScores } = feedback;
  return (
    passOf(parentVerdicts[task]) !== null ||
    passOf(childVerdicts[task]) !== null ||
    targets.has(task) ||
    shown.has(task) ||
    parentScores.has(task) ||
    childScores.has(task)
  );
}

function passOf(verdict = NOT_EVALUATED): Flag | null {
  return verdict === NOT_EVALUATED ? null : flagOf(verdict === PASSED);
}

function byTask<Item extends { task: number }>(items: readonly Item[]): Map<number, Item> {
  return new Map(items.map((item) => [item.task, item]));
}

/**
 * The run's tasks, as those of a separate training set. One whose id is also an evaluated task's
 * gets a prefix, so that a model with an effect for each task doesn't take the two for one, and
 * loses a description that may be the other's.
 */
function trainingTasksOf({ tasks, agents }: FullRun): Task[] {
  const evaluated = new Set<number>();
  for (const { outcomes } of agents.values()) {
    for (const [row, task] of outcomes.task.entries()) {
      if (!outcomes.screening?.[row]) evaluated.add(task);
    }
  }
  const taken = new Set(tasks.map(({ id }) => id));
  return tasks.map((task, index) => {
    if (!evaluated.has(index)) return task;
    let { id } = task;
    while (taken.has(id)) id = `train/${id}`;
    taken.add(id);
    return { id };
  });
}
