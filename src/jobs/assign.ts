import { drawAssignment, type Assigned } from "../analysis/assignment/draw-sheet.js";
import { DRAW_OPTIONS } from "../analysis/assignment/request.js";
import { Dataset } from "../engine/dataset.js";
import { csvTable } from "../io/write-csv.js";
import { checkOptions, withDefaults, without, type Given } from "../model/options.js";
import { InputError } from "../model/problems.js";
import { WarningLog } from "../model/warning-log.js";
import { readInputs } from "../node/read-inputs.js";
import { writeNewFile } from "../node/write-file.js";
import { INPUT_OPTIONS } from "../parsers/input.js";
import { planInputsOf, type Inputs } from "./inputs.js";
import { readStored } from "./reader.js";
import type { Written } from "./written.js";

export const ASSIGN_OPTIONS = { ...DRAW_OPTIONS, ...without(INPUT_OPTIONS, ["heldOutScores"]) };

export type AssignOptions = Given<typeof ASSIGN_OPTIONS> & { parents: string[] };

/** Writes a sheet of targets and matched controls, as a `revisions` table to fill in. It never replaces a file. */
export async function assign(
  inputs: Inputs,
  file: string,
  { parents, ...options }: AssignOptions,
): Promise<Written> {
  checkOptions(options, ASSIGN_OPTIONS);
  const hasParents = Array.isArray(parents) && parents.length > 0;
  if (!hasParents || new Set(parents).size < parents.length || options.targets === undefined) {
    throw new InputError(
      "assign",
      "it needs parents, each named once, and a number of targets.",
      "Give --parent and --targets.",
    );
  }
  const log = new WarningLog();
  const data = await readStored(planInputsOf(inputs, options), log, { parents }, readInputs);
  const { subjects } = new Dataset(data, {}, log).duringRuns();
  const drawing = { ...withDefaults(options, DRAW_OPTIONS), parents };
  writeNewFile(file, sheetOf(drawAssignment(subjects, drawing, "assign", log.general)));
  return { runs: data.runs.map(({ run }) => run.name), files: [file], warnings: log.list() };
}

function sheetOf(rows: readonly Assigned[]): string {
  return csvTable(rows, [
    ["parent", (row) => row.parent],
    // The user fills this in, as each child is made.
    ["child", () => undefined],
    ["target", (row) => row.target],
    ["shown", (row) => row.shown],
    ["feedback", (row) => row.feedback],
    ["combination", (row) => row.combination],
  ]);
}
