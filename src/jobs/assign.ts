import { drawAssignment, type Assigned } from "../analysis/assignment/draw-sheet.js";
import { DRAW_OPTIONS } from "../analysis/assignment/request.js";
import { Dataset } from "../engine/dataset.js";
import { isMissingText } from "../io/table/cell-words.js";
import { csvTable, type CsvColumn } from "../io/write-csv.js";
import { checkOptions, withDefaults, without, type Given } from "../model/options.js";
import { InputError } from "../model/problems.js";
import { quote } from "../model/text.js";
import { WarningLog } from "../model/warning-log.js";
import { readInputs } from "../node/read-inputs.js";
import { writeNewFile } from "../node/write-file.js";
import { INPUT_OPTIONS } from "../parsers/input.js";
import { planInputsOf, type Inputs } from "./inputs.js";
import { readStored } from "./reader.js";
import type { Written } from "./written.js";

export const ASSIGN_OPTIONS = { ...DRAW_OPTIONS, ...without(INPUT_OPTIONS, ["heldOutScores"]) };

export type AssignOptions = Given<typeof ASSIGN_OPTIONS> & { parents: string[] };

export interface WrittenSheet extends Written {
  sheet: {
    rows: number;
    /** The draws of a target, each with its own `combination`. */
    units: number;
    /** Those of them that differ in parent or target. A contrast counts these as independent. */
    clusters: number;
  };
}

/** Writes a sheet of targets and matched controls, as a `revisions` table to fill in. It never replaces a file. */
export async function assign(
  inputs: Inputs,
  file: string,
  { parents, ...options }: AssignOptions,
): Promise<WrittenSheet> {
  checkOptions(options, ASSIGN_OPTIONS);
  const hasParents = Array.isArray(parents) && parents.length > 0;
  const hasSize = (options.targets ?? options.units) !== undefined;
  if (!hasParents || new Set(parents).size < parents.length || !hasSize) {
    throw new InputError(
      "assign",
      "it needs parents, each named once, and a number of targets.",
      "Give --parent and --targets, or --units.",
    );
  }
  checkLevelsSurvive(options.factors ?? {});
  const log = new WarningLog();
  const data = await readStored(planInputsOf(inputs, options), log, { parents }, readInputs);
  const { subjects } = new Dataset(data, {}, log).duringRuns();
  const drawing = { ...withDefaults(options, DRAW_OPTIONS), parents };
  const rows = drawAssignment(subjects, drawing, "assign", log.general);
  writeNewFile(file, sheetOf(rows));
  const sheet = {
    rows: rows.length,
    units: new Set(rows.map((row) => row.combination)).size,
    clusters: new Set(rows.map((row) => JSON.stringify([row.parent, row.target]))).size,
  };
  return { runs: data.runs.map(({ run }) => run.name), files: [file], warnings: log.list(), sheet };
}

function checkLevelsSurvive(factors: NonNullable<AssignOptions["factors"]>): void {
  for (const [name, levels] of Object.entries(factors)) {
    const lost = levels.map(String).find(isMissingText);
    if (lost === undefined) continue;
    throw new InputError(
      "assign",
      `a table would read the level ${quote(lost)} of ${quote(name)} as missing.`,
      "Give it another name.",
    );
  }
}

function sheetOf(rows: readonly Assigned[]): string {
  const columns: CsvColumn<Assigned>[] = [
    ["parent", (row) => row.parent],
    // The user fills this in, as each child is made.
    ["child", () => undefined],
    ["target", (row) => row.target],
    ["shown", (row) => row.shown],
    ["feedback", (row) => row.feedback],
    ["combination", (row) => row.combination],
  ];
  const factors = [...rows[0]!.levels.keys()];
  for (const factor of factors) columns.push([factor, (row) => row.levels.get(factor)]);
  if (factors.length > 0) {
    // Crossed rows share a draw, which the test of directedness sees most surely where they stand
    // together. Without steps, the children's names would decide their order.
    const steps = new Map(rows.map((row, index) => [row, index + 1]));
    columns.push(["step", (row) => steps.get(row)]);
  }
  return csvTable(rows, columns);
}
