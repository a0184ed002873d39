// Compares each child of a run with its parent, over all tasks and on each split.
import { compare, netPoints } from "../../engine/comparison.js";
import type { Selector } from "../../engine/filter.js";
import type { Grader } from "../../engine/grader.js";
import type { Scorebook } from "../../engine/scorebook.js";
import { splitsOf } from "../../engine/splits.js";
import type { Subject } from "../../engine/subject.js";
import { groupBy, sumBy } from "../../model/collections.js";
import { hasOneScore } from "../../model/one-score.js";
import type { Warn } from "../../model/problems.js";
import type { FullRun, Revision } from "../../model/run.js";
import { NO_SPLIT } from "../../model/task-grid.js";
import { count, listOf, quote } from "../../model/text.js";
import { tieTolerance } from "../../stats/conventions.js";
import { mcnemar } from "../../stats/mcnemar.js";
import { twoWayChange } from "../../stats/two-way-change.js";
import { scoresTest, type ChangeTest } from "./change-test.js";
import { wasScreened } from "./child-choice.js";
import { isRepeatable, parentChoiceOf, repeatsNeeded, type ParentChoice } from "./parent-choice.js";
import { changesBetween, tasksIn, type Birth, type Brood } from "./task-changes.js";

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
  /** Where any run is graded. `above` and `below` count tasks, and `p` is the paired t-test's. */
  scores?: ScoreChange;
}

/** Child minus parent in the score's own unit, signed so that positive is better. */
export interface ScoreChange extends Pick<ChangeTest, "interval" | "p"> {
  mean: number;
  above: number;
  below: number;
}

export interface RunChanges {
  name: string;
  /** Absent for counts, which hold no outcomes. */
  design?: RunDesign;
  /** The attempts that the filter keeps. */
  attempts: Revision[];
  changes: Change[];
  /** The splits that any editor saw a task of. It holds undefined if an attempt doesn't say. */
  shownSplits: Set<string | undefined>;
}

/** The viable children that have a change, and how their run went about choosing. */
export interface RunDesign extends Brood {
  parentChoice: ParentChoice;
  screened: boolean;
  /** The repeated scores that would show that scores never vary. */
  repeatsNeeded: number;
}

export interface ChangesWanted {
  selects: Selector;
  onlySplit?: string;
  /** Whether each change is given in scores too. */
  graded: boolean;
}

export function runChangesOf(
  { run: { name }, grader, scorebook }: Subject,
  { selects, onlySplit, graded }: ChangesWanted,
  warn: Warn,
): RunChanges {
  if (!grader || !scorebook) return { name, attempts: [], changes: [], shownSplits: new Set() };
  const { run } = grader;
  // An undefined split stands for all tasks.
  const splits = onlySplit === undefined ? [undefined, ...splitsOf(run)] : [onlySplit];
  const attempts = run.revisions.filter((revision) => selects(run, revision));
  const changes = attempts.flatMap((revision) =>
    splits.flatMap((split) => changeOf(revision, grader, split) ?? []),
  );
  if (graded) addScores(changes, grader, scorebook);

  const paired = new Set<string | undefined>(changes.map(({ child }) => child));
  const viable = attempts.filter((attempt) => attempt.viable);
  warnOfUnpaired(
    viable.filter(({ child }) => !paired.has(child)),
    hasOneScore(run) ? "no score, or whose parent has none" : noSharedTask(onlySplit),
    warn,
  );
  const births = viable.filter((attempt): attempt is Birth => paired.has(attempt.child));
  const share = changedShare(changes);
  const repeatable = isRepeatable(grader, share);
  const brood = { grader, scorebook, births, repeatable };
  const design = {
    ...brood,
    parentChoice: parentChoiceOf(grader),
    screened: wasScreened(brood),
    repeatsNeeded: repeatsNeeded(grader, share),
  };
  return { name, design, attempts, changes, shownSplits: shownSplitsOf(run) };
}

function noSharedTask(onlySplit: string | undefined): string {
  const inSplit = onlySplit === undefined ? "" : ` in ${quote(onlySplit)}`;
  return `no task${inSplit} evaluated on both them and their parent`;
}

function warnOfUnpaired(unpaired: Revision[], lack: string, warn: Warn): void {
  if (unpaired.length === 0) return;
  const children = unpaired.map(({ child }) => child!);
  warn(
    "unpaired-children",
    `Net change leaves out working children that have ${lack}. Check that the outcomes are complete.`,
    `${count(children.length, "child", "children")}: ${listOf(children, 3)}`,
  );
}

/** The share of all comparisons of a task in which the child differs from its parent. */
function changedShare(changes: readonly Change[]): number {
  const changed = sumBy(changes, ({ scores, repaired, broken }) =>
    scores ? scores.above + scores.below : repaired + broken,
  );
  return changed > 0 ? changed / sumBy(changes, ({ tasks }) => tasks) : 0;
}

function addScores(changes: Change[], grader: Grader, scorebook: Scorebook): void {
  for (const [split, onSplit] of groupBy(changes, (change) => change.split)) {
    const among = tasksIn(grader, split);
    for (const change of onSplit) change.scores = scoreChangeOf(change, scorebook, among);
  }
}

function scoreChangeOf(
  { parent, child }: Change,
  scorebook: Scorebook,
  among: readonly number[],
): ScoreChange {
  const before = scorebook.meritsOf(parent);
  const { tasks, changes } = changesBetween(before, scorebook.meritsOf(child), among);
  const paired = twoWayChange([{ parent, child, tasks, changes }], before.length);
  const { interval, p } = scoresTest(paired);
  let above = 0;
  let below = 0;
  let magnitudes = 0;
  for (let index = 0; index < changes.length; index++) {
    above += Number(changes[index]! > 0);
    below += Number(changes[index]! < 0);
    magnitudes += Math.abs(changes[index]!);
  }
  // Gains and losses that cancel leave a rounding error, which is no change.
  const isTie = Math.abs(paired.mean) * changes.length <= tieTolerance(magnitudes);
  return { mean: isTie ? 0 : paired.mean, interval, above, below, p };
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
