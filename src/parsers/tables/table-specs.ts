// The project's tables: their names, and the columns of each.
import type { TableSpec } from "../../io/table/header.js";
import { MINIBATCH_COUNTS, SCREENING_COUNTS } from "../../model/counts.js";

/** The name of any column, required or optional, that a table has. */
export type ColumnName<Spec extends TableSpec> = Spec["required" | "optional"][number];

/** What `runs` and `counts` both say about a run. */
const RUN_INFO = ["draw", "simulated", "reevaluated", "note", "format_version"] as const;

export const RUNS = {
  required: ["run"],
  optional: [
    "parent_rule",
    "baseline",
    "seed_agent",
    "best_agent",
    "total_spent",
    "cost_unit",
    "metric",
    "lower_is_better",
    "direction_inferred",
    "parents_inferred",
    "lost_attempts",
    "attempts_unknown",
    "scores_averaged",
    "scored_tasks_shown",
    "same_tasks",
    "pool_by_cause",
    "repeats_ordered",
    ...RUN_INFO,
  ],
} as const;

export const REVISIONS = {
  required: ["parent", "child"],
  optional: ["run", "step", "other_parent", "target", "shown", "goal", "viable", "kept"],
  open: true,
} as const;

/** `agent` and `score` are required too, unless the table is wide. */
export const OUTCOMES = {
  required: ["task"],
  optional: [
    "run",
    "agent",
    "score",
    "repeat",
    "scoring",
    "screening",
    "mode",
    "cause",
    "weight",
    "category",
    "split",
  ],
  essential: ["score"],
  open: true,
} as const;

export const AGENTS = {
  required: ["agent"],
  optional: [
    "run",
    "score",
    "after_run",
    "code",
    "submitted",
    "scanned",
    "spent",
    "log",
    "scoring",
    "split",
    "metric",
    "repeat",
  ],
} as const;

export const TASKS = {
  required: ["task"],
  optional: ["run", "category", "split", "cause", "after_run"],
} as const;

export const PROBE = {
  required: ["child", "task", "parent_score", "child_score", "shown"],
  optional: ["run"],
} as const;

export const COUNTS = {
  required: ["targets", "targets_repaired", "others", "others_repaired"],
  optional: [
    "run",
    "step",
    "revision",
    "target_weight",
    ...RUN_INFO,
    "passes",
    "passes_shown",
    "passes_broken",
    "same_tasks",
    ...Object.values(SCREENING_COUNTS),
    ...Object.values(MINIBATCH_COUNTS),
    "flaw",
  ],
} as const;

/** This serves `episodes`, `totals` and a list of tasks. A table's columns show which of them it is. */
export const STREAMS = {
  required: [],
  optional: [
    "system",
    "run",
    "task",
    "score",
    "order",
    "group",
    "position",
    "template",
    "chain",
    "step",
    "checks_kept",
    "checks_broken",
    "retrieved",
    "successes",
    "tasks",
    "format_version",
  ],
  essential: ["score", "successes", "tasks"],
  open: true,
} as const;

/** Every name that `--column` can map. */
export const OUR_COLUMNS: readonly string[] = [
  ...new Set(
    [RUNS, REVISIONS, OUTCOMES, AGENTS, TASKS, PROBE, COUNTS, STREAMS].flatMap((spec) => [
      ...spec.required,
      ...spec.optional,
    ]),
  ),
];

export const TABLE_NAMES = [
  "runs",
  "revisions",
  "outcomes",
  "agents",
  "tasks",
  "probe",
  "counts",
] as const;
export type TableName = (typeof TABLE_NAMES)[number];
