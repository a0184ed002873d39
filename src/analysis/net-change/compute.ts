import type { Context } from "../../engine/context.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Grouped } from "../../engine/core-results.js";
import { checkSplit } from "../../engine/comparison.js";
import { overGroups, type QuantityEntry } from "../shared/quantity-groups.js";
import type { NetChangeRequest } from "./request.js";
import { distinct, sumBy } from "../../model/collections.js";
import type { Revision } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import { mcnemar } from "../../stats/mcnemar.js";
import { compare, NO_SPLIT, splitsOf } from "../../engine/comparison.js";
import type { Grader } from "../../engine/grader.js";
import {
  absences,
  meanInterval,
  ONE_REVISION,
  perRunAndPooled,
  type Absent,
  type Analysed,
  type QuantityContext,
  type OrReason,
  type Scope,
} from "../../engine/quantity.js";
import type { Subject } from "../../engine/subject.js";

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

/** Did viable children do better than their parents? */
export interface NetChangeEstimate {
  revisions: number;
  repaired: number;
  broken: number;
  meanPoints: number;
  /** Bootstrap over revisions, in points. */
  interval?: Interval;
  /** Children above their parent, and below. */
  above: number;
  below: number;
  /** The mean over revisions whose parent passed anything. */
  meanBreakage?: number;
  absent?: Absent;
}

export interface NetChangeResult extends NetChangeEstimate {
  /** `shown` says whether the editor saw a task of the split, if the input tells. Selection may have seen any. */
  bySplit?: ({ split: string; shown?: boolean } & NetChangeEstimate)[];
}

export type NetChange = OrReason<NetChangeResult, "revisions">;

export interface NetChangeAnalysis extends Analysed<NetChange> {
  /** Every evaluated child, viable or not: over all tasks, and on each split. */
  changes: Change[];
}

interface Part {
  name: string;
  hasOutcomes: boolean;
  changes: Change[];
  /** Holds undefined if an attempt doesn't say what its editor saw. */
  shownSplits: Set<string | undefined>;
}

/** With `split`, everything is over that split's tasks. */
export function analyzeNetChange(
  subjects: readonly Subject[],
  context: QuantityContext,
  split?: string,
): NetChangeAnalysis {
  const parts = subjects.map((subject) => collect(subject, context, split));
  return {
    ...perRunAndPooled(parts, context, (some, scope) => summarize(some, split, scope)),
    changes: parts.flatMap((part) => part.changes),
  };
}

function collect({ run, grader }: Subject, context: QuantityContext, only?: string): Part {
  const part: Part = { name: run.name, hasOutcomes: !!grader, changes: [], shownSplits: new Set() };
  if (!grader) return part;
  const splits = only === undefined ? [undefined, ...splitsOf(grader.run)] : [only];
  const unpaired: string[] = [];
  for (const revision of grader.run.revisions) {
    const shown = revision.shown ?? revision.targets;
    if (shown.length === 0) part.shownSplits.add(undefined);
    for (const task of shown) {
      part.shownSplits.add(grader.run.tasks[task]!.split ?? NO_SPLIT);
    }
    if (!context.selects(run, revision)) continue;
    const changes = splits.flatMap((split) => changeOf(revision, grader, split) ?? []);
    if (revision.viable && changes.length === 0) unpaired.push(revision.child!);
    part.changes.push(...changes);
  }
  if (unpaired.length > 0 && !context.group) {
    context.log.about(run.name)(
      "unpaired-children",
      `Net change leaves out ${count(unpaired.length, "viable child", "viable children")} ` +
        `(${listOf(unpaired, 3)}), for want of a task evaluated on both parent and child` +
        `${only === undefined ? "" : ` in ${quote(only)}`}. Check that the outcomes are complete.`,
    );
  }
  return part;
}

function changeOf(revision: Revision, grader: Grader, split?: string): Change | undefined {
  const { step, parent, child, viable } = revision;
  if (child === undefined) return undefined;
  const { tasks, passes, repaired, broken } = compare(grader, parent, child, split);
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
    points: (100 * (repaired - broken)) / tasks,
    breakage: passes > 0 ? broken / passes : undefined,
    p: mcnemar(repaired, broken),
  };
}

function summarize(parts: readonly Part[], only: string | undefined, scope: Scope): NetChange {
  const viable = parts.flatMap((part) => part.changes).filter((change) => change.viable);
  const on = (split?: string): Change[] => viable.filter((change) => change.split === split);
  const without = parts.filter((part) => !part.hasOutcomes).map((part) => part.name);
  if (without.length === parts.length) {
    return { reason: "Counts hold nothing of the tasks that a parent passed." };
  }
  if (viable.length === 0) {
    return { revisions: 0, reason: "No viable child was evaluated on a task that its parent was." };
  }
  if (without.length > 0) {
    scope.warn("partial-pool", `Net change leaves out ${listOf(without)}: counts have no scores.`);
  }

  const subject = (split?: string): string =>
    split === undefined ? "net change" : `net change on ${quote(split)}`;
  const saw = (split?: string): boolean => parts.some((part) => part.shownSplits.has(split));
  const whole = estimate(on(only), subject(only), scope);
  const bySplit = distinct(viable.map((change) => change.split)).map((split) => ({
    split,
    shown: saw(split) || (saw(undefined) ? undefined : false),
    ...(split === only ? whole : estimate(on(split), subject(split), scope)),
  }));
  return bySplit.length > 0 ? { ...whole, bySplit } : whole;
}

function estimate(changes: readonly Change[], subject: string, scope: Scope): NetChangeEstimate {
  const points = changes.map((change) => change.points);
  const breakages = changes.flatMap((change) => change.breakage ?? []);
  return {
    revisions: changes.length,
    repaired: sumBy(changes, (change) => change.repaired),
    broken: sumBy(changes, (change) => change.broken),
    meanPoints: mean(points),
    interval: meanInterval(points, "netChange.interval", subject, scope),
    above: points.filter((value) => value > 0).length,
    below: points.filter((value) => value < 0).length,
    meanBreakage: breakages.length > 0 ? mean(breakages) : undefined,
    ...absences({
      interval: changes.length < 2 && ONE_REVISION,
      meanBreakage: breakages.length === 0 && "No parent passed any of these tasks.",
    }),
  };
}

export interface NetChangeEntry extends QuantityEntry, NetChangeAnalysis {
  kind: "net-change";
  split?: string;
  /** Each with its viable children's changes. */
  groups?: (Grouped<NetChange> & { changes: { split?: string; points: number }[] })[];
}

export function computeNetChange(
  request: NetChangeRequest,
  data: Dataset,
  { place }: Context,
): NetChangeEntry {
  const { id, where, kind, split } = request;
  checkSplit(split, data.subjects, place);
  const analysis = overGroups(
    request,
    data,
    (subjects, context) => analyzeNetChange(subjects, context, split),
    ({ changes }) => ({
      changes: changes
        .filter(({ viable }) => viable)
        .map(({ split, points }) => ({ split, points })),
    }),
  );
  return { id, where, kind, split, ...analysis };
}
