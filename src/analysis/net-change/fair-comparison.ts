// Finds what biases a net change, and a comparison in the log that escapes it.
import { hintsAtSeparateTasks } from "../../engine/same-tasks-check.js";
import { groupBy } from "../../model/collections.js";
import { listBiases, type Bias } from "./biases.js";
import { scoresTest, pointsTest, type ChangeTest } from "./change-test.js";
import type { Change, RunDesign } from "./child-changes.js";
import { comparesShownTasks, repairedEveryTarget, wasKeptByScore } from "./child-choice.js";
import { parentMinibatches, withoutShown } from "./minibatch-values.js";
import { hasLostHistory, hasUnscoredLosers, mayOmitLosers } from "./missing-losers.js";
import { standingAnswer, type Evidence, type Standards } from "./standing-answer.js";
import { changeOver, fullEvaluation, tasksIn, type Baseline, type Unit } from "./task-changes.js";
import { leanOfTasks, stoppedEarly } from "./task-choice.js";

/** A comparison that the verdict rests on, in place of the biased one over all tasks. */
export interface Basis extends ChangeTest {
  /**
   * `held-out`: the tasks of `split`. `unshown-tasks`: all but those that each child was shown.
   * `parent-minibatches`: the parents' scores come from their minibatches.
   */
  on: "held-out" | "unshown-tasks" | "parent-minibatches";
  split?: string;
  revisions: number;
  /** In points, or in the score's unit where the result has `scores`. */
  mean: number;
  /** Those that remain. */
  biases?: Bias[];
}

/** What an estimate is over. */
export interface Compared {
  designs: readonly RunDesign[];
  split?: string;
  unit: Unit;
  /** Whether neither the editor nor selection used the split. */
  heldOut: boolean;
  standards: Standards;
}

interface Alternative {
  on: Basis["on"];
  baseline: Baseline;
  biases: readonly Bias[];
}

const FROM_SHOWN_TASKS: readonly Bias[] = ["screened-on-these-tasks", "targets-all-repaired"];
export const FROM_PARENTS: readonly Bias[] = ["lucky-parents", "favoured-parents"];

/** `changes` are those of the viable children, on the split compared. */
export function biasesOf(changes: readonly Change[], compared: Compared): Bias[] {
  const { designs, split, unit, heldOut } = compared;
  const changesByRun = groupBy(changes, ({ run }) => run);
  const found = designs.flatMap((design) => [
    ...taskBiases(design, changesByRun.get(design.grader.run.name)!, compared),
    ...(heldOut ? [] : [...parentBiases(design), ...childBiases(design, split, unit)]),
  ]);
  if (designs.some(hasLostHistory)) found.push("lost-history");
  else if (!heldOut && mayOmitLosers(designs, split)) found.push("losers-unlisted");
  return listBiases(found);
}

function taskBiases(design: RunDesign, changes: Change[], { split, unit }: Compared): Bias[] {
  const allTasks = tasksIn(design.grader, split).length;
  if (changes.every(({ tasks }) => tasks === allTasks)) return [];
  const children = changes.map(({ tasks, points, scores }) => ({
    tasks,
    mean: unit === "scores" ? scores!.mean : points,
  }));
  const leans = leanOfTasks(design, children, split, unit);
  if (leans.length > 0) return leans;
  return stoppedEarly(children) ? ["stopped-early"] : [];
}

function parentBiases({ parentChoice, repeatable }: RunDesign): Bias[] {
  if (repeatable) return [];
  if (parentChoice === "gentle") return ["favoured-parents"];
  return parentChoice === "by-score" ? ["lucky-parents"] : [];
}

function childBiases(design: RunDesign, split: string | undefined, unit: Unit): Bias[] {
  const biases: Bias[] = wasKeptByScore(design, split, unit) ? ["kept-by-score"] : [];
  if (hasUnscoredLosers(design, split)) biases.push("losers-unscored");
  if (design.screened) {
    if (comparesShownTasks(design, split)) biases.push("screened-on-these-tasks");
  } else if (repairedEveryTarget(design) && comparesShownTasks(design, split)) {
    biases.push("targets-all-repaired");
  }
  return biases;
}

/** Where biases leave the plain comparison without a verdict: the first other one that has one. */
export function fairerComparison(compared: Compared, plain: Evidence): Basis | undefined {
  const settles = (evidence: Evidence): boolean =>
    standingAnswer(evidence, compared.standards).answer !== "cant-tell";
  if (settles(plain)) return undefined;
  for (const alternative of alternatives(compared, plain.biases)) {
    const basis = basisFor(alternative, compared);
    if (basis && settles({ ...plain, test: basis, mean: basis.mean, biases: alternative.biases })) {
      return basis;
    }
  }
  return undefined;
}

/**
 * With the tasks shown, a comparison can show harm, and without them a gain. Minibatches come last,
 * since they cover few tasks and have little power.
 */
function alternatives({ designs }: Compared, biases: readonly Bias[]): Alternative[] {
  const found: Alternative[] = [];
  const canLeaveOutShown =
    biases.some((bias) => FROM_SHOWN_TASKS.includes(bias)) && designs.some(namesShownTasks);
  if (canLeaveOutShown) {
    found.push(onUnshownTasks({ on: "unshown-tasks", baseline: fullEvaluation, biases }));
  }
  const canUseMinibatches =
    biases.includes("lucky-parents") &&
    designs.every(logsEveryMinibatch) &&
    !tasksMayDiffer(designs);
  if (canUseMinibatches) {
    const byMinibatches: Alternative = {
      on: "parent-minibatches",
      baseline: parentMinibatches(),
      biases: biases.filter((bias) => !FROM_PARENTS.includes(bias)),
    };
    found.push(byMinibatches);
    if (canLeaveOutShown) found.push(onUnshownTasks(byMinibatches));
  }
  return found;
}

function onUnshownTasks({ on, baseline, biases }: Alternative): Alternative {
  const remaining = biases.filter((bias) => !FROM_SHOWN_TASKS.includes(bias));
  return { on, baseline: withoutShown(baseline), biases: [...remaining, "shown-tasks-left-out"] };
}

function namesShownTasks({ births }: RunDesign): boolean {
  return births.some(({ targets, shown = targets }) => shown.length > 0);
}

/** The minibatches of accepted children alone are those on which the parent was unlucky. */
function logsEveryMinibatch({ grader, screened }: RunDesign): boolean {
  const { sameTasks, revisions, labels } = grader.run;
  if (sameTasks === false) return false;
  const labelled = new Set<string | undefined>(labels);
  const withMinibatch = revisions.filter(({ child }) => labelled.has(child));
  if (!screened) return withMinibatch.length > 0;
  return withMinibatch.some(({ child }) => !grader.wasEvaluated(child!));
}

/** Among many runs a few give a hint by chance, so it takes a third of them. */
function tasksMayDiffer(designs: readonly RunDesign[]): boolean {
  const hinting = designs.filter(({ grader }) => hintsAtSeparateTasks(grader));
  return 3 * hinting.length >= designs.length;
}

/** Undefined where the comparison gives no interval. */
function basisFor(
  { on, baseline, biases }: Alternative,
  { designs, split, unit }: Compared,
): Basis | undefined {
  const change = changeOver(designs, split, unit, baseline);
  if (change.children < 2) return undefined;
  const test = unit === "points" ? pointsTest(change) : scoresTest(change);
  if (!test.interval) return undefined;
  const remaining = biases.length > 0 ? listBiases(biases) : undefined;
  return { on, revisions: change.children, mean: change.mean, ...test, biases: remaining };
}
