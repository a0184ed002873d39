// Which tasks lie behind each eligible revision's 2×2 table, and how each one counts in it.
import type { Revision } from "../model/run.js";
import { analysisSetOf, type AnalysisSet } from "./eligibility.js";
import { FAILED, NOT_EVALUATED, PASSED, type Grader } from "./grader.js";
import type { MinibatchLog } from "./minibatch-log.js";
import type { Subject } from "./subject.js";

export interface CountedTask {
  task: number;
  /** It is a training task, and not the evaluated one of the same id. */
  training: boolean;
  target: boolean;
  repaired: boolean;
  weight: number;
}

/** The tasks of an eligible revision whose table was made from full evaluations. */
export function countedInFull(revision: Revision, { grader, draw }: Subject): CountedTask[] {
  const set = analysisSetOf(revision, grader!, draw) as AnalysisSet;
  // Weights describe the draw of a single target.
  const isWeighted = set.filter((member) => member.target).length === 1;
  return set.map(({ task, target, repaired, weight }) => ({
    task,
    training: false,
    target,
    repaired,
    weight: isWeighted ? weight : 1,
  }));
}

/** The tasks of an eligible revision whose targets were scored in a minibatch. */
export function countedByMinibatch(revision: Revision, minibatches: MinibatchLog): CountedTask[] {
  return [...countedTargets(revision, minibatches), ...countedOthers(revision, minibatches)];
}

function countedTargets(revision: Revision, minibatches: MinibatchLog): CountedTask[] {
  const { parent, child, targets, shown = targets } = revision;
  const { grader, separateTasks } = minibatches;
  const verdictOf = (agent: string, task: number): number =>
    minibatches.scoresOf(agent, child).get(task)?.verdict ??
    (separateTasks ? NOT_EVALUATED : grader.verdictsOf(agent)[task]!);
  return shown
    .filter((task) => verdictOf(parent, task) === FAILED)
    .filter((task) => verdictOf(child!, task) !== NOT_EVALUATED)
    .map((task) => ({
      task,
      training: separateTasks,
      target: true,
      repaired: verdictOf(child!, task) === PASSED,
      weight: 1,
    }));
}

function countedOthers(revision: Revision, minibatches: MinibatchLog): CountedTask[] {
  const { child, targets, shown = targets } = revision;
  const { grader, separateTasks } = minibatches;
  const before = minibatches.parentVerdicts(revision);
  const after = grader.verdictsOf(child!);
  const paired = [...before.keys()]
    .filter((task) => before[task] !== NOT_EVALUATED && after[task] !== NOT_EVALUATED)
    .filter((task) => separateTasks || !shown.includes(task));
  return onSplitOf(shown[0]!, paired, grader)
    .filter((task) => before[task] === FAILED)
    .map((task) => ({
      task,
      training: false,
      target: false,
      repaired: after[task] === PASSED,
      weight: 1,
    }));
}

/** The tasks of the shown task's split or, if the evaluation doesn't cover that split, all of them. */
function onSplitOf(shownTask: number, tasks: number[], { run }: Grader): number[] {
  const { split } = run.tasks[shownTask]!;
  const onSplit = tasks.filter((task) => run.tasks[task]!.split === split);
  return onSplit.length > 0 ? onSplit : tasks;
}
