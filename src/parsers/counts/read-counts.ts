import type { TableFile } from "../../io/table/cell-grid.js";
import type { Column, Row } from "../../io/table/column.js";
import {
  countsProblem,
  SCREENING_COUNTS,
  tableByMinibatches,
  type RevisionCounts,
  type ScreeningFacts,
  type UnshownCounts,
} from "../../model/counts.js";
import { Makers } from "../../model/lineage.js";
import { InputError } from "../../model/problems.js";
import { buildCountsRun } from "../../model/run-builder.js";
import type { CountsRun } from "../../model/run.js";
import { quote } from "../../model/text.js";
import { openAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { enterRows, readCheckedTable } from "../tables/checked-table.js";
import { readRunInfo, type StatedInfo } from "../tables/run-info.js";
import { COUNTS } from "../tables/table-specs.js";

const COUNT_RECORDS = "revisions";

type CountsColumns = Record<(typeof COUNTS.required | typeof COUNTS.optional)[number], Column>;

/** A run while its rows are being read. */
interface CountsDraft {
  run: CountsRun;
  makers: Makers<{ child?: string; number: number }>;
}

/** Reads a table of counts. `defaultName` names the run if there is no run column. */
export async function readCounts(
  table: TableFile,
  defaultName: string,
  context: ReadContext,
): Promise<CountsRun[]> {
  const drafts = new Map<string, CountsDraft>();
  const rows = await readCheckedTable(table, COUNTS, context, ({ columns }) => (row) => {
    refuseSummaryRow(columns, row);
    const name = columns.run.present ? columns.run.requiredText(row) : defaultName;
    const info = infoIn(columns, row);
    const draft = drafts.get(name) ?? newDraft(name, info, columns);
    drafts.set(name, draft);
    mergeInfo(draft.run, info, columns, row);

    const child = columns.revision.text(row);
    draft.makers.add({ child, number: row.number });
    const counts = countsIn(columns, row, table.label);
    draft.run.revisions.push({ step: columns.step.whole(row), child, counts });
  });

  if (drafts.size === 0) {
    throw new InputError(
      table.label,
      "it has no rows.",
      "Analyse the logs to see why none can be tested.",
    );
  }
  const runs = [...drafts.values()].map(({ run }) => buildCountsRun(run, table.label));
  const account = openAccount(context, table.label);
  enterRows(account, COUNT_RECORDS, rows);
  for (const { revisions } of runs) account.used(COUNT_RECORDS, revisions.length);
  return runs;
}

/** A row of totals that someone added below the counts has a label such as "Total", and no draw. */
function refuseSummaryRow(columns: CountsColumns, row: Row): void {
  if (columns.draw.text(row) !== undefined) return;
  columns.run.refuseSummary(row);
  columns.revision.refuseSummary(row);
}

function infoIn(columns: CountsColumns, row: Row): StatedInfo {
  const info = readRunInfo(columns, row);
  if (columns.passes.whole(row) !== undefined) {
    // Only a screened run has these columns, so losing the draw can't make it a random one.
    info.draw ??= "screened";
  } else if (info.draw === "screened") {
    throw columns.passes.error(
      row,
      "a screened run needs passes, passes_shown and passes_broken.",
      "Add them, or analyse the logs.",
    );
  }
  return info;
}

function newDraft(name: string, info: StatedInfo, columns: CountsColumns): CountsDraft {
  return {
    run: { kind: "counts", name, format: "counts", ...info, revisions: [] },
    makers: new Makers((row, earlier) =>
      columns.revision.error(
        row,
        `the revision ${quote(row.child!)} is already in row ${earlier.number}.`,
        "Delete one of the rows, or tell the runs apart in a run column.",
      ),
    ),
  };
}

/** Every row repeats what holds for its whole run. */
function mergeInfo(run: CountsRun, info: StatedInfo, columns: CountsColumns, row: Row): void {
  run.note ??= info.note;
  run.screening ??= screeningFactsIn(columns, row);
  mergeFlaw(run, columns, row);
  for (const key of ["draw", "simulated"] as const) {
    if (info[key] !== run[key]) throw disagreement(columns[key], run, row);
  }
}

/** A flaw on any row holds for the whole run. */
function mergeFlaw(run: CountsRun, columns: CountsColumns, row: Row): void {
  const flaw = columns.flaw.text(row);
  if (flaw === undefined) return;
  run.flaw ??= flaw;
  if (flaw !== run.flaw) throw disagreement(columns.flaw, run, row);
}

function disagreement(column: Column, run: CountsRun, row: Row): InputError {
  return column.error(
    row,
    `an earlier row of the run ${quote(run.name)} says otherwise.`,
    "Give all rows of a run the same value.",
  );
}

/** Undefined unless the row gives every one of them. */
function screeningFactsIn(columns: CountsColumns, row: Row): ScreeningFacts | undefined {
  const facts: [string, unknown][] = [["sameTasks", columns.same_tasks.flag(row)]];
  for (const [key, column] of Object.entries(SCREENING_COUNTS)) {
    facts.push([key, columns[column].whole(row)]);
  }
  if (facts.some(([, value]) => value === undefined)) return undefined;
  return Object.fromEntries(facts) as unknown as ScreeningFacts;
}

function countsIn(columns: CountsColumns, row: Row, file: string): RevisionCounts {
  const requiredAmount = (column: Column): number => column.amount(row) ?? column.refuseEmpty(row);
  const counts: RevisionCounts = {
    targets: requiredAmount(columns.targets),
    targetsRepaired: requiredAmount(columns.targets_repaired),
    others: requiredAmount(columns.others),
    othersRepaired: requiredAmount(columns.others_repaired),
    targetWeight: columns.target_weight.amount(row) ?? 1,
  };
  if (columns.passes.present) {
    counts.passes = columns.passes.whole(row);
    counts.passesShown = columns.passes_shown.whole(row);
    counts.passesBroken = columns.passes_broken.whole(row);
  }
  const byMinibatches = byMinibatchesIn(columns, row);
  if (byMinibatches) counts.byMinibatches = byMinibatches;
  const problem = countsProblem(counts) ?? problemByMinibatches(counts);
  if (!problem) return counts;
  throw new InputError(`${file}, row ${row.number}`, `${problem}.`, "Correct or delete the row.");
}

function byMinibatchesIn(columns: CountsColumns, row: Row): UnshownCounts | undefined {
  const others = columns.minibatch_others.whole(row);
  if (others === undefined) return undefined;
  const repaired = columns.minibatch_others_repaired;
  return {
    others,
    othersRepaired: repaired.whole(row) ?? repaired.refuseEmpty(row),
    passes: columns.minibatch_passes.whole(row),
    passesBroken: columns.minibatch_passes_broken.whole(row),
  };
}

function problemByMinibatches(counts: RevisionCounts): string | undefined {
  const table = tableByMinibatches(counts);
  const problem = table && countsProblem(table);
  return problem && `with the minibatch columns in place of their namesakes, ${problem}`;
}
