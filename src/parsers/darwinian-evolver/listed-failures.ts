// From lists of failures to every organism's outcome on every task.
import { distinct } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import type { RunBuilder } from "../../model/run-builder.js";
import { checkLimit } from "../../model/limits.js";
import { count } from "../../model/text.js";
import type { Evaluation } from "./organisms.js";

/** By organism. */
export type Evaluations = ReadonlyMap<string, Evaluation>;

/** A score may have been rounded, or kept in single precision. */
const TOLERANCE = 1e-6;

/** Whether the lists tell the organisms apart in no way, as where a problem has one pseudo-task. */
export function haveOnlyScores(evaluations: Evaluations): boolean {
  const all = [...evaluations.values()];
  const lists = all.map(({ trainable, holdout }) =>
    JSON.stringify([[...trainable.keys()].sort(), [...holdout.keys()].sort()]),
  );
  if (distinct(lists).length > 1) return false;
  return (
    all.every((each) => failuresIn(each) <= 1) || all.some(({ score }) => score !== all[0]!.score)
  );
}

export function addOutcomes(
  builder: RunBuilder,
  evaluations: Evaluations,
  place: string,
  warn: Warn,
): void {
  const all = [...evaluations.values()];
  const trainable = new Set(all.flatMap((each) => [...each.trainable.keys()]));
  const holdout = new Set(all.flatMap((each) => [...each.holdout.keys()]));
  const listed = trainable.size + holdout.size;
  const total = provenTaskCount(all, listed);
  checkLimit("outcomes", all.length * (total ?? listed), place);
  const unlisted = Array.from({ length: (total ?? listed) - listed }, (_, index) =>
    builder.task(`(never failed) ${index + 1}`),
  );

  for (const [id, evaluation] of evaluations) {
    const { outcomes } = builder.agent(id);
    for (const name of trainable) {
      const type = evaluation.trainable.get(name);
      const score = Number(type === undefined);
      outcomes.push({ task: builder.task(name), score, cause: builder.label(type) });
    }
    // Holdout cases count in the score that chooses parents, so they are no test set. They are
    // only never drawn. The two lists may each number their cases from 0.
    for (const name of holdout) {
      const task = builder.task(trainable.has(name) ? `(holdout) ${name}` : name);
      const failed = evaluation.holdout.has(name);
      outcomes.push({ task, score: Number(!failed), weight: failed ? 0 : undefined });
    }
    for (const task of unlisted) outcomes.push({ task, score: 1 });
  }
  addCategories(builder, all);
  if (total === undefined) warnOfUnknownTasks(listed, warn);
  else noteAssumedPasses(total, listed, warn);
}

function failuresIn({ trainable, holdout }: Evaluation): number {
  return trainable.size + holdout.size;
}

/** The number of tasks, if every score is the share passed of one number. It takes two unlike scores to show that. */
function provenTaskCount(all: readonly Evaluation[], listed: number): number | undefined {
  const failures = new Set(all.map(failuresIn));
  if (failures.size < 2) return undefined;
  const most = Math.max(...failures);
  const worst = all.find((each) => failuresIn(each) === most)!;
  const total = Math.round(most / (1 - worst.score));
  const fits = (each: Evaluation): boolean =>
    Math.abs(1 - failuresIn(each) / total - each.score) <= TOLERANCE;
  return Number.isFinite(total) && total >= listed && all.every(fits) ? total : undefined;
}

/** Where each task only ever fails in one way, the types are kinds of task, and repair can spread within them. */
function addCategories(builder: RunBuilder, all: readonly Evaluation[]): void {
  const types = new Map<string, string>();
  for (const [task, type] of all.flatMap(({ trainable }) => [...trainable])) {
    if ((types.get(task) ?? type) !== type) return;
    types.set(task, type);
  }
  if (new Set(types.values()).size < 2) return;
  for (const [task, type] of types) builder.tasks[builder.task(task)]!.category = type;
}

function noteAssumedPasses(total: number, listed: number, warn: Warn): void {
  warn(
    "passes-assumed",
    "The log lists only failures. Every other task was taken as passed, which holds if all " +
      "organisms ran on the same tasks. Their scores agree with that, and give the number of tasks.",
    `${count(total, "task")}, of which ${total - listed} never failed`,
  );
}

function warnOfUnknownTasks(listed: number, warn: Warn): void {
  warn(
    "tasks-unlisted",
    "The log lists only failures, and its scores don't show how many tasks there are. Points here " +
      "are shares of the tasks that some organism failed: they are not the log's score, and " +
      "overstate each change if other tasks always passed. An unlisted task was taken as passed, " +
      "which holds only if all organisms ran on the same tasks. Make the score the share of all " +
      "tasks passed, or write every outcome as tables.",
    `${count(listed, "task")} listed`,
  );
}
