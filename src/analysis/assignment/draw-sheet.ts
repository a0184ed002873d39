// Draws a study's targets, each with a control in its category and one outside.
import type { Grader, PoolEntry } from "../../engine/grader.js";
import { checkSplit, inSplit, splitsOf } from "../../engine/splits.js";
import { gradersOf, type Subject } from "../../engine/subject.js";
import { distinct } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { FullRun, Task } from "../../model/run.js";
import { count, listOf, quote, suggest } from "../../model/text.js";
import { drawWeighted, randomStream, type Random } from "../../stats/random.js";
import type { Drawing } from "./request.js";

const FEEDBACKS = ["shown", "same-category", "other-category"] as const;

type Feedback = (typeof FEEDBACKS)[number];

/** A row of the sheet. */
export interface Assigned {
  parent: string;
  combination: string;
  feedback: Feedback;
  target: string;
  shown: string;
}

/**
 * Targets are drawn independently, with the pool's weights, as the tests assume. Audits depend on
 * these draws, so they never change for a seed.
 */
export function drawAssignment(
  subjects: readonly Subject[],
  drawing: Drawing,
  place: string,
  warn: Warn,
): Assigned[] {
  const { parents, targets, split } = drawing;
  checkSplit(split, subjects, place);
  const rows = parents.flatMap((parent) => {
    const grader = graderOf(parent, subjects, place);
    const pool = poolToDrawFrom(parent, grader, split, place);
    return drawRows(parent, pool, grader.run.tasks, drawing);
  });
  const missingControls = FEEDBACKS.length * targets * parents.length - rows.length;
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

function drawRows(
  parent: string,
  pool: readonly PoolEntry[],
  tasks: readonly Task[],
  { targets, seed }: Drawing,
): Assigned[] {
  const random = randomStream(seed, `assign.${parent}`);
  const rows: Assigned[] = [];
  for (let number = 1; number <= targets; number++) {
    const shownBy = drawCombination(pool, tasks, random);
    const combination = `${parent}-${number}`;
    const target = tasks[shownBy.shown!.task]!.id;
    for (const feedback of FEEDBACKS) {
      const shown = shownBy[feedback];
      if (shown) rows.push({ parent, combination, feedback, target, shown: tasks[shown.task]!.id });
    }
  }
  return rows;
}

/** The failure to show under each kind of feedback. A control is undefined if no failure suits. */
function drawCombination(
  pool: readonly PoolEntry[],
  tasks: readonly Task[],
  random: Random,
): Record<Feedback, PoolEntry | undefined> {
  const categoryOf = ({ task }: PoolEntry): string | undefined => tasks[task]!.category;
  const target = drawFailure(pool, random)!;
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
