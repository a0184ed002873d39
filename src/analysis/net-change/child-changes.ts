// Compares each child of a run with its parent, over all tasks and on each split.
import { compare, netPoints } from "../../engine/comparison.js";
import type { Selector } from "../../engine/filter.js";
import type { Grader } from "../../engine/grader.js";
import { NO_SPLIT, splitsOf } from "../../engine/splits.js";
import type { Subject } from "../../engine/subject.js";
import type { Warn } from "../../model/problems.js";
import type { FullRun, Revision } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import { mcnemar } from "../../stats/mcnemar.js";

/** One child against its parent, over the tasks evaluated on both. */
export interface Change {
  run: string;
  step?: number;
  parent: string;
  child: string;
  viable: boolean;
  /** Absent where the change is over all tasks. */
  split?: string;
  tasks: number;
  repaired: number;
  broken: number;
  points: number;
  /** Broken over the parent's passes; absent if it had none. */
  breakage?: number;
  /** McNemar's, exact and two-sided. */
  p: number;
}

export interface RunChanges {
  name: string;
  hasOutcomes: boolean;
  changes: Change[];
  /** The splits that any editor saw a task of. It holds undefined if an attempt doesn't say. */
  shownSplits: Set<string | undefined>;
}

export function runChangesOf(
  { run: { name }, grader }: Subject,
  selects: Selector,
  onlySplit: string | undefined,
  warn: Warn,
): RunChanges {
  if (!grader) return { name, hasOutcomes: false, changes: [], shownSplits: new Set() };
  const { run } = grader;
  // An undefined split stands for all tasks.
  const splits = onlySplit === undefined ? [undefined, ...splitsOf(run)] : [onlySplit];
  const changes: Change[] = [];
  const unpaired: string[] = [];
  for (const revision of run.revisions) {
    if (!selects(run, revision)) continue;
    const childChanges = splits.flatMap((split) => changeOf(revision, grader, split) ?? []);
    if (revision.viable && childChanges.length === 0) unpaired.push(revision.child!);
    changes.push(...childChanges);
  }
  if (unpaired.length > 0) {
    const inSplit = onlySplit === undefined ? "" : ` in ${quote(onlySplit)}`;
    warn(
      "unpaired-children",
      `Net change leaves out ${count(unpaired.length, "viable child", "viable children")} ` +
        `(${listOf(unpaired, 3)}), for want of a task evaluated on both parent and ` +
        `child${inSplit}. Check that the outcomes are complete.`,
    );
  }
  return { name, hasOutcomes: true, changes, shownSplits: shownSplitsOf(run) };
}

function changeOf(
  { step, parent, child, viable }: Revision,
  grader: Grader,
  split: string | undefined,
): Change | undefined {
  if (child === undefined) return undefined;
  const comparison = compare(grader, parent, child, split);
  const { tasks, parentPasses, repaired, broken } = comparison;
  if (tasks === 0) return undefined;
  return {
    run: grader.run.name,
    step,
    parent,
    child,
    viable,
    split,
    tasks,
    repaired,
    broken,
    points: netPoints(comparison),
    breakage: parentPasses > 0 ? broken / parentPasses : undefined,
    p: mcnemar(repaired, broken),
  };
}

/** Attempts that the filter leaves out count too, since a filter doesn't undo what was seen. */
function shownSplitsOf({ revisions, tasks }: FullRun): Set<string | undefined> {
  const splits = new Set<string | undefined>();
  for (const { targets, shown = targets } of revisions) {
    if (shown.length === 0) splits.add(undefined);
    for (const task of shown) splits.add(tasks[task]!.split ?? NO_SPLIT);
  }
  return splits;
}

/** Whether an editor saw a task of the split, or undefined if the input doesn't tell. */
export function wasShown(split: string, runs: readonly RunChanges[]): boolean | undefined {
  if (runs.some(({ shownSplits }) => shownSplits.has(split))) return true;
  return runs.some(({ shownSplits }) => shownSplits.has(undefined)) ? undefined : false;
}
