// The functions that give data as tables.
import { Dataset, withHeldOut } from "../engine/dataset.js";
import { RevisionTaskTable } from "../engine/revision-task-table.js";
import { DGM_MODES } from "../model/failure-modes.js";
import {
  checkOptions,
  defaultOf,
  PASS_RULES,
  switchOption,
  without,
  type Given,
} from "../model/options.js";
import { InputError } from "../model/problems.js";
import type { Run } from "../model/run.js";
import { WarningLog } from "../model/warning-log.js";
import { readInputs } from "../node/read-inputs.js";
import { writeFolder, type Files } from "../node/write-folder.js";
import { INPUT_OPTIONS, type InputOptions } from "../parsers/input.js";
import { simulateRuns, type SimulateOptions } from "../simulate/presets.js";
import { pathsIn, planInputsOf, type Inputs } from "./inputs.js";
import { readStored } from "./reader.js";
import {
  readRevisionTasks,
  REVISION_TASKS_FILE,
  revisionTasksCsv,
  type RevisionTasks,
} from "./revision-tasks.js";
import type { WriteHooks, Written } from "./written.js";

/** `allChildren` and `noise` bear only on a verdict, and an export gives none. */
export const EXPORT_OPTIONS = {
  long: switchOption.describe(
    `also write ${REVISION_TASKS_FILE}: a row for each revision and task`,
  ),
  ...without(INPUT_OPTIONS, ["allChildren", "noise"]),
};

export type ExportOptions = Given<typeof EXPORT_OPTIONS>;

/** Writes any input as the project's tables, which give the same results as their source. */
export async function exportTables(
  inputs: Inputs,
  out: string,
  options: ExportOptions = {},
  { aroundWrite }: WriteHooks = {},
): Promise<Written> {
  checkOptions(options, EXPORT_OPTIONS);
  const log = new WarningLog();
  // Tables hold no transcripts, so the failure modes that those show are looked for now.
  const data = await readStored(
    planInputsOf(inputs, options),
    log,
    { modes: DGM_MODES },
    readInputs,
  );
  // The rules for passing may decide who the best is, and so whose the held-out scores are.
  if (!options.long && !data.runs.some(({ heldOut }) => heldOut)) refusePassRules(options);
  const loaded = data.runs.map((run) => withHeldOut(run, {}, log));
  const runs = loaded.map(({ run }) => run);
  const table = options.long
    ? new RevisionTaskTable(new Dataset({ runs: loaded }, {}, log).duringRuns())
    : undefined;
  const files = await filesOf(runs);
  if (table) files.set(REVISION_TASKS_FILE, revisionTasksCsv(table));
  writeFolder(out, files, pathsIn(inputs), aroundWrite);
  return { runs: runs.map((run) => run.name), files: [...files.keys()], warnings: log.list() };
}

/** A row for each revision and task, graded as an analysis with these options would grade them. */
export function revisionTasks(inputs: Inputs, options: InputOptions = {}): Promise<RevisionTasks> {
  return readRevisionTasks(inputs, options, readInputs);
}

/** Writes a simulated archive or study with known true effects, as tables that are labelled as simulated. */
export async function simulate(
  out: string,
  options: SimulateOptions = {},
  { aroundWrite }: WriteHooks = {},
): Promise<Written> {
  const runs = simulateRuns(options);
  const files = await filesOf(runs);
  writeFolder(out, files, [], aroundWrite);
  return { runs: runs.map((run) => run.name), files: [...files.keys()], warnings: [] };
}

/** The tables keep the raw scores, so a rule for passing would be ignored without a word. */
function refusePassRules(options: Record<string, unknown>): void {
  for (const [key, rule] of Object.entries(PASS_RULES)) {
    if (options[key] === undefined || options[key] === defaultOf(rule)) continue;
    throw new InputError(
      key,
      `the tables keep the raw scores, and only ${REVISION_TASKS_FILE} is graded.`,
      "Add --long to write that too, or leave the option out.",
    );
  }
}

async function filesOf(runs: readonly Run[]): Promise<Files> {
  const { tableFiles } = await import("../parsers/tables/table-files.js");
  return tableFiles(runs);
}
