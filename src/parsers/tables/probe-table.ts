// The probe's table: for each proposal, the scores of parent and child on the tasks drawn for it.
import type { TableFile } from "../../io/table/cell-grid.js";
import type { Row } from "../../io/table/column.js";
import type { Header } from "../../io/table/header.js";
import { InputError } from "../../model/problems.js";
import type { ProbeScore } from "../../model/run.js";
import { quote } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import { readRowsByRun, warnOfOtherRuns } from "./rows-by-run.js";
import type { RunDraft } from "./run-draft.js";
import type { StudyDraft } from "./study-draft.js";
import { PROBE, type ColumnName } from "./table-specs.js";

export const PROBE_RECORDS = "rows of the probe";

export interface ProbeRow extends Omit<ProbeScore, "task"> {
  task: string;
  shown: boolean;
  /** The row's number in its table, for messages. */
  number: number;
}

/** By child, in the table's order. */
export type ProbeRows = Map<string, ProbeRow[]>;

export function addProbeRow(
  rowsByChild: ProbeRows,
  { columns }: Header<ColumnName<typeof PROBE>>,
  row: Row,
): void {
  const child = columns.child.requiredText(row);
  const task = columns.task.requiredText(row);
  const rows = rowsByChild.get(child) ?? [];
  rowsByChild.set(child, rows);
  const earlier = rows.find((other) => other.task === task);
  if (earlier) {
    const problem = `${quote(child)} already has the task ${quote(task)} in row ${earlier.number}.`;
    throw columns.task.error(row, problem, "Keep one row for each task that was drawn.");
  }
  rows.push({
    task,
    before: columns.parent_score.score(row),
    after: columns.child_score.score(row),
    shown: columns.shown.flag(row) ?? columns.shown.refuseEmpty(row),
    number: row.number,
  });
}

/** Gives each revision that the table names its scores. The revisions must have been resolved. */
export async function readProbeTable(
  study: StudyDraft,
  account: LogAccount,
  table: TableFile,
): Promise<void> {
  const rowsByRun = new Map<RunDraft, ProbeRows>();
  const otherRuns = await readRowsByRun(study, account, {
    table,
    spec: PROBE,
    kind: PROBE_RECORDS,
    start: (header) => ({
      read(row, runs) {
        if (runs.length > 1) header.columns.run.refuseEmpty(row);
        const draft = runs[0]!;
        if (!rowsByRun.has(draft)) rowsByRun.set(draft, new Map());
        addProbeRow(rowsByRun.get(draft)!, header, row);
        account.used(PROBE_RECORDS);
      },
    }),
  });
  warnOfOtherRuns(otherRuns, table.label, study.context.warn);
  for (const [draft, rowsByChild] of rowsByRun) attach(rowsByChild, draft, table.label);
}

function attach(rowsByChild: ProbeRows, { builder }: RunDraft, file: string): void {
  const revisionOf = new Map(builder.revisions.map((revision) => [revision.child, revision]));
  for (const [child, rows] of rowsByChild) {
    const place = `${file}, row ${rows[0]!.number}`;
    const revision = revisionOf.get(child);
    if (!revision) {
      const cure = "Spell it as the revisions table does, where rejected children belong too.";
      throw new InputError(place, `no revision has the child ${quote(child)}.`, cure);
    }
    const shown = new Set(revision.shown ?? revision.targets);
    const marked = rows.filter((row) => row.shown).map(({ task }) => builder.task(task));
    if (marked.length !== shown.size || !marked.every((task) => shown.has(task))) {
      const problem = `the tasks shown for ${quote(child)} are not those in the revisions table.`;
      throw new InputError(place, problem, "Make the two agree.");
    }
    revision.probe = rows.map(({ task, before, after }) => ({
      task: builder.task(task),
      before,
      after,
    }));
  }
}
