// What was read, and what became of every attempt.
import type { AttemptRecord } from "../../engine/attempts.js";
import type { Excluded, Exclusion } from "../../engine/eligibility.js";
import type { RunSummary } from "../../engine/inventory.js";
import { distinct, groupBy, sumBy } from "../../model/collections.js";
import type { LogSummary } from "../../model/log-summary.js";
import { listOf } from "../../model/text.js";
import type { Table } from "../document.js";
import { capital, cell, rate } from "../number-text.js";
import { runLabel, type Row } from "../row-labels.js";

/** In the order in which the reasons are tried. */
export const EXCLUSION_LABELS: Record<Exclusion, string> = {
  filteredOut: "filtered out",
  noTarget: "no target",
  namedGoal: "named goal",
  controlArm: "control arm",
  childNotEvaluated: "child not evaluated",
  targetNotEvaluated: "target not evaluated",
  targetNotInPool: "target not in the pool",
  noOtherFailure: "no other failure",
  notImproved: "no net repair of the tasks shown",
};

export type Tally = Omit<Row<{ eligible?: number; excluded?: Excluded }>, "parts">;

/** The reasons that apply to any attempt. */
export function reasonsIn(rows: readonly Tally[]): Exclusion[] {
  const reasons = Object.keys(EXCLUSION_LABELS) as Exclusion[];
  return reasons.filter((reason) => rows.some(({ result }) => result.excluded?.[reason]));
}

export function flowTable(rows: readonly Tally[]): Table {
  const reasons = reasonsIn(rows);
  const onlyCounts = rows.filter(({ result }) => !result.excluded).map(({ label }) => label);
  return {
    type: "table",
    id: "flow",
    title: "From attempts to eligible revisions",
    headers: ["Run", "Attempts", ...reasons.map((r) => capital(EXCLUSION_LABELS[r])), "Eligible"],
    labelColumns: 1,
    rows: rows.map(({ label, result: { eligible = 0, excluded } }) => [
      label,
      cell(excluded && eligible + sumBy(reasons, (reason) => excluded[reason])),
      ...reasons.map((reason) => cell(excluded?.[reason])),
      cell(eligible),
    ]),
    notes: [
      "Each attempt counts once, under the first reason that applies. Net change takes every " +
        "viable child, eligible or not.",
      ...(onlyCounts.length > 0
        ? [`Empty for ${listOf(onlyCounts)}: Counts hold only the eligible revisions.`]
        : []),
    ],
  };
}

export function runsTable(runs: readonly RunSummary[]): Table {
  const notes = runs.flatMap((run) => notesOn(run).map((note) => ({ note, run: run.run })));
  return {
    type: "table",
    id: "runs",
    title: "What was read",
    headers: [
      "Run",
      "Format",
      "Draw",
      "Attempts",
      "Viable",
      "Tasks",
      "Categories",
      "Outcomes",
      "Errored",
    ],
    labelColumns: 3,
    rows: runs.map((run) => [
      runLabel(run),
      run.format,
      run.drawAssumed ? `${run.draw} (assumed)` : run.draw,
      ...[run.attempts, run.viable].map((value) => cell(value)),
      ...(["tasks", "categories", "outcomes", "errored"] as const).map((key) =>
        cell(run.contents?.[key]),
      ),
    ]),
    notes: [...groupBy(notes, ({ note }) => note)].map(([note, own]) =>
      own.length === runs.length ? note : `${listOf(own.map(({ run }) => run))}: ${note}`,
    ),
  };
}

function notesOn({ rules, contents, note, parentRule, baseline }: RunSummary): string[] {
  const notes = [
    rules && `A task passes at a score of ${rules.passAt}.`,
    rules?.scoring && `The scoring is "${rules.scoring}".`,
    rules?.pool &&
      `The pool is taken ${rules.pool.replace("-", " ")} patches, which may not be what targets were drawn from.`,
    rules?.parentScores === "minibatches" &&
      "Under screening, a parent's scores are taken from its other minibatches.",
    rules?.errors === "fail" && "Errored tasks count as failures where the input names them.",
    contents?.graded && "Some scores are graded, and count only as a pass or a failure.",
    contents?.repeated && `Repeated evaluations are combined by the rule "${rules?.repeats}".`,
    parentRule && `The parent rule is "${parentRule}".`,
    baseline && `It is the baseline "${baseline}".`,
    note,
  ];
  return notes.filter((text) => typeof text === "string");
}

export function attemptsTable(
  attempts: readonly AttemptRecord[],
  labelOf: (run: string) => string,
): Table {
  return {
    type: "table",
    id: "attempts",
    title: "Every attempt",
    headers: ["Run", "Step", "Parent", "Child", "Target or goal", "Viable", "Status"],
    labelColumns: 7,
    rows: attempts.map(({ run, step, parent, child, targets, goal, viable, excluded }) => [
      labelOf(run),
      cell(step),
      parent,
      child,
      goal ?? (targets?.join("|") || undefined),
      viable?.toString(),
      excluded ? EXCLUSION_LABELS[excluded] : "eligible",
    ]),
    notes: [],
  };
}

export function logsTable(logs: readonly LogSummary[] = []): Table[] {
  if (logs.length === 0) return [];
  const stated = ({ passed, mean }: NonNullable<LogSummary["stated"]>): string =>
    passed === undefined ? `mean ${rate(mean!)}` : `${passed} passed`;
  const scorings = distinct(logs.flatMap((log) => log.scorings ?? []));
  const table: Table = {
    type: "table",
    id: "logs",
    title: "Harness logs",
    headers: [
      "File",
      "Agent",
      "Harness",
      "Metric",
      "First task",
      "Tasks",
      "Scores",
      "Passed",
      "Errored",
      "Mean",
      "The log states",
    ],
    labelColumns: 5,
    rows: logs.map((log) => [
      log.file.split(/[\\/]/).slice(-2).join("/"),
      log.agent,
      log.harness,
      log.metric,
      log.firstTask,
      ...[log.tasks, log.outcomes, log.passed, log.errored].map((value) => cell(value)),
      cell(log.mean, rate),
      log.stated && stated(log.stated),
    ]),
    notes: [
      "Passed: scores of 1 or more.",
      ...(scorings.length > 0
        ? [`Filters are scorings (${listOf(scorings)}); totals are for each log's first.`]
        : []),
    ],
  };
  if (logs.some((log) => log.agent !== undefined)) return [table];
  const withoutAgent = <T>(row: T[]): T[] => row.toSpliced(1, 1);
  return [
    {
      ...table,
      headers: withoutAgent(table.headers),
      labelColumns: 4,
      rows: table.rows.map(withoutAgent),
    },
  ];
}

export function labeller(runs: readonly RunSummary[]): (run: string) => string {
  const labels = new Map(runs.map((run) => [run.run, runLabel(run)]));
  return (run) => labels.get(run) ?? run;
}
