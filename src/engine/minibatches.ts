// The tables of a run that scores each child, and its parent, on the tasks shown to the editor.
import type { RevisionCounts, ScreeningFacts, UnshownCounts } from "../model/counts.js";
import { InputError } from "../model/problems.js";
import type { Revision } from "../model/run.js";
import { drawnFrom, shownTargetsOf, type Exclusion } from "./eligibility.js";
import { FAILED, NOT_EVALUATED, PASSED, type Grader } from "./grader.js";
import { minibatchesOf, repeatabilityOf, type MinibatchesByChild } from "./minibatch-scores.js";
import { OtherMinibatches } from "./other-minibatches.js";
import { contradictionIn, readsAsSameTasks } from "./same-tasks-check.js";

/** Whether a child had to beat its parent on the tasks shown, in order to be evaluated in full. */
type Acceptance = "screened" | "all-evaluated";

type Verdicts = Iterable<[task: number, verdict: number]>;

/** A task that both the parent and the child were evaluated on. */
interface TaskPair {
  task: number;
  parentPassed: boolean;
  childPassed: boolean;
}

export class Minibatches {
  private readonly byAgent = new Map<string, MinibatchesByChild>();
  private readonly othersByParent = new Map<string, OtherMinibatches>();
  /** Each child's place among the revisions. */
  private readonly turns: Map<string, number>;
  private readonly hasMinibatches: boolean;
  /** Where the run says that the two sets differ, a shown task is not the evaluated one of the same id. */
  private readonly separateTasks: boolean;

  constructor(
    readonly grader: Grader,
    private readonly acceptance: Acceptance,
  ) {
    const { run, rules } = grader;
    this.turns = new Map(run.revisions.map(({ child = "" }, turn) => [child, turn]));
    for (const [id, { outcomes }] of run.agents) {
      this.byAgent.set(id, minibatchesOf(outcomes, grader));
    }
    this.hasMinibatches = [...this.byAgent.values()].some((byChild) => byChild.size > 0);
    this.separateTasks = run.sameTasks === false && this.hasMinibatches;
    if (this.separateTasks && rules.parentScores === "minibatches") {
      throw new InputError(
        run.name,
        "its minibatches have other tasks than its children were evaluated on.",
        contradictionIn(run)
          ? "Leave out --parent-scores: the log contradicts that they are the same tasks."
          : "Leave out --parent-scores or, if they are the same tasks, give --same-tasks.",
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
    const unshown =
      this.grader.rules.parentScores === "minibatches"
        ? this.unshownByMinibatches(revision)
        : this.unshownByFullEvaluation(revision);
    if (!unshown) return "noOtherFailure";
    const counts: RevisionCounts = {
      targets: failuresIn(shownPairs),
      targetsRepaired: repairsIn(shownPairs),
      ...unshown,
      targetWeight: 1,
    };
    if (this.acceptance === "all-evaluated") return counts;
    return improves(shownPairs) ? { ...counts, passesShown: passesIn(shownPairs) } : "notImproved";
  }

  /** The counts beyond the targets, with the parent's scores taken from its other minibatches. */
  unshownByMinibatches(revision: Revision): UnshownCounts | undefined {
    const before = this.otherMinibatchesOf(revision.parent).verdictsFor(revision.child!);
    return this.unshownCounts(revision, before.entries());
  }

  /** Whether the test is exact depends on the whole run; the repairs are counted over `selected`. */
  facts(selected: readonly Revision[]): ScreeningFacts {
    const { revisions } = this.grader.run;
    const shownPairs = selected.flatMap((revision) => this.shownPairs(revision));
    const rejected = revisions.filter((revision) => !this.wasAccepted(revision));
    return {
      sameTasks: readsAsSameTasks(this.grader),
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

  private unshownByFullEvaluation(revision: Revision): UnshownCounts | undefined {
    const verdicts = this.grader.verdictsOf(revision.parent);
    if (this.hasMinibatches) return this.unshownCounts(revision, verdicts.entries());
    // With no minibatches, the targets came from the full evaluation, and so from its pool.
    const pool = new Set(drawnFrom(revision, this.grader).map(({ task }) => task));
    const drawable = [...verdicts.entries()].filter(
      ([task, verdict]) => verdict !== FAILED || pool.has(task),
    );
    return this.unshownCounts(revision, drawable);
  }

  /** Undefined where the parent has no failure but the targets. */
  private unshownCounts(revision: Revision, before: Verdicts): UnshownCounts | undefined {
    const otherPairs = this.otherPairs(revision, before);
    if (failuresIn(otherPairs) === 0) return undefined;
    const failures = { others: failuresIn(otherPairs), othersRepaired: repairsIn(otherPairs) };
    if (this.acceptance === "all-evaluated") return failures;
    const pairs = [...this.shownPairs(revision), ...otherPairs];
    return { ...failures, passes: passesIn(pairs), passesBroken: breaksIn(pairs) };
  }

  /** The rest of the child's full evaluation: that on the shown tasks' split, if it covers that split. */
  private otherPairs(revision: Revision, before: Verdicts): TaskPair[] {
    const { tasks } = this.grader.run;
    const shown = revision.shown ?? revision.targets;
    const after = this.grader.verdictsOf(revision.child!);
    const pairs: TaskPair[] = [];
    for (const [task, verdict] of before) {
      if (!this.separateTasks && shown.includes(task)) continue;
      const pair = pairOf(task, verdict, after[task]!);
      if (pair) pairs.push(pair);
    }
    const shownSplit = tasks[shown[0]!]!.split;
    const onShownSplit = pairs.filter(({ task }) => tasks[task]!.split === shownSplit);
    return onShownSplit.length > 0 ? onShownSplit : pairs;
  }

  private otherMinibatchesOf(parent: string): OtherMinibatches {
    let others = this.othersByParent.get(parent);
    if (!others) {
      others = new OtherMinibatches(parent, this.byAgent.get(parent)!, this.turns);
      this.othersByParent.set(parent, others);
    }
    return others;
  }
}

/** Whether the attempt has targets, and was shown none of them. */
function isControl(revision: Revision): boolean {
  return revision.targets.length > 0 && shownTargetsOf(revision).length === 0;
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
