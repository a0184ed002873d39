// A table of held-out scores has the form of `outcomes`, long or wide.
import type { TableFile } from "../../io/table/cell-grid.js";
import type { Row } from "../../io/table/column.js";
import { HELD_OUT_NAME, type ScorableRun } from "../../model/held-out-scores.js";
import { InputError } from "../../model/problems.js";
import { listOf, quote } from "../../model/text.js";
import { openAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { readOutcomes, type OutcomesHeader } from "../tables/outcomes-table.js";
import { gatherScores } from "./gather-scores.js";
import { heldOutStudy } from "./held-out-study.js";
import { holdsTotals, readHeldOutTotals } from "./held-out-totals.js";

/** Gives each run the scores that the table has for it. `onRow` is told that it is such a table. */
export async function readHeldOutTable(
  table: TableFile,
  found: readonly ScorableRun[],
  context: ReadContext,
  onRow: () => void = () => {},
): Promise<void> {
  const place = table.label;
  const runs = found.map(({ run }) => run);
  const names = runs.map(({ name }) => name);
  if (runs.every(({ kind }) => kind === "counts")) {
    throw new InputError(place, "no run here has agents to score.", "Give a run with outcomes.");
  }
  if (await holdsTotals(table, found, context)) {
    onRow();
    await readHeldOutTotals(table, found, context);
  } else {
    await readByTask(table, found, context, onRow);
  }
  if (found.some(({ heldOut }) => heldOut?.agents.some(({ scores }) => scores.length > 0))) return;
  throw new InputError(
    place,
    `it gives no score for ${listOf(names.map(quote), 3)}.`,
    "Add the scores, and spell any run as it is here.",
  );
}

async function readByTask(
  table: TableFile,
  found: readonly ScorableRun[],
  context: ReadContext,
  onRow: () => void,
): Promise<void> {
  const place = table.label;
  const runs = found.map(({ run }) => run);
  const names = runs.map(({ name }) => name);
  const study = heldOutStudy(runs, context);
  const account = openAccount(context, place);
  await readOutcomes(study, account, table, {
    checkRow(header, row) {
      onRow();
      checkRow(header, row, names);
    },
  });

  for (const target of found) {
    const { run } = target;
    if (run.kind === "counts") continue;
    const gathering = { place, account, warn: context.warn };
    target.heldOut = gatherScores(study.drafts.get(run.name)!, run, gathering);
  }
}

function checkRow({ columns }: OutcomesHeader, row: Row, runs: readonly string[]): void {
  if (runs.length > 1 && columns.run.text(row) === undefined) {
    throw columns.run.error(
      row,
      "there are several runs, and this row doesn't say which it is about.",
      `Give every row its run: ${listOf(runs.map(quote), 5)}.`,
    );
  }
  const split = columns.split.text(row);
  if (split !== undefined && !HELD_OUT_NAME.test(split)) {
    throw columns.split.error(
      row,
      `every row counts as held out, but this one is of the split ${quote(split)}.`,
      "Keep only the rows of tasks that the loop never used, and drop this column.",
    );
  }
  if (columns.screening.id(row) !== undefined) {
    throw columns.screening.error(row, "a minibatch's score is not held out.", "Delete the row.");
  }
}
