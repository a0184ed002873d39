import { groupBy } from "../../model/collections.js";
import type { RunBuilder } from "../../model/run-builder.js";
import { quote } from "../../model/text.js";
import { printedList } from "./id-lists.js";
import type { RevisionRow, RunDraft } from "./run-draft.js";
import { matchIds, withoutFloatNotation, type Matches } from "./spellings.js";

/** Stands in `shown` where the editor saw no task. */
const NOTHING_SHOWN = "none";

/** Bounds the search for an id that holds the separator, since a cell can list thousands of ids. */
const MOST_PIECES = 8;

/** Finds the tasks that one column of `revisions` names, and notes the ids that the outcomes don't have. */
export class TaskLookup {
  /** A phrase for the warning, for each cell or id that wasn't read as written. */
  readonly respelt = new Set<string>();
  readonly unknown: { id: string; row: number }[] = [];
  readonly unclear = new Map<string, string[]>();
  private readonly builder: RunBuilder;
  private readonly matches: Matches;
  private idsByEnding: Map<string, string[]> | undefined;

  /** `scored` holds the tasks with outcomes. The builder also gains each unknown task that a cell names. */
  constructor(
    { builder, rows }: RunDraft,
    private readonly column: "target" | "shown",
    private readonly scored: ReadonlySet<string>,
  ) {
    this.builder = builder;
    this.matches = matchIds(new Set(rows.flatMap((row) => this.idsIn(row) ?? [])), scored);
  }

  tasksIn(row: RevisionRow): number[] | undefined {
    const tasks = this.idsIn(row)?.map((id) => this.builder.task(this.meantId(id, row)));
    return tasks && [...new Set(tasks)];
  }

  private idsIn(row: RevisionRow): string[] | undefined {
    const cell = row[this.column];
    if (cell === undefined) return undefined;
    // A task's id may itself hold the separator, or look like a list.
    if (this.scored.has(cell)) return [cell];
    const parts = this.rejoined(cell.split("|"))
      .map((id) => id.trim())
      .filter((id) => id !== "");
    if (parts.some((id) => this.scored.has(id))) return parts;

    const items = printedList(cell, this.scored);
    if (!items) return parts;
    const ids = items.length === 0 && this.column === "shown" ? [NOTHING_SHOWN] : items;
    this.respelt.add(`${quote(cell)} as ${quote(ids.join("|"))}`);
    return ids;
  }

  /** Puts an id that holds the separator together again, where its first piece is no task. */
  private rejoined(pieces: readonly string[]): string[] {
    const ids: string[] = [];
    for (let start = 0; start < pieces.length;) {
      const idUpTo = (end: number): string => pieces.slice(start, end).join("|");
      const lastEnd = Math.min(pieces.length, start + MOST_PIECES);
      let end = start + 1;
      while (end <= lastEnd && !this.scored.has(idUpTo(end).trim())) end++;
      if (end > lastEnd) end = start + 1;
      ids.push(idUpTo(end));
      start = end;
    }
    return ids;
  }

  private meantId(id: string, row: RevisionRow): string {
    if (this.scored.has(id)) return id;
    const meant = this.matches.meant.get(id) ?? this.onlyFit(id);
    if (meant !== undefined) {
      this.respelt.add(`${quote(id)} as ${quote(meant)}`);
      return meant;
    }
    // A minibatch without a failure makes no child, and leaves no scores.
    const needsNoScore = row.child === undefined && row.target === undefined;
    if (id.toLowerCase() !== NOTHING_SHOWN && !needsNoScore)
      this.unknown.push({ id, row: row.number });
    const fits = this.matches.unclear.get(id);
    if (fits) this.unclear.set(id, fits);
    return id;
  }

  /** Finds "7" for "7.0" although the column has both, or "gsm8k/3" for "3", if no other task fits. */
  private onlyFit(id: string): string | undefined {
    this.idsByEnding ??= groupBy(this.scored, (known) => known.slice(known.lastIndexOf("/") + 1));
    const byEnding = this.idsByEnding.get(withoutFloatNotation(id)) ?? [];
    const fits = new Set([...byEnding, ...(this.matches.unclear.get(id) ?? [])]);
    return fits.size === 1 ? byEnding[0] : undefined;
  }
}
