// Did viable children do better than their parents?
import { absences, type Absent, type OrReason } from "../../engine/absence.js";
import type { Context } from "../../engine/context.js";
import type { Grouped } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import {
  perRunAndPooled,
  runWarn,
  type Analysed,
  type QuantityContext,
} from "../../engine/quantity.js";
import type { Scope } from "../../engine/scope.js";
import { checkSplit } from "../../engine/splits.js";
import type { Subject } from "../../engine/subject.js";
import { distinct, sumBy } from "../../model/collections.js";
import { listOf, quote } from "../../model/text.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import { meanInterval, ONE_REVISION } from "../shared/mean-interval.js";
import { overGroups, type QuantityEntry } from "../shared/quantity-groups.js";
import { runChangesOf, wasShown, type Change, type RunChanges } from "./child-changes.js";
import type { NetChangeRequest } from "./request.js";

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
    viableChangesOf,
  );
  return { id, where, kind, split, ...analysis };
}

/** With `onlySplit`, everything is over that split's tasks. */
function analyzeNetChange(
  subjects: readonly Subject[],
  context: QuantityContext,
  onlySplit: string | undefined,
): NetChangeAnalysis {
  const runs = subjects.map((subject) =>
    runChangesOf(subject, context.selects, onlySplit, runWarn(context, subject.run.name)),
  );
  return {
    ...perRunAndPooled(runs, context, (included, scope) => summarize(included, onlySplit, scope)),
    changes: runs.flatMap((run) => run.changes),
  };
}

function viableChangesOf({ changes }: NetChangeAnalysis): {
  changes: Pick<Change, "split" | "points">[];
} {
  const viable = changes.filter((change) => change.viable);
  return { changes: viable.map(({ split, points }) => ({ split, points })) };
}

function summarize(
  runs: readonly RunChanges[],
  onlySplit: string | undefined,
  scope: Scope,
): NetChange {
  const onlyCounts = runs.filter((run) => !run.hasOutcomes).map((run) => run.name);
  if (onlyCounts.length === runs.length) {
    return { reason: "Counts hold nothing of the tasks that a parent passed." };
  }
  const viable = runs.flatMap((run) => run.changes).filter((change) => change.viable);
  if (viable.length === 0) {
    return { revisions: 0, reason: "No viable child was evaluated on a task that its parent was." };
  }
  if (onlyCounts.length > 0) {
    scope.warn(
      "partial-pool",
      `Net change leaves out ${listOf(onlyCounts)}: counts have no scores.`,
    );
  }

  const overall = estimateOn(onlySplit, viable, scope);
  const bySplit = distinct(viable.map((change) => change.split)).map((split) => {
    const estimate = split === onlySplit ? overall : estimateOn(split, viable, scope);
    return { split, shown: wasShown(split, runs), ...estimate };
  });
  return bySplit.length > 0 ? { ...overall, bySplit } : overall;
}

/** Without a split, the estimate is over all tasks. */
function estimateOn(
  split: string | undefined,
  viableChanges: readonly Change[],
  scope: Scope,
): NetChangeEstimate {
  const label = split === undefined ? "net change" : `net change on ${quote(split)}`;
  const changes = viableChanges.filter((change) => change.split === split);
  const points = changes.map((change) => change.points);
  const breakages = changes.flatMap((change) => change.breakage ?? []);
  return {
    revisions: changes.length,
    repaired: sumBy(changes, (change) => change.repaired),
    broken: sumBy(changes, (change) => change.broken),
    meanPoints: mean(points),
    interval: meanInterval(points, "netChange.interval", label, scope),
    above: changes.filter((change) => change.points > 0).length,
    below: changes.filter((change) => change.points < 0).length,
    meanBreakage: breakages.length > 0 ? mean(breakages) : undefined,
    ...absences({
      interval: changes.length < 2 && ONE_REVISION,
      meanBreakage: breakages.length === 0 && "No parent passed any of these tasks.",
    }),
  };
}
