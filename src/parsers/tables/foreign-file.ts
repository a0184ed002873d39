// What to say of a file that was given as an input, but is none of our tables.
import type { TableFile } from "../../io/table/cell-grid.js";
import { headerFit, type TableContext } from "../../io/table/header.js";
import { InputError, UnknownInputError } from "../../model/problems.js";
import { COUNTS, PROBE } from "./table-specs.js";

export const TABLES_IN_BRIEF =
  "Give a folder with revisions.csv (parent, child, target) and outcomes.csv (agent, task, score), " +
  "or a workbook with those sheets. A tasks table (task, category) is optional. If your headers " +
  "differ, map each with --column OURS=HEADER, as in --column score=reward.";

/** A table with fewer of the columns that counts require was hardly meant as counts. */
const LEAST_COUNTS_COLUMNS = 2;

/** Refuses a file under a name of the user's, unless its header shows that it is meant as counts. */
export async function refuseUnlessCounts(table: TableFile, context: TableContext): Promise<void> {
  const rows = await firstRowsOf(table);
  const mostMissing = COUNTS.required.length - LEAST_COUNTS_COLUMNS;
  if (rows.some((cells) => headerFit(cells, COUNTS, context).missing.length <= mostMissing)) return;
  if (rows.some((cells) => headerFit(cells, PROBE, context).missing.length === 0)) {
    const problem = "this is the probe's table, which is read only with its run.";
    throw new InputError(table.label, problem, "Give the run's whole folder.");
  }
  throw new UnknownInputError(
    table.label,
    "this file by itself is none of our tables.",
    TABLES_IN_BRIEF,
  );
}

async function firstRowsOf(table: TableFile): Promise<string[][]> {
  let rows: string[][] = [];
  try {
    // Whoever goes on to read the table gives its warnings then.
    await table.open(
      () => {},
      (readings) => {
        rows = readings.flatMap((reading) => reading.rows.map(({ cells }) => cells));
        return Promise.resolve();
      },
    );
  } catch (error) {
    // It may be damaged counts, or no table at all, so both are addressed.
    if (error instanceof InputError) error.message += ` ${TABLES_IN_BRIEF}`;
    throw error;
  }
  return rows;
}
