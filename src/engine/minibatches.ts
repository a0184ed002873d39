// Runs that evaluate a child in full only if it beat its parent on the tasks shown.
import type { RevisionCounts, ScreeningFacts } from "../model/counts.js";
import { InputError } from "../model/problems.js";
import type { Revision } from "../model/run.js";
import type { Exclusion } from "./eligibility.js";
import { FAILED, NOT_EVALUATED, PASSED, type Grader } from "./grader.js";

/** Whether the parent passed a task, and whether the child did. */
interface Pair {
  task: number;
  before: boolean;
  after: boolean;
}

const repairs = (pairs: readonly Pair[]): number =>
  pairs.filter((p) => !p.before && p.after).length;
const breaks = (pairs: readonly Pair[]): number => pairs.filter((p) => p.before && !p.after).length;
const failures = (pairs: readonly Pair[]): number => pairs.filter((p) => !p.before).length;

export class Minibatches {
  /** By agent, then by the child whose minibatch it was: each task's first verdict. */
  private readonly verdicts = new Map<string, Map<string, Map<number, number>>>();
  private readonly noise = { graded: 0, rescored: 0, disagreed: 0 };
  /** Where the run says that they differ, a shown task is not the evaluated one of the same id. */
  private readonly apart: boolean;

  constructor(private readonly grader: Grader) {
    for (const id of grader.run.agents.keys()) this.index(id);
    this.apart =
      grader.run.sameTasks === false && [...this.verdicts.values()].some((own) => own.size > 0);
    if (this.apart && grader.rules.parentScores === "minibatches") {
      throw new InputError(
        grader.run.name,
        "its minibatches have other tasks than its children were evaluated on.",
        "Leave out --parent-scores or, if they are the same tasks, give --same-tasks.",
      );
    }
  }

  /** The shown tasks that the parent failed. */
  targetsOf(revision: Revision): number[] {
    const verdicts = (revision.shown ?? revision.targets).map((task) => ({
      task,
      verdict: this.verdictOf(revision.parent, revision, task),
    }));
    return verdicts
      .filter(
        ({ task, verdict }) =>
          verdict === FAILED || (verdict === NOT_EVALUATED && revision.targets.includes(task)),
      )
      .map(({ task }) => task);
  }

  countsOf(revision: Revision): RevisionCounts | Exclusion {
    const { goal, targets, shown: stated } = revision;
    if (goal !== undefined) return "namedGoal";
    if (targets.length > 0 && !targets.some((task) => stated?.includes(task) ?? true))
      return "controlArm";
    if (this.targetsOf(revision).length === 0) return "noTarget";
    if (!this.evaluated(revision)) return "childNotEvaluated";
    const shown = this.shownPairs(revision);
    if (failures(shown) === 0) return "targetNotEvaluated";
    const rest = this.otherPairs(revision);
    if (failures(rest) === 0) return "noOtherFailure";
    if (repairs(shown) <= breaks(shown)) return "notImproved";
    const all = [...shown, ...rest];
    return {
      targets: failures(shown),
      targetsRepaired: repairs(shown),
      others: failures(rest),
      othersRepaired: repairs(rest),
      targetWeight: 1,
      passes: all.length - failures(all),
      passesShown: shown.length - failures(shown),
      passesBroken: breaks(all),
    };
  }

  /** Whether the test is exact depends on the whole run; the repairs are counted over `selected`. */
  facts(selected: readonly Revision[]): ScreeningFacts {
    const { revisions, sameTasks } = this.grader.run;
    const shown = selected.flatMap((revision) => this.shownPairs(revision));
    const inFull = ({ parent, shown, targets }: Revision): boolean =>
      (shown ?? targets).every((task) => this.grader.verdictsOf(parent)[task] !== NOT_EVALUATED);
    const rejected = revisions
      .filter((revision) => !this.evaluated(revision))
      .map((own) => this.shownPairs(own));
    return {
      sameTasks: sameTasks ?? revisions.every(inFull),
      ...this.noise,
      rejectedBetter: rejected.filter((pairs) => repairs(pairs) > breaks(pairs)).length,
      allTargets: failures(shown),
      allRepaired: repairs(shown),
    };
  }

