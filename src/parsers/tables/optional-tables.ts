// The optional tables, which describe runs, agents and tasks.
import type { TableFile } from "../../io/table/cell-grid.js";
import type { Column, Row } from "../../io/table/column.js";
import { readTable } from "../../io/table/table.js";
import { distinct } from "../../model/collections.js";
import { modesIn } from "../../model/failure-modes.js";
import type { Task } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import { readRunInfo } from "./run-info.js";
import type { StudyDraft } from "./study-draft.js";
import { AGENTS, RUNS, TASKS } from "./table-specs.js";

export async function readRunsTable(study: StudyDraft, table: TableFile): Promise<void> {
  const rowOf = new Map<string, number>();
  await readTable(table, RUNS, study.context, ({ file, columns }) => (row) => {
    const name = columns.run.requiredText(row);
    if (rowOf.has(name)) {
      const problem = `the run ${quote(name)} is already in row ${rowOf.get(name)}.`;
      throw columns.run.error(row, problem, "Keep one row for each run.");
    }
    rowOf.set(name, row.number);
    const stated = {
      ...readRunInfo(columns, row),
      parentRule: columns.parent_rule.text(row),
      baseline: columns.baseline.text(row),
      sameTasks: columns.same_tasks.flag(row),
      repeatsOrdered: columns.repeats_ordered.flag(row) ?? true,
    };
    for (const { header } of study.runsOf(columns.run, row, file)) Object.assign(header, stated);
  });
}

export async function readAgentsTable(study: StudyDraft, table: TableFile): Promise<void> {
  await readTable(table, AGENTS, study.context, ({ file, columns }) => (row) => {
    const id = columns.agent.requiredText(row);
    const submitted = columns.submitted.whole(row);
    const log = columns.log.text(row);
    const scanned = columns.scanned.text(row);
    const drafts = study.ownersOf(id, columns.run, row, file);
    for (const draft of drafts.filter(({ named }) => named.has(id))) {
      draft.listed.add(id);
      const agent = draft.builder.agent(id);
      agent.submitted = agreed(agent.submitted, submitted, id, columns.submitted, row);
      if (scanned) agent.scanned = modesIn(scanned);
    }
    if (log === undefined) return;
    study.logRows.push({
      agent: id,
      drafts,
      log,
      scoring: columns.scoring.text(row),
      split: columns.split.text(row),
      metric: columns.metric.text(row),
      repeat: columns.repeat.text(row),
      error: (problem, cure) => columns.log.error(row, problem, cure),
    });
  });
}

/** This table is read last and adds no task, so one table can describe the tasks of many runs. */
export async function readTasksTable(study: StudyDraft, table: TableFile): Promise<void> {
  const described = new Set<Task>();
  await readTable(table, TASKS, study.context, ({ file, columns }) => (row) => {
    const id = columns.task.requiredText(row);
    for (const { builder } of study.runsOf(columns.run, row, file)) {
      const index = builder.findTask(id);
      if (index === undefined) continue;
      const task = builder.tasks[index]!;
      describeTask(task, columns, row);
      task.cause = agreed(task.cause, columns.cause.text(row), id, columns.cause, row);
      described.add(task);
    }
  });

  const tasks = [...study.drafts.values()].flatMap(({ builder }) => builder.tasks);
  const missing = distinct(tasks.filter((task) => !described.has(task)).map((task) => task.id));
  if (missing.length === 0) return;
  study.context.warn(
    "tasks-not-described",
    "The table has no row for some tasks, so it gives them no category or split. Add them, or " +
      "spell them as the outcomes do.",
    `${table.label} (${count(missing.length, "task")}: ${listOf(missing.map(quote), 3)})`,
  );
}

/** Takes a task's category and split from a row of `tasks` or of `outcomes`. */
export function describeTask(
  task: Task,
  columns: Record<"category" | "split", Column>,
  row: Row,
): void {
  for (const key of ["category", "split"] as const) {
    task[key] = agreed(task[key], columns[key].text(row), task.id, columns[key], row);
  }
}

/** The value that either of two rows gives. Two different values are refused. */
function agreed<T extends string | number>(
  earlier: T | undefined,
  later: T | undefined,
  subject: string,
  column: Column,
  row: Row,
): T | undefined {
  if (earlier === undefined || later === undefined || earlier === later) return earlier ?? later;
  throw column.error(
    row,
    `${quote(subject)} has ${quote(String(later))} here, but ${quote(String(earlier))} in another row.`,
    /split/i.test(column.header)
      ? "A task can't be in two splits: give it one."
      : "Make them agree.",
  );
}
