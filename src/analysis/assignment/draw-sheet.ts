// Draws a study's targets, each with its controls: one in its category, and one outside.
import type { Grader, PoolEntry } from "../../engine/grader.js";
import { checkSplit, inSplit, splitsOf } from "../../engine/splits.js";
import { gradersOf, type Subject } from "../../engine/subject.js";
import { distinct, sumBy } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { FullRun, Task } from "../../model/run.js";
import { count, listOf, quote, suggest } from "../../model/text.js";
import { drawWeighted, randomStream, type Random } from "../../stats/random.js";
import type { Drawing } from "./request.js";
import {
  armsOf,
  checkLayout,
  combinationName,
  feedbacksOf,
  targetsFor,
  type Arm,
  type Feedback,
} from "./sheet-layout.js";

/**
 * Without replacement, the count of repaired targets from a pool of n has at most n / (n − 1) times
 * the variance that the exact test assumes. From this size up that is an excess of a ninth at most.
 */
const SMALLEST_POOL_WITHOUT_REPLACEMENT = 10;

/** A row of the sheet. */
export interface Assigned extends Arm {
  parent: string;
  combination: string;
  target: string;
  shown: string;
}

/**
 * Targets are drawn independently, with the pool's weights, as the tests assume, or else without
 * replacement. Audits depend on these draws, so they never change for a seed.
 */
export function drawAssignment(
  subjects: readonly Subject[],
  drawing: Drawing,
  place: string,
  warn: Warn,
): Assigned[] {
  const { parents, split } = drawing;
  checkLayout(drawing, place);
  checkSplit(split, subjects, place);
  const rows = parents.flatMap((parent) => {
    const grader = graderOf(parent, subjects, place);
    const pool = poolToDrawFrom(parent, grader, split, place);
    if (drawing.withoutReplacement) {
      checkDistinctDraw(parent, pool, targetsFor(parent, drawing), place);
    }
    return drawRows(parent, pool, grader.run.tasks, drawing);
  });
  const feedbacks = feedbacksOf(drawing).length;
  const cells = armsOf(drawing).length / feedbacks;
  const targets = sumBy(parents, (parent) => targetsFor(parent, drawing));
  const missingControls = feedbacks * targets - rows.length / cells;
  if (missingControls > 0) {
    warn(
      "missing-controls",
      `${count(missingControls, "control")} could not be drawn, for want of another failure in ` +
        "or outside the target's category. A contrast will drop those units. Give the tasks " +
        "categories, or evaluate more of them.",
    );
  }
  return rows;
}

/** The grader of the one run that has outcomes of this parent. */
function graderOf(parent: string, subjects: readonly Subject[], place: string): Grader {
  const graders = gradersOf(subjects);
  const holders = graders.filter(({ run }) => agentsWithOutcomes(run).includes(parent));
  if (holders.length > 1) {
    throw new InputError(
      place,
      `several runs have an agent ${quote(parent)}.`,
      "Give one run at a time.",
    );
  }
  if (holders[0]) return holders[0];
  const known = distinct(graders.flatMap(({ run }) => agentsWithOutcomes(run)));
  throw new InputError(place, `there are no outcomes of ${quote(parent)}.`, suggest(parent, known));
}

function agentsWithOutcomes({ agents }: FullRun): string[] {
  const withOutcomes = [...agents.values()].filter(({ outcomes }) => outcomes.task.length > 0);
  return withOutcomes.map(({ id }) => id);
}

function poolToDrawFrom(
  parent: string,
  grader: Grader,
  split: string | undefined,
  place: string,
): PoolEntry[] {
  const splits = splitsOf(grader.run);
  if (split === undefined && splits.length > 1) {
    throw new InputError(
      place,
      `the tasks have splits (${listOf(splits)}).`,
      "Name the split to draw from.",
    );
  }
  const pool = grader.poolOf(parent).filter(({ task }) => inSplit(grader.run, task, split));
  if (pool.length === 0) {
    throw new InputError(
      place,
      `${quote(parent)} has no failure to draw.`,
      "Check its outcomes and the split.",
    );
  }
  return pool;
}

/** Refuses a pool from which distinct targets can't be drawn, or would make the tests wrong. */
function checkDistinctDraw(
  parent: string,
  pool: readonly PoolEntry[],
  wanted: number,
  place: string,
): void {
  const failures = `${quote(parent)} has ${count(pool.length, "failure")}`;
  const orReplace = "or draw with replacement.";
  if (pool.length < wanted) {
    throw new InputError(
      place,
      `${failures}, too few for ${wanted} targets without replacement.`,
      `Add parents or tasks, ${orReplace}`,
    );
  }
  if (wanted === 1) return;
  if (pool.some(({ weight }) => weight !== pool[0]!.weight)) {
    throw new InputError(
      place,
      `the failures of ${quote(parent)} have unequal weights. Without replacement the heavy ones ` +
        "would be drawn less often than the test of directedness assumes.",
      `Give them one weight, ${orReplace}`,
    );
  }
  if (pool.length < SMALLEST_POOL_WITHOUT_REPLACEMENT) {
    throw new InputError(
      place,
      `${failures}. Without replacement, draws from fewer than ` +
        `${SMALLEST_POOL_WITHOUT_REPLACEMENT} depend on each other too much for the test of directedness.`,
      `Evaluate more tasks, ${orReplace}`,
    );
  }
}

/** Both controls are always drawn, so that the choice of arms changes no target. */
function drawRows(
  parent: string,
  pool: readonly PoolEntry[],
  tasks: readonly Task[],
  drawing: Drawing,
): Assigned[] {
  const random = randomStream(drawing.seed, `assign.${parent}`);
  const arms = armsOf(drawing);
  const wanted = targetsFor(parent, drawing);
  const rows: Assigned[] = [];
  let drawable = pool;
  for (let number = 1; number <= wanted; number++) {
    const drawn = drawFailure(drawable, random)!;
    if (drawing.withoutReplacement) drawable = drawable.filter((failure) => failure !== drawn);
    const shownBy = drawCombination(drawn, pool, tasks, random);
    const combination = combinationName(parent, number);
    const target = tasks[drawn.task]!.id;
    for (const arm of arms) {
      const shown = shownBy[arm.feedback];
      if (shown) rows.push({ ...arm, parent, combination, target, shown: tasks[shown.task]!.id });
    }
  }
  return rows;
}

/** The failure to show under each kind of feedback. A control is undefined if no failure suits. */
function drawCombination(
  target: PoolEntry,
  pool: readonly PoolEntry[],
  tasks: readonly Task[],
  random: Random,
): Record<Feedback, PoolEntry | undefined> {
  const categoryOf = ({ task }: PoolEntry): string | undefined => tasks[task]!.category;
  const category = categoryOf(target);
  const candidates =
    category === undefined
      ? []
      : pool.filter((failure) => failure !== target && categoryOf(failure) !== undefined);
  const inCategory = candidates.filter((failure) => categoryOf(failure) === category);
  const outside = candidates.filter((failure) => categoryOf(failure) !== category);
  return {
    shown: target,
    "same-category": drawFailure(inCategory, random),
    "other-category": drawFailure(outside, random),
  };
}

/** A draw from no failures still takes a random number, which the later draws depend on. */
function drawFailure(failures: readonly PoolEntry[], random: Random): PoolEntry | undefined {
  const weights = failures.map(({ weight }) => weight);
  return failures[drawWeighted(weights, random)];
}
