// The `tasks` table. It adds no task, so one table can describe the tasks of many runs.
import type { TableFile } from "../../io/table/cell-grid.js";
import type { Column, Row } from "../../io/table/column.js";
import type { Header } from "../../io/table/header.js";
import { distinct } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import type { Task } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import { warnOfJoined, warnOfLostDigits, warnOfUnclear } from "./join-warnings.js";
import { agreed, describeTask } from "./optional-tables.js";
import { readRowsByRun } from "./rows-by-run.js";
import type { RunDraft } from "./run-draft.js";
import { matchIds } from "./spellings.js";
import type { StudyDraft } from "./study-draft.js";
import { TASKS, type ColumnName } from "./table-specs.js";

const TASK_RECORDS = "tasks";

/** What the table says of a task. */
export const TASK_TRAITS = ["category", "split", "cause"] as const;

export type TasksHeader = Header<ColumnName<typeof TASKS>>;

export interface TasksRead {
  described: ReadonlySet<Task>;
  otherRuns: string[];
}

/** A row whose id no task has as written. */
interface UnmatchedRow {
  id: string;
  row: Row;
  runs: readonly RunDraft[];
}

/** Call this once the runs have all their tasks. `onHeader` may refuse the table before any row is read. */
export async function readTasksTable(
  study: StudyDraft,
  account: LogAccount,
  table: TableFile,
  onHeader: (header: TasksHeader) => void = () => {},
): Promise<TasksRead> {
  let describer!: TaskDescriber;
  const otherRuns = await readRowsByRun(study, account, {
    table,
    spec: TASKS,
    kind: TASK_RECORDS,
    start(header) {
      onHeader(header);
      describer = new TaskDescriber(header, account);
      return { read: (row, runs) => describer.add(row, runs) };
    },
  });
  describer.joinRetyped(study);
  return { described: describer.described, otherRuns };
}

export function warnOfUndescribed(
  tasks: readonly Task[],
  { described }: TasksRead,
  file: string,
  warn: Warn,
): void {
  const missing = distinct(tasks.filter((task) => !described.has(task)).map((task) => task.id));
  if (missing.length === 0) return;
  warn(
    "tasks-not-described",
    "The table has no row for some tasks, so it gives them no category or split. Add them, or " +
      "spell them as the outcomes do.",
    `${file} (${count(missing.length, "task")}: ${listOf(missing.map(quote), 3)})`,
  );
}

class TaskDescriber {
  readonly described = new Set<Task>();
  private readonly unmatched: UnmatchedRow[] = [];

  constructor(
    private readonly header: TasksHeader,
    private readonly account: LogAccount,
  ) {}

  add(row: Row, runs: readonly RunDraft[]): void {
    const id = this.header.columns.task.requiredText(row);
    const tasks = runs.flatMap((run) => taskOf(run, id) ?? []);
    if (tasks.length > 0) this.describe(tasks, row);
    else this.unmatched.push({ id, row, runs });
  }

  /** Only the whole table shows which tasks have no row as written. */
  joinRetyped({ drafts, context }: StudyDraft): void {
    const meantInRun = new Map<RunDraft, ReadonlyMap<string, string>>();
    for (const draft of drafts.values()) meantInRun.set(draft, this.match(draft, context.warn));
    for (const { id, row, runs } of this.unmatched) {
      const tasks = runs.flatMap((run) => taskOf(run, meantInRun.get(run)!.get(id) ?? id) ?? []);
      if (tasks.length > 0) this.describe(tasks, row);
      else this.account.leftOut(TASK_RECORDS, "that no run has");
    }
  }

  private match(draft: RunDraft, warn: Warn): ReadonlyMap<string, string> {
    const { tasks } = draft.builder;
    const describedIds = tasks.filter((task) => this.described.has(task)).map(({ id }) => id);
    if (describedIds.length === tasks.length) return new Map();

    const strayIds = this.unmatched.filter(({ runs }) => runs.includes(draft)).map(({ id }) => id);
    const written = new Set([...describedIds, ...strayIds]);
    const { meant, unclear } = matchIds(written, new Set(tasks.map(({ id }) => id)));
    const { file } = this.header;
    const doubts = [...unclear].filter(([, fits]) => fits.some((id) => !written.has(id)));
    const unjoined = strayIds.filter((id) => !meant.has(id));
    warnOfJoined(meant, file, warn);
    warnOfUnclear(doubts, file, warn);
    warnOfLostDigits(unjoined, file, warn);
    return meant;
  }

  private describe(tasks: readonly Task[], row: Row): void {
    const { columns } = this.header;
    const addsNothing = (task: Task): boolean =>
      this.described.has(task) &&
      TASK_TRAITS.every((key) => task[key] !== undefined || columns[key].text(row) === undefined);
    const isRepeat = tasks.every(addsNothing);
    for (const task of tasks) {
      describeTask(task, columns, row);
      task.cause = agreed(task.cause, columns.cause.text(row), task.id, columns.cause, row);
      if (columns.after_run.flag(row)) markAfterRun(task, columns.after_run, row);
      this.described.add(task);
    }
    if (isRepeat) this.account.leftOut(TASK_RECORDS, "repeating an earlier row");
    else this.account.used(TASK_RECORDS);
  }
}

function markAfterRun(task: Task, column: Column, row: Row): void {
  if (task.split === undefined) {
    throw column.error(row, "a task that was scored after the run needs a split.", "Give it test.");
  }
  task.afterRun = true;
}

function taskOf({ builder }: RunDraft, id: string): Task | undefined {
  const index = builder.findTask(id);
  return index === undefined ? undefined : builder.tasks[index];
}
