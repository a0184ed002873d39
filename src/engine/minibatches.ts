// The tables of a run that evaluates a child in full only if it beat its parent on the tasks shown.
import type { RevisionCounts, ScreeningFacts } from "../model/counts.js";
import { InputError } from "../model/problems.js";
import type { Revision } from "../model/run.js";
import type { Exclusion } from "./eligibility.js";
import { FAILED, NOT_EVALUATED, PASSED, type Grader } from "./grader.js";
import { minibatchesOf, repeatabilityOf, type MinibatchesByChild } from "./minibatch-scores.js";

/** A task that both the parent and the child were evaluated on. */
interface TaskPair {
  task: number;
  parentPassed: boolean;
  childPassed: boolean;
}

export class Minibatches {
  private readonly byAgent = new Map<string, MinibatchesByChild>();
  /** Where the run says that the two sets differ, a shown task is not the evaluated one of the same id. */
  private readonly separateTasks: boolean;

  constructor(private readonly grader: Grader) {
    const { run, rules } = grader;
    for (const [id, { outcomes }] of run.agents) {
      this.byAgent.set(id, minibatchesOf(outcomes, grader));
    }
    const hasMinibatches = [...this.byAgent.values()].some((byChild) => byChild.size > 0);
    this.separateTasks = run.sameTasks === false && hasMinibatches;
    if (this.separateTasks && rules.parentScores === "minibatches") {
      throw new InputError(
        run.name,
        "its minibatches have other tasks than its children were evaluated on.",
        "Leave out --parent-scores or, if they are the same tasks, give --same-tasks.",
      );
    }
  }

  /** The shown tasks that the parent failed. Where it has no verdict, the log's targets are believed. */
  targetsOf(revision: Revision): number[] {
    const { parent, targets, shown } = revision;
    return (shown ?? targets).filter((task) => {
      const verdict = this.shownVerdict(parent, revision, task);
      return verdict === FAILED || (verdict === NOT_EVALUATED && targets.includes(task));
    });
  }

  countsOf(revision: Revision): RevisionCounts | Exclusion {
    if (revision.goal !== undefined) return "namedGoal";
    if (isControl(revision)) return "controlArm";
    if (this.targetsOf(revision).length === 0) return "noTarget";
    if (!this.wasAccepted(revision)) return "childNotEvaluated";
    const shownPairs = this.shownPairs(revision);
    if (failuresIn(shownPairs) === 0) return "targetNotEvaluated";
    const otherPairs = this.otherPairs(revision);
    if (failuresIn(otherPairs) === 0) return "noOtherFailure";
    if (!improves(shownPairs)) return "notImproved";
    return {
      targets: failuresIn(shownPairs),
      targetsRepaired: repairsIn(shownPairs),
      others: failuresIn(otherPairs),
      othersRepaired: repairsIn(otherPairs),
      targetWeight: 1,
      passes: passesIn(shownPairs) + passesIn(otherPairs),
      passesShown: passesIn(shownPairs),
      passesBroken: breaksIn(shownPairs) + breaksIn(otherPairs),
    };
  }

  /** Whether the test is exact depends on the whole run; the repairs are counted over `selected`. */
  facts(selected: readonly Revision[]): ScreeningFacts {
    const { revisions, sameTasks } = this.grader.run;
    const shownPairs = selected.flatMap((revision) => this.shownPairs(revision));
    const rejected = revisions.filter((revision) => !this.wasAccepted(revision));
    return {
      sameTasks: sameTasks ?? revisions.every((revision) => this.showsEvaluatedTasks(revision)),
      ...repeatabilityOf(this.grader),
      rejectedBetter: rejected.filter((revision) => improves(this.shownPairs(revision))).length,
      allTargets: failuresIn(shownPairs),
      allRepaired: repairsIn(shownPairs),
    };
  }

  /** Only an accepted child is evaluated in full. */
  private wasAccepted({ child }: Revision): boolean {
    return child !== undefined && this.grader.wasEvaluated(child);
  }

