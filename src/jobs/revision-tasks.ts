// A row for each revision and task, as objects or as CSV. Nothing here needs Node.
import { Dataset } from "../engine/dataset.js";
import {
  REVISION_COLUMNS,
  TASK_COLUMNS,
  type RevisionTask,
} from "../engine/revision-task-columns.js";
import { RevisionTaskTable } from "../engine/revision-task-table.js";
import { csvCells, csvLine } from "../io/write-csv.js";
import { checkOptions } from "../model/options.js";
import type { Warning } from "../model/problems.js";
import { WarningLog } from "../model/warning-log.js";
import { INPUT_OPTIONS, type InputOptions } from "../parsers/input.js";
import { planInputsOf, type Inputs } from "./inputs.js";
import { readStored, type PathReader } from "./reader.js";

/** No reader takes this name for one of the project's tables, or for a part of one. */
export const REVISION_TASKS_FILE = "revision-tasks.csv";

export interface RevisionTasks {
  /** The keys of every row, in the order of the exported file. */
  columns: string[];
  /** Each pass makes the rows anew, and holds only one revision's at a time. */
  rows: Iterable<RevisionTask>;
  warnings: Warning[];
}

export async function readRevisionTasks(
  inputs: Inputs,
  options: InputOptions,
  readPaths: PathReader,
): Promise<RevisionTasks> {
  checkOptions(options, INPUT_OPTIONS);
  const log = new WarningLog();
  const data = await readStored(planInputsOf(inputs, options), log, {}, readPaths);
  const table = new RevisionTaskTable(new Dataset(data, {}, log).duringRuns());
  return {
    columns: table.columns,
    rows: { [Symbol.iterator]: () => rowsOf(table) },
    warnings: log.list(),
  };
}

function* rowsOf(table: RevisionTaskTable): Generator<RevisionTask> {
  for (const { cells, levels, tasks } of table.revisions()) {
    // Copying a whole row and overwriting its cells is far faster than adding keys to each.
    const template = Object.fromEntries([
      ...Object.entries(cells),
      ...levels,
      ...TASK_COLUMNS.map((column) => [column, null]),
    ]) as RevisionTask;
    for (const task of tasks) yield Object.assign({ ...template }, task);
  }
}

/** Yields the header, and then a revision's lines at a time. */
export function* revisionTasksCsv(table: RevisionTaskTable): Generator<string> {
  yield csvLine(table.columns);
  for (const { cells, levels, tasks } of table.revisions()) {
    const shared = csvCells([
      ...REVISION_COLUMNS.map((column) => cells[column]),
      ...levels.map(([, level]) => level),
    ]);
    yield tasks
      .map((task) => `${shared},${csvLine(TASK_COLUMNS.map((column) => task[column]))}`)
      .join("");
  }
}
