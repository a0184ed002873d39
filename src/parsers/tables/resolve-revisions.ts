// Rows of `revisions` name their tasks as text, which can be looked up only after the outcomes are read.
import { distinct } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import { listOf, quote } from "../../model/text.js";
import { warnOfLostDigits, warnOfUnclear } from "./join-warnings.js";
import type { RevisionsHeader } from "./revisions-table.js";
import type { RunDraft } from "./run-draft.js";
import { TaskLookup } from "./task-lookup.js";

/** Turns the rows of `revisions` into revisions. */
export function resolveRevisions(draft: RunDraft, { file }: RevisionsHeader, warn: Warn): void {
  const { builder } = draft;
  const scored = new Set(builder.tasks.map((task) => task.id));
  const targets = new TaskLookup(draft, "target", scored);
  const shownTasks = new TaskLookup(draft, "shown", scored);
  for (const row of draft.rows) {
    const { step, parent, otherParent, child, goal, kept, factors } = row;
    builder.revisions.push({
      step,
      parent,
      otherParent,
      child,
      goal,
      kept,
      factors,
      targets: targets.tasksIn(row) ?? [],
      shown: shownTasks.tasksIn(row),
      viable: row.viable ?? (child !== undefined && draft.evaluated.has(child)),
    });
  }
  warnOfRespelt([...targets.respelt, ...shownTasks.respelt], file, warn);
  warnOfUnclear(new Map([...targets.unclear, ...shownTasks.unclear]), file, warn);
  warnOfUnknown([...targets.unknown, ...shownTasks.unknown], draft, file, warn);
}

function warnOfRespelt(phrases: readonly string[], file: string, warn: Warn): void {
  if (phrases.length === 0) return;
  warn(
    "target-respelt",
    "An id that no outcome has was read as the only task that fits, or as a list of tasks. Write " +
      'the ids as the outcomes do, and join several with "|".',
    `${file} (${listOf([...new Set(phrases)], 3)})`,
  );
}

function warnOfUnknown(
  unknown: TaskLookup["unknown"],
  { builder }: RunDraft,
  file: string,
  warn: Warn,
): void {
  if (unknown.length === 0) return;
  const phrases = new Set(unknown.map(({ id, row }) => `${quote(id)} in row ${row}`));
  const example = quote(builder.tasks[0]!.id);
  warn(
    "unknown-target",
    "No outcome names these tasks, so they can't count as targets. Ids are text: spell them " +
      "as the outcomes do, or add their outcomes.",
    `${file} (${listOf([...phrases], 3)}; the outcomes have ids like ${example})`,
  );
  warnOfLostDigits(distinct([builder.tasks[0]!, ...unknown].map(({ id }) => id)), file, warn);
}

/** The pool is one split's failures, so one draw can't span two splits. */
export function checkTargetSplits(draft: RunDraft, { columns }: RevisionsHeader): void {
  const { tasks, revisions } = draft.builder;
  for (const [index, { targets, shown = [], probe = [] }] of revisions.entries()) {
    const used = [...targets, ...shown, ...probe.map(({ task }) => task)];
    const later = used.find((task) => tasks[task]!.afterRun);
    if (later !== undefined) {
      throw columns.target.error(
        draft.rows[index]!,
        `this attempt used ${quote(tasks[later]!.id)}, which is said to be scored after the run.`,
        "Empty that task's after_run in the tasks table.",
      );
    }
    const splits = distinct(targets.map((task) => tasks[task]!.split));
    if (splits.length <= 1) continue;
    throw columns.target.error(
      draft.rows[index]!,
      `these targets lie in different splits (${listOf(splits.map(quote))}).`,
      "Correct the targets, or the tasks' splits.",
    );
  }
}
