// The functions that write the project's tables.
import { DGM_MODES } from "../model/failure-modes.js";
import { checkOptions, PASS_RULES, without, type Given, type PassRules } from "../model/options.js";
import type { Run } from "../model/run.js";
import { WarningLog } from "../model/warning-log.js";
import { readInputs } from "../node/read-inputs.js";
import { writeFolder } from "../node/write-folder.js";
import { INPUT_OPTIONS } from "../parsers/input.js";
import { simulateRuns, type SimulateOptions } from "../simulate/presets.js";
import { pathsIn, planInputsOf, type Inputs } from "./inputs.js";
import { readStored } from "./reader.js";
import type { WriteHooks, Written } from "./written.js";

const PASS_RULE_KEYS = Object.keys(PASS_RULES) as (keyof PassRules)[];

/** The options that decide what is read. The rules for passing apply only in an analysis. */
export const EXPORT_OPTIONS = without(INPUT_OPTIONS, PASS_RULE_KEYS);

export type ExportOptions = Given<typeof EXPORT_OPTIONS>;

/** Writes any input as the project's tables, which give the same results as their source. */
export async function exportTables(
  inputs: Inputs,
  out: string,
  options: ExportOptions = {},
  hooks: WriteHooks = {},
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
  const runs = data.runs.map(({ run }) => run);
  const written = await writeRuns(runs, out, pathsIn(inputs), hooks);
  return { ...written, warnings: log.list() };
}

/** Writes a simulated archive or study with known true effects, as tables that are labelled as simulated. */
export async function simulate(
  out: string,
  options: SimulateOptions = {},
  hooks: WriteHooks = {},
): Promise<Written> {
  const written = await writeRuns(simulateRuns(options), out, [], hooks);
  return { ...written, warnings: [] };
}

async function writeRuns(
  runs: readonly Run[],
  out: string,
  inputPaths: readonly string[],
  { aroundWrite }: WriteHooks,
): Promise<Omit<Written, "warnings">> {
  const { tableFiles } = await import("../parsers/tables/table-files.js");
  const files = tableFiles(runs);
  writeFolder(out, files, inputPaths, aroundWrite);
  return { runs: runs.map((run) => run.name), files: [...files.keys()] };
}
