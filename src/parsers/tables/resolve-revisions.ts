// Rows of `revisions` name their tasks as text, which can be looked up only after the outcomes are read.
import { distinct, groupBy } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import type { RunBuilder } from "../../model/run-builder.js";
import { listOf, quote } from "../../model/text.js";
import type { RevisionsHeader } from "./revisions-table.js";
import type { RunDraft } from "./run-draft.js";

/** Turns the rows of `revisions` into revisions. */
export function resolveRevisions(draft: RunDraft, header: RevisionsHeader, warn: Warn): void {
  const { builder } = draft;
  const lookup = new TaskLookup(builder);
  for (const { number, target, shown, viable, ...revision } of draft.rows) {
    builder.revisions.push({
      ...revision,
      targets: lookup.tasksIn(target, number) ?? [],
      shown: lookup.tasksIn(shown, number),
      viable: viable ?? (revision.child !== undefined && draft.evaluated.has(revision.child)),
    });
  }
  if (lookup.respelt.size > 0) {
    warn(
      "target-respelt",
      "An id that no outcome has was read as the only task that fits. Write the ids as the " +
        "outcomes do.",
      `${header.file} (${listOf([...lookup.respelt], 3)})`,
    );
  }
  if (lookup.unknown.size > 0) {
    const unknown = listOf([...lookup.unknown], 3);
    const example = quote(builder.tasks[0]!.id);
    warn(
      "unknown-target",
      "No outcome names these tasks, so they can't count as targets. Ids are text: spell them " +
        "as the outcomes do, or add their outcomes.",
      `${header.file} (${unknown}; the outcomes have ids like ${example})`,
    );
  }
}

/** The pool is one split's failures, so one draw can't span two splits. */
export function checkTargetSplits(draft: RunDraft, { columns }: RevisionsHeader): void {
  const { tasks, revisions } = draft.builder;
  for (const [index, { targets }] of revisions.entries()) {
    const splits = distinct(targets.map((task) => tasks[task]!.split));
    if (splits.length <= 1) continue;
    throw columns.target.error(
      draft.rows[index]!,
      `these targets lie in different splits (${listOf(splits.map(quote))}).`,
      "Correct the targets, or the tasks' splits.",
    );
  }
}

/** In a column of numbers with gaps, pandas writes the id 7 as "7.0". */
export function withoutPointZero(id: string): string {
  return id.replace(/^(\d+)\.0$/, "$1");
}

/** Finds the tasks that a cell names, and notes the ids that the outcomes don't have as written. */
class TaskLookup {
  /** Phrases for the warnings, one for each id. */
  readonly unknown = new Set<string>();
  readonly respelt = new Set<string>();
  /** The tasks with outcomes. The builder also gains each unknown task that a cell names. */
  private readonly scoredIds: string[];
  private idsByEnding: Map<string, string[]> | undefined;

  constructor(private readonly builder: RunBuilder) {
    this.scoredIds = builder.tasks.map((task) => task.id);
  }

  tasksIn(cell: string | undefined, rowNumber: number): number[] | undefined {
    if (cell === undefined) return undefined;
    const tasks = this.idsIn(cell).map((id) => this.builder.task(this.meantId(id, rowNumber)));
    return [...new Set(tasks)];
  }

  private idsIn(cell: string): string[] {
    // A task's id may itself hold the separator.
    if (this.builder.findTask(cell) !== undefined) return [cell];
    return cell
      .split("|")
      .map((id) => id.trim())
      .filter((id) => id !== "");
  }

  private meantId(id: string, rowNumber: number): string {
    const index = this.builder.findTask(id);
    if (index !== undefined && index < this.scoredIds.length) return id;
    const meant = this.onlyFit(id);
    if (meant === undefined) {
      if (id.toLowerCase() !== "none") this.unknown.add(`${quote(id)} in row ${rowNumber}`);
      return id;
    }
    this.respelt.add(`${quote(id)} as ${quote(meant)}`);
    return meant;
  }

  /** Finds "7" for "7.0", or "gsm8k/3" for "3", if no other task fits as well. */
  private onlyFit(id: string): string | undefined {
    this.idsByEnding ??= groupBy(this.scoredIds, (known) =>
      known.slice(known.lastIndexOf("/") + 1),
    );
    const fits = this.idsByEnding.get(withoutPointZero(id));
    return fits?.length === 1 ? fits[0] : undefined;
  }
}