  /** Whether every task shown is in the parent's full evaluation. */
  private showsEvaluatedTasks({ parent, shown, targets }: Revision): boolean {
    const verdicts = this.grader.verdictsOf(parent);
    return (shown ?? targets).every((task) => verdicts[task] !== NOT_EVALUATED);
  }

  /** An agent's verdict in a revision's minibatch or, failing that, in its full evaluation. */
  private shownVerdict(agent: string, { child = "" }: Revision, task: number): number {
    const inMinibatch = this.byAgent.get(agent)!.get(child)?.get(task);
    if (inMinibatch !== undefined) return inMinibatch;
    return this.separateTasks ? NOT_EVALUATED : this.grader.verdictsOf(agent)[task]!;
  }

  private shownPairs(revision: Revision): TaskPair[] {
    const { parent, child, shown, targets } = revision;
    if (child === undefined) return [];
    return (shown ?? targets).flatMap((task) => {
      const before = this.shownVerdict(parent, revision, task);
      const after = this.shownVerdict(child, revision, task);
      return pairOf(task, before, after) ?? [];
    });
  }

  /** The rest of the full evaluation: that on the shown tasks' split, if it covers that split. */
  private otherPairs(revision: Revision): TaskPair[] {
    const { grader } = this;
    const { tasks } = grader.run;
    const { parent, child } = revision;
    const shown = revision.shown ?? revision.targets;
    const before =
      grader.rules.parentScores === "minibatches"
        ? this.verdictsFromOtherMinibatches(parent, child!)
        : grader.verdictsOf(parent);
    const after = grader.verdictsOf(child!);
    const pairs: TaskPair[] = [];
    for (const task of tasks.keys()) {
      if (!this.separateTasks && shown.includes(task)) continue;
      const pair = pairOf(task, before[task]!, after[task]!);
      if (pair) pairs.push(pair);
    }
    const shownSplit = tasks[shown[0]!]!.split;
    const onShownSplit = pairs.filter(({ task }) => tasks[task]!.split === shownSplit);
    return onShownSplit.length > 0 ? onShownSplit : pairs;
  }

  /**
   * A parent is chosen for its full evaluation, which is therefore luckier than the minibatch that a
   * child is screened on. Its other minibatches are not, apart from the one that it was itself
   * screened on. Each child takes first those that follow its own, so that siblings don't all share
   * the luck of one evaluation.
   */
  private verdictsFromOtherMinibatches(parent: string, child: string): Uint8Array {
    const minibatches = [...this.byAgent.get(parent)!];
    const childIndex = minibatches.findIndex(([screened]) => screened === child);
    const start = Math.max(0, childIndex);
    const rotated = [...minibatches.slice(start), ...minibatches.slice(0, start)];
    const verdicts = new Uint8Array(this.grader.run.tasks.length);
    for (const [screened, minibatch] of rotated) {
      if (screened === child || screened === parent) continue;
      for (const [task, verdict] of minibatch) {
        if (verdicts[task] === NOT_EVALUATED) verdicts[task] = verdict;
      }
    }
    return verdicts;
  }
}

/** Whether the attempt has targets, and was shown none of them. */
function isControl({ targets, shown = targets }: Revision): boolean {
  return targets.length > 0 && !targets.some((task) => shown.includes(task));
}

function pairOf(task: number, before: number, after: number): TaskPair | undefined {
  if (before === NOT_EVALUATED || after === NOT_EVALUATED) return undefined;
  return { task, parentPassed: before === PASSED, childPassed: after === PASSED };
}

function failuresIn(pairs: readonly TaskPair[]): number {
  return pairs.filter((pair) => !pair.parentPassed).length;
}

function passesIn(pairs: readonly TaskPair[]): number {
  return pairs.length - failuresIn(pairs);
}

function repairsIn(pairs: readonly TaskPair[]): number {
  return pairs.filter((pair) => !pair.parentPassed && pair.childPassed).length;
}

function breaksIn(pairs: readonly TaskPair[]): number {
  return pairs.filter((pair) => pair.parentPassed && !pair.childPassed).length;
}

/** The rule by which a child is accepted. */
function improves(pairs: readonly TaskPair[]): boolean {
  return repairsIn(pairs) > breaksIn(pairs);
}
