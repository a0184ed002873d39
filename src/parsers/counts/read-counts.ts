import { countsProblem, type RevisionCounts, type ScreeningFacts } from "../../model/counts.js";
import { InputError } from "../../model/problems.js";
import { comparePositions, type CountsRun } from "../../model/run.js";
import { quote } from "../../model/text.js";
import type { ReadContext } from "../parser.js";
import type { Column, Row } from "../../io/table/column.js";
import type { TableFile } from "../../io/table/cell-grid.js";
import { readTable } from "../../io/table/table.js";
import { readRunInfo } from "../tables/run-info.js";
import { COUNTS, SCREENING_COUNTS } from "../tables/specs.js";

export async function readCounts(
  input: TableFile,
  defaultName: string,
  context: ReadContext,
): Promise<CountsRun[]> {
  const file = input.label;
  const runs = new Map<string, CountsRun>();
  const rowOf = new Map<string, number>();

  await readTable(input, COUNTS, context, ({ columns }) => (row) => {
    if (columns.draw.text(row) === undefined) {
      for (const label of [columns.run, columns.revision]) label.refuseSummary(row);
    }
    const runName = columns.run.present ? columns.run.requiredText(row) : defaultName;
    const info = readRunInfo(columns, row);
    const passes = columns.passes.whole(row);
    // Only a screened run has these columns, so losing the draw can't make it a random one.
    if (passes !== undefined) info.draw ??= "screened";
    if (info.draw === "screened" && passes === undefined) {
      throw columns.passes.error(
        row,
        "a screened run needs passes, passes_shown and passes_broken.",
        "Add them, or analyse the logs.",
      );
    }
    const run = runs.get(runName) ?? newRun(runName, info);
    runs.set(runName, run);
    run.note ??= info.note;
    run.screening ??= readFacts(columns, row);
    for (const key of ["draw", "simulated"] as const) {
      if (info[key] === run[key]) continue;
      throw columns[key].error(
        row,
        `an earlier row of the run ${quote(runName)} says otherwise.`,
        "Give all rows of a run the same value.",
      );
    }

    const child = columns.revision.text(row);
    const key = JSON.stringify([runName, child]);
    if (child !== undefined && rowOf.has(key)) {
      throw columns.revision.error(
        row,
        `the revision ${quote(child)} is already in row ${rowOf.get(key)}.`,
        "Delete one of the rows, or tell the runs apart in a run column.",
      );
    }
    rowOf.set(key, row.number);

    const amount = (column: (typeof COUNTS.required)[number]): number =>
      columns[column].amount(row) ?? columns[column].refuseEmpty(row);
    const table: RevisionCounts = {
      targets: amount("targets"),
      targetsRepaired: amount("targets_repaired"),
      others: amount("others"),
      othersRepaired: amount("others_repaired"),
      targetWeight: columns.target_weight.amount(row) ?? 1,
      ...(columns.passes.present && {
        passes,
        passesShown: columns.passes_shown.whole(row),
        passesBroken: columns.passes_broken.whole(row),
      }),
    };
    const problem = countsProblem(table);
    if (problem) {
      throw new InputError(
        `${file}, row ${row.number}`,
        `${problem}.`,
        "Correct or delete the row.",
      );
    }
    run.revisions.push({ step: columns.step.whole(row), child, counts: table });
  });

  if (runs.size === 0) {
    throw new InputError(file, "it has no rows.", "Analyse the logs to see why none is eligible.");
  }
  for (const { revisions } of runs.values()) {
    revisions.sort((a, b) => comparePositions(a, b) || compareCounts(a.counts, b.counts));
  }
  return [...runs.values()];
}

function readFacts(
  columns: Record<(typeof COUNTS.optional)[number], Column>,
  row: Row,
): ScreeningFacts | undefined {
  const facts = [
    ["sameTasks", columns.same_tasks.flag(row)],
    ...Object.entries(SCREENING_COUNTS).map(([key, name]) => [key, columns[name].whole(row)]),
  ];
  return facts.some(([, value]) => value === undefined)
    ? undefined
    : (Object.fromEntries(facts) as ScreeningFacts);
}

function newRun(name: string, info: ReturnType<typeof readRunInfo>): CountsRun {
  return { kind: "counts", name, format: "counts", ...info, revisions: [] };
}

/** Orders rows that have no step or id, so that even their sums round the same way. */
function compareCounts(a: RevisionCounts, b: RevisionCounts): number {
  const keys = Object.keys(a) as (keyof RevisionCounts)[];
  return keys.reduce((order, key) => order || a[key]! - b[key]!, 0);
}
