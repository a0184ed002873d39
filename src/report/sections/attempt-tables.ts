// What became of every attempt: it is eligible, or there is a reason that it is not.
import type { AttemptRecord } from "../../engine/attempts.js";
import type { Excluded, Exclusion } from "../../engine/eligibility.js";
import { sumBy } from "../../model/collections.js";
import { listOf } from "../../model/text.js";
import type { Table } from "../document.js";
import { capital, cell } from "../number-text.js";
import type { Labelled } from "../row-labels.js";

export const ELIGIBLE = "eligible";

/** The keys are in the order in which the reasons are tried. */
export const EXCLUSION_LABELS: Record<Exclusion, string> = {
  filteredOut: "filtered out",
  noTarget: "no target",
  namedGoal: "named goal",
  controlArm: "control arm",
  childNotEvaluated: "child not evaluated",
  notProbed: "not probed",
  targetNotEvaluated: "target not evaluated",
  targetNotInPool: "target not in the pool",
  noOtherFailure: "no other failure",
  notImproved: "no net repair of the tasks shown",
};

/** How many attempts were eligible, and how many were left out for each reason. */
export type FlowRow = Labelled<{ eligible?: number; excluded?: Excluded }>;

/** The reasons that apply to any attempt. */
export function exclusionsIn(rows: readonly FlowRow[]): Exclusion[] {
  const reasons = Object.keys(EXCLUSION_LABELS) as Exclusion[];
  return reasons.filter((reason) => rows.some(({ result }) => result.excluded?.[reason]));
}

export function flowTable(rows: readonly FlowRow[]): Table {
  const reasons = exclusionsIn(rows);
  const reasonHeaders = reasons.map((reason) => capital(EXCLUSION_LABELS[reason]));
  return {
    type: "table",
    id: "flow",
    title: "From attempts to revisions that could be tested",
    headers: ["Run", "Attempts", ...reasonHeaders, "Eligible"],
    labelColumns: 1,
    rows: rows.map(({ label, result: { eligible = 0, excluded } }) => [
      label,
      cell(excluded && eligible + sumBy(reasons, (reason) => excluded[reason] ?? 0)),
      ...reasons.map((reason) => cell(excluded && (excluded[reason] ?? 0))),
      cell(eligible),
    ]),
    notes: flowNotes(rows),
  };
}

function flowNotes(rows: readonly FlowRow[]): string[] {
  const notes = [
    "Each attempt counts once, under the first reason that applies. Net change takes every " +
      "child that works, whether or not it could be tested.",
  ];
  const onlyCounts = rows.filter(({ result }) => !result.excluded).map(({ label }) => label);
  if (onlyCounts.length > 0) {
    notes.push(
      `Empty for ${listOf(onlyCounts)}: Counts hold only the revisions that could be tested.`,
    );
  }
  return notes;
}

export function attemptsTable(
  attempts: readonly AttemptRecord[],
  labelOfRun: (run: string) => string,
): Table {
  return {
    type: "table",
    id: "attempts",
    title: "Every attempt",
    headers: ["Run", "Step", "Parent", "Child", "Target or goal", "Viable", "Status"],
    labelColumns: 7,
    rows: attempts.map(({ run, step, parent, child, targets, goal, viable, excluded }) => [
      labelOfRun(run),
      cell(step),
      parent,
      child,
      goal ?? (targets?.join("|") || undefined),
      viable?.toString(),
      excluded ? EXCLUSION_LABELS[excluded] : ELIGIBLE,
    ]),
    notes: [],
  };
}