  private evaluated({ child }: Revision): boolean {
    return (
      child !== undefined &&
      this.grader.verdictsOf(child).some((verdict) => verdict !== NOT_EVALUATED)
    );
  }

  private verdictOf(agent: string, { child }: Revision, task: number): number {
    const own = this.verdicts
      .get(agent)!
      .get(child ?? "")
      ?.get(task);
    return own ?? (this.apart ? NOT_EVALUATED : this.grader.verdictsOf(agent)[task]!);
  }

  private shownPairs(revision: Revision): Pair[] {
    const { parent, child, shown, targets } = revision;
    if (child === undefined) return [];
    return (shown ?? targets).flatMap((task) =>
      pairOf(task, this.verdictOf(parent, revision, task), this.verdictOf(child, revision, task)),
    );
  }

  /** The full evaluation: on the shown tasks' own split, if it covers that. */
  private otherPairs({ parent, child, shown: stated, targets }: Revision): Pair[] {
    const shown = stated ?? targets;
    const { tasks } = this.grader.run;
    const before =
      this.grader.rules.parentScores === "minibatches"
        ? this.rescored(parent, child!)
        : this.grader.verdictsOf(parent);
    const after = this.grader.verdictsOf(child!);
    const pairs = tasks.flatMap((_, task) =>
      !this.apart && shown.includes(task) ? [] : pairOf(task, before[task]!, after[task]!),
    );
    const own = pairs.filter(({ task }) => tasks[task]!.split === tasks[shown[0]!]!.split);
    return own.length > 0 ? own : pairs;
  }

  /**
   * A parent is chosen for its full evaluation, which is therefore luckier than the minibatch that a
   * child is screened on. Its other minibatches are not, apart from the one that it was itself screened on.
   * Each child takes the ones that follow its own, so that siblings don't all share one run's luck.
   */
  private rescored(parent: string, child: string): Uint8Array {
    const verdicts = new Uint8Array(this.grader.run.tasks.length);
    const batches = [...this.verdicts.get(parent)!];
    const own = Math.max(
      0,
      batches.findIndex(([id]) => id === child),
    );
    for (const [other, batch] of [...batches.slice(own), ...batches.slice(0, own)]) {
      if (other !== child && other !== parent)
        for (const [task, verdict] of batch) verdicts[task] ||= verdict;
    }
    return verdicts;
  }

  private index(agent: string): void {
    const { grader } = this;
    const { outcomes } = grader.run.agents.get(agent)!;
    const batches = new Map<string, Map<number, number>>();
    const scores = new Map<number, { first: number; again: boolean; differs: boolean }>();
    for (const [i, task] of outcomes.task.entries()) {
      const verdict = grader.verdictAt(outcomes, i);
      if (verdict === NOT_EVALUATED) continue;
      const child = grader.run.labels[outcomes.screening?.[i] ?? 0];
      if (child) {
        const batch = batches.get(child) ?? new Map<number, number>();
        batches.set(child, batch.has(task) ? batch : batch.set(task, verdict));
      }
      const score = grader.errored(outcomes, i) ? 0 : outcomes.score[i]!;
      if (score !== 0 && score !== 1) this.noise.graded++;
      const key = child && grader.run.sameTasks === false ? -1 - task : task;
      const earlier = scores.get(key);
      scores.set(key, {
        first: earlier?.first ?? score,
        again: !!earlier,
        differs: !!earlier && (earlier.differs || earlier.first !== score),
      });
    }
    for (const { again, differs } of scores.values()) {
      this.noise.rescored += Number(again);
      this.noise.disagreed += Number(differs);
    }
    this.verdicts.set(agent, batches);
  }
}

function pairOf(task: number, before: number, after: number): Pair[] {
  return before === NOT_EVALUATED || after === NOT_EVALUATED
    ? []
    : [{ task, before: before === PASSED, after: after === PASSED }];
}
