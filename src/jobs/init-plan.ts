import { checkOptions } from "../model/options.js";
import { InputError } from "../model/problems.js";
import { WarningLog } from "../model/warning-log.js";
import { readInputs } from "../node/read-inputs.js";
import { writeNewFile } from "../node/write-file.js";
import { INPUT_OPTIONS, type InputOptions } from "../parsers/input.js";
import { starterPlan } from "../plan/starter.js";
import { arePaths, planInputsOf, type Paths } from "./inputs.js";
import type { Written } from "./written.js";

/** Writes a commented starting plan for some data. It never replaces a file. */
export async function initPlan(
  paths: Paths,
  file: string,
  options: InputOptions = {},
): Promise<Written> {
  checkOptions(options, INPUT_OPTIONS);
  if (!arePaths(paths)) {
    throw new InputError(
      "inputs",
      "a plan's file names its data by paths.",
      "Save the tables with exportTables, and give their folder.",
    );
  }
  const log = new WarningLog();
  const inputs = planInputsOf(paths, options).filter((input) => "path" in input);
  const data = await readInputs(inputs, log);
  const runs = data.runs.map(({ run }) => run);
  writeNewFile(file, starterPlan(file, inputs, runs));
  return { runs: runs.map((run) => run.name), files: [file], warnings: log.list() };
}
