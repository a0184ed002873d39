// The scores of a run's agents, and each child's change, with the splits kept apart.
import { sumBy } from "../model/collections.js";
import { hasOneScore, oneScoreScale } from "../model/one-score.js";
import type { Revision } from "../model/run.js";
import { sameScore } from "../model/scores.js";
import {
  NO_SPLIT,
  packScores,
  packVerdicts,
  type GridScale,
  type GridScore,
  type SplitChange,
} from "../model/task-grid.js";
import { compare } from "./comparison.js";
import { FAILED, type Grader } from "./grader.js";
import type { Scorebook } from "./scorebook.js";
import {
  hasNearlyAll,
  ownMerit,
  scoredTasks,
  seedAndBestOf,
  type SeedAndBest,
} from "./seed-and-best.js";
import { inSplit, splitsOf } from "./splits.js";
import type { Subject } from "./subject.js";
import { withoutSplits } from "./without-splits.js";

/** With more agents times tasks, tasks are kept only for the seed and the end of the best's path. */
const MOST_CELLS = { verdicts: 10_000_000, scores: 1_000_000 };

export class GridScorer {
  readonly scale: GridScale;
  readonly splits: { split: string; heldOut: boolean }[];
  readonly ends: SeedAndBest | undefined;
  private readonly grader: Grader;
  private readonly scorebook: Scorebook;
  /** The run without its held-out splits, as the gain takes it. */
  private readonly asSeen: Subject;
  /** A run without splits has one set, without a name. */
  private readonly taskSets: { split?: string; tasks: number[] }[];

  /** The subject must have outcomes. */
  constructor(subject: Subject, heldOut: readonly string[]) {
    this.grader = subject.grader!;
    this.scorebook = subject.scorebook!;
    const { run, direction } = this.grader;
    const lowerIsBetter = direction === -1;
    this.scale = { passFail: !this.scorebook.graded && !lowerIsBetter, lowerIsBetter };
    if (hasOneScore(run)) this.scale.oneScore = oneScoreScale(run);
    this.splits = splitsOf(run)
      .map((split) => ({ split, heldOut: heldOut.includes(split) }))
      .sort((a, b) => Number(a.heldOut) - Number(b.heldOut));
    const names = this.splits.length > 0 ? this.splits.map(({ split }) => split) : [undefined];
    this.taskSets = names.map((split) => ({
      split,
      tasks: [...run.tasks.keys()].filter((task) => inSplit(run, task, split)),
    }));
    this.asSeen = withoutSplits(subject, heldOut);
    const ends = seedAndBestOf(this.asSeen);
    this.ends = "reason" in ends ? undefined : ends;
  }

  splitOf(task: number): string | undefined {
    return this.splits.length > 0 ? (this.grader.run.tasks[task]!.split ?? NO_SPLIT) : undefined;
  }

  /** One for each evaluated agent. `held` are those whose verdicts the grid has already. */
  scores(held: ReadonlySet<string>): GridScore[] {
    const { grader, asSeen, ends } = this;
    const seenScores = asSeen.scorebook!;
    const evaluated = [...grader.run.agents.keys()].filter((id) => grader.wasEvaluated(id));
    const withTasks = this.agentsWithTasks(evaluated);
    const parents = new Set(grader.run.revisions.map(({ parent }) => parent));
    const first = ends?.seed ?? grader.run.revisions[0]?.parent;
    const firstSeen = first === undefined ? [] : scoredTasks(seenScores, first);
    const firstScored = new Set(first === undefined ? [] : scoredTasks(this.scorebook, first));
    const firstBySet = this.taskSets.map(({ tasks }) =>
      tasks.filter((task) => firstScored.has(task)),
    );
    return evaluated.map((id) => {
      const merits = seenScores.meritsOf(id);
      const tasks = merits.reduce((total, merit) => total + Number(!Number.isNaN(merit)), 0);
      const hasTasks = !this.scale.oneScore && (held.has(id) || withTasks.has(id));
      return {
        id,
        score: tasks > 0 ? this.scoreFrom(ownMerit(asSeen, id)) : undefined,
        tasks: this.scale.oneScore ? undefined : tasks,
        spent: grader.run.agents.get(id)!.spent,
        partial: tasks > 0 ? lacksMany(merits, firstSeen) : undefined,
        splits: this.splits.length > 0 ? this.splitScoresOf(id, firstBySet) : undefined,
        verdicts: hasTasks && !held.has(id) ? packVerdicts(grader.verdictsOf(id)) : undefined,
        taskScores: hasTasks && !this.scale.passFail ? this.taskScoresOf(id) : undefined,
        weights: hasTasks && parents.has(id) ? this.unusualWeightsOf(id) : undefined,
      };
    });
  }

