// Did viable children do better than their parents?
import type { Context } from "../../engine/context.js";
import type { Grouped } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import {
  perRunAndPooled,
  runWarn,
  type Analysed,
  type QuantityContext,
} from "../../engine/quantity.js";
import { checkSplit } from "../../engine/splits.js";
import type { Subject } from "../../engine/subject.js";
import { groupBy } from "../../model/collections.js";
import { hasOneScore } from "../../model/one-score.js";
import type { Margins } from "../../model/options.js";
import { overGroups, type QuantityEntry } from "../shared/quantity-groups.js";
import { summarize, type NetChange, type Question, type Summary } from "./change-summary.js";
import { judgeTogether } from "./change-verdict.js";
import { runChangesOf, type Change, type RunChanges } from "./child-changes.js";
import type { NetChangeRequest } from "./request.js";
import type { Standards } from "./standing-answer.js";

export type { NetChange };

type OfPasses = "repaired" | "broken" | "points" | "breakage" | "p";

/** Where an agent has one score, nothing passes or fails, and only `scores` gives the change. */
export type ListedChange = Omit<Change, OfPasses> & Partial<Pick<Change, OfPasses>>;

export interface NetChangeAnalysis extends Analysed<NetChange> {
  /** Every evaluated child, viable or not: over all tasks, and on each split. */
  changes: ListedChange[];
}

/** What a group keeps of a viable child's change. */
export type BriefChange = Pick<ListedChange, "split" | "points"> & { scores?: { mean: number } };

export interface NetChangeEntry extends QuantityEntry, NetChangeAnalysis, Margins {
  kind: "net-change";
  split?: string;
  groups?: (Grouped<NetChange> & { changes: BriefChange[] })[];
}

type Summaries = Analysed<Summary> & Pick<NetChangeAnalysis, "changes">;

export function computeNetChange(
  request: NetChangeRequest,
  data: Dataset,
  { place }: Context,
): NetChangeEntry {
  const { id, where, kind, split, margin, scoreMargin } = request;
  checkSplit(split, data.subjects, place);
  const standards = { alpha: data.options.alpha, margin, scoreMargin };
  const question = { onlySplit: split, heldOut: data.heldOut, standards };
  const { scoring, runs, pooled, changes, groups } = overGroups(
    request,
    data,
    (subjects, context) => summarizeEach(subjects, context, question),
    viableChangesOf,
  );

  // Scorings ask one question in several ways, so each has its own family of groups.
  const groupFamilies = groupBy(groups ?? [], (group) => group.scoring).values();
  for (const family of [runs, [{ result: pooled }], ...groupFamilies]) {
    judgeFamily(family, standards);
  }
  return {
    id,
    where,
    kind,
    split,
    margin,
    scoreMargin,
    scoring,
    runs: runs.map(({ run, result }) => ({ run, result: result.result })),
    pooled: pooled.result,
    changes,
    groups: groups?.map((group) => ({ ...group, result: group.result.result })),
  };
}

function summarizeEach(
  subjects: readonly Subject[],
  context: QuantityContext,
  question: Question,
): Summaries {
  const graded = subjects.some(({ scorebook }) => scorebook?.graded);
  const wanted = { selects: context.selects, onlySplit: question.onlySplit, graded };
  const runs = subjects.map((subject) =>
    runChangesOf(subject, wanted, runWarn(context, subject.run.name)),
  );
  return {
    ...perRunAndPooled(runs, context, (included, scope) => summarize(included, question, scope)),
    changes: runs.flatMap(listedChanges),
  };
}

function listedChanges({ design, changes }: RunChanges): ListedChange[] {
  if (!design || !hasOneScore(design.grader.run)) return changes;
  return changes.map(({ run, step, parent, child, viable, split, tasks, scores }) => ({
    run,
    step,
    parent,
    child,
    viable,
    split,
    tasks,
    scores,
  }));
}

function viableChangesOf({ changes }: Summaries): { changes: BriefChange[] } {
  const viable = changes.filter((change) => change.viable);
  return {
    changes: viable.map(({ split, points, scores }) => ({
      split,
      points,
      scores: scores && { mean: scores.mean },
    })),
  };
}

/** Each split is judged across the runs or groups, apart from the other splits. */
function judgeFamily(family: readonly { result: Summary }[], standards: Standards): void {
  const estimates = family.flatMap(({ result }) => [...result.pending]);
  for (const onSplit of groupBy(estimates, ([split]) => split).values()) {
    const pending = onSplit.map(([, estimate]) => estimate);
    judgeTogether(pending, standards);
  }
}
