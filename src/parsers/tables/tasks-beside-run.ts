// A `tasks` table in the folder of a system's run describes the run's tasks, whatever its format.
import type { TableFile } from "../../io/table/cell-grid.js";
import { tableAt } from "../../io/table/table-forms.js";
import { join, type Source } from "../../io/source.js";
import { distinct } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { FullRun } from "../../model/run.js";
import { listOf, quote } from "../../model/text.js";
import { LogAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { RunDraft } from "./run-draft.js";
import { warnOfSimilarTraits } from "./similar-tasks.js";
import { StudyDraft } from "./study-draft.js";
import {
  readTasksTable,
  TASK_TRAITS,
  warnOfUndescribed,
  type TasksHeader,
  type TasksRead,
} from "./tasks-table.js";

/** What one file says of the runs' tasks. It is kept apart from them until it proves to be meant for them. */
interface Description {
  file: string;
  study: StudyDraft;
  account: LogAccount;
  read: TasksRead;
  warnings: Parameters<Warn>[];
}

/** `names` are the files in the runs' folder that are named as a `tasks` table. */
export async function describeFromFolder(
  runs: readonly FullRun[],
  source: Source,
  folder: string,
  names: readonly string[],
  context: ReadContext,
): Promise<void> {
  const descriptions: Description[] = [];
  for (const name of names) {
    const table = tableAt(source, join(folder, name));
    const wasHashed = context.hashes?.has(table.label);
    const description = await describeIfMeant(runs, table, context);
    if (description) descriptions.push(description);
    // A file that changes no result is not part of the data that a lock holds.
    else if (!wasHashed) context.hashes?.delete(table.label);
  }
  const [description, second] = descriptions;
  if (!description) return;
  if (second) {
    throw new InputError(
      second.file,
      `${description.file} describes the same run's tasks.`,
      "Keep only one of them.",
    );
  }
  apply(description, runs, context);
}

/** Systems and benchmarks keep files called tasks.json too, so one that isn't ours refuses no run. */
async function describeIfMeant(
  runs: readonly FullRun[],
  table: TableFile,
  context: ReadContext,
): Promise<Description | undefined> {
  const file = table.label;
  const warnings: Description["warnings"] = [];
  const study = studyOf(runs, { ...context, warn: (...warning) => warnings.push(warning) });
  const account = new LogAccount(file);
  let isOurs = false;
  try {
    const read = await readTasksTable(study, account, table, (header) => {
      refuseUnlessDescribing(header);
      isOurs = true;
    });
    if (read.described.size > 0) return { file, study, account, read, warnings };
    for (const warning of warnings) context.warn(...warning);
    warnOfNoMatch(runs, file, read, context.warn);
  } catch (error) {
    if (isOurs || !(error instanceof InputError)) throw error;
    context.warn(
      "unused-file",
      "A file beside a run was not used, since it can't be read as a tasks table, with the columns " +
        "task and category, split or cause. If it isn't meant as one, rename it.",
      error.message.replace(/\.$/, ""),
    );
  }
  return undefined;
}

function studyOf(runs: readonly FullRun[], context: ReadContext): StudyDraft {
  const study = new StudyDraft(context);
  study.runsNamed = true;
  for (const { name, tasks } of runs) {
    const draft = study.drafts.get(name) ?? new RunDraft(name);
    for (const { id } of tasks) draft.builder.task(id);
    study.drafts.set(name, draft);
  }
  return study;
}

function refuseUnlessDescribing({ file, columns }: TasksHeader): void {
  if (TASK_TRAITS.some((key) => columns[key].present)) return;
  throw new InputError(
    file,
    'there is no column "category", "split" or "cause".',
    "Rename a header, or map it with --column category=HEADER.",
  );
}

function warnOfNoMatch(runs: readonly FullRun[], file: string, read: TasksRead, warn: Warn): void {
  const { name, tasks } = runs[0]!;
  const examples = distinct([tasks[0]?.id, tasks.at(-1)?.id])
    .map(quote)
    .join(" and ");
  const runName = read.otherRuns.length > 0 ? `is called ${quote(name)}, and ` : "";
  warn(
    "unused-file",
    "A tasks table beside a run was not used, since it names none of the run's tasks. Spell " +
      "them as the tasks.csv of the run's export does.",
    `${file} (the run ${runName}has ids like ${examples})`,
  );
}

/** A filled cell replaces what the run's reader made of the task, and an empty one leaves it. */
function apply(description: Description, runs: readonly FullRun[], context: ReadContext): void {
  const { file, study, account, read, warnings } = description;
  for (const run of runs) {
    const { builder } = study.drafts.get(run.name)!;
    for (const task of run.tasks) {
      const stated = builder.tasks[builder.findTask(task.id)!]!;
      for (const key of TASK_TRAITS) task[key] = stated[key] ?? task[key];
    }
    checkSplitsOfTargets(run, file);
    warnOfSimilarTraits(run, context.warn);
  }
  context.accounts.push(account);
  for (const warning of warnings) context.warn(...warning);
  const tasks = [...study.drafts.values()].flatMap(({ builder }) => builder.tasks);
  warnOfUndescribed(tasks, read, file, context.warn);
}

/** The pool is one split's failures, so one draw can't span two splits. */
function checkSplitsOfTargets({ revisions, tasks }: FullRun, file: string): void {
  for (const { targets } of revisions) {
    const splits = distinct(targets.map((task) => tasks[task]!.split));
    if (splits.length <= 1) continue;
    const ids = targets.map((task) => quote(tasks[task]!.id));
    throw new InputError(
      file,
      `it puts the targets of one attempt (${listOf(ids)}) in different splits (${listOf(splits.map(quote))}).`,
      "Give the tasks that were drawn together one split.",
    );
  }
}