  changesIn({ parent, child }: Revision): SplitChange[] {
    if (child === undefined) return [];
    const changes = this.taskSets.map(({ split, tasks }) => ({
      split,
      ...(this.scale.passFail
        ? this.changeInPasses(parent, child, split)
        : this.changeInScores(parent, child, tasks)),
    }));
    return changes.filter(({ tasks }) => tasks > 0);
  }

  private changeInPasses(parent: string, child: string, split: string | undefined): SplitChange {
    const { tasks, parentPasses, repaired, broken } = compare(this.grader, parent, child, split);
    const after = (parentPasses + repaired - broken) / tasks;
    return { tasks, before: parentPasses / tasks, after, better: repaired, worse: broken };
  }

  private changeInScores(parent: string, child: string, tasks: readonly number[]): SplitChange {
    const before = this.scorebook.meritsOf(parent);
    const after = this.scorebook.meritsOf(child);
    const paired = tasks.filter((task) => !Number.isNaN(before[task]! + after[task]!));
    const moved = paired.filter((task) => !sameScore(before[task]!, after[task]!));
    const better = moved.filter((task) => after[task]! > before[task]!).length;
    return {
      tasks: paired.length,
      before: this.meanScore(before, paired),
      after: this.meanScore(after, paired),
      better,
      worse: moved.length - better,
    };
  }

  /** `firstBySet` has the tasks of the run's first agent, for each set of tasks. */
  private splitScoresOf(agent: string, firstBySet: readonly number[][]): GridScore["splits"] {
    const merits = this.scorebook.meritsOf(agent);
    return this.taskSets.flatMap(({ split, tasks }, set) => {
      const scored = tasks.filter((task) => !Number.isNaN(merits[task]));
      if (scored.length === 0) return [];
      return {
        split: split!,
        tasks: scored.length,
        score: this.meanScore(merits, scored),
        partial: lacksMany(merits, firstBySet[set]!),
      };
    });
  }

  private meanScore(merits: Float64Array, tasks: readonly number[]): number {
    return this.scoreFrom(sumBy(tasks, (task) => merits[task]!) / tasks.length);
  }

  /** Passes may be scored as 10 or 100, and still come to a share. */
  private scoreFrom(merit: number): number {
    const { direction, rules } = this.grader;
    return this.scale.passFail ? merit / Math.max(1, rules.passAt) : direction * merit;
  }

  private taskScoresOf(agent: string): string {
    return packScores(this.scorebook.meritsOf(agent).map((merit) => this.scoreFrom(merit)));
  }

  private unusualWeightsOf(parent: string): GridScore["weights"] {
    const { grader } = this;
    const verdicts = grader.verdictsOf(parent);
    const pool = new Float64Array(verdicts.length);
    for (const { task, weight } of grader.poolOf(parent)) pool[task] = weight;
    const unusual = grader.run.tasks.flatMap(({ id }, task) =>
      pool[task] === Number(verdicts[task] === FAILED) ? [] : { task: id, weight: pool[task]! },
    );
    return unusual.length > 0 ? unusual : undefined;
  }

  private agentsWithTasks(evaluated: readonly string[]): Set<string> {
    const { tasks, revisions } = this.grader.run;
    const room = (this.scale.passFail ? MOST_CELLS.verdicts : MOST_CELLS.scores) / tasks.length;
    if (evaluated.length <= room) return new Set(evaluated);
    if (!this.ends) return new Set();
    const parentOf = new Map(revisions.map(({ child, parent }) => [child, parent]));
    const kept = new Set([this.ends.seed]);
    let agent: string | undefined = this.ends.best;
    while (agent !== undefined && kept.size < room) {
      kept.add(agent);
      agent = parentOf.get(agent);
    }
    return kept;
  }
}

function lacksMany(merits: Float64Array, tasks: readonly number[]): true | undefined {
  return (tasks.length > 0 && !hasNearlyAll(merits, tasks)) || undefined;
}
