import type * as z from "zod";
import type { AnalysisRequest } from "../analysis/kinds.js";
import type { RowTables } from "../parsers/rows/row-tables.js";
import type { SimulateOptions } from "../simulate/presets.js";
import type { PlanOrigin } from "./origin.js";
import type { pathInput, planSchema, simulatedInput } from "./plan-schema.js";

export type PathInput = z.input<typeof pathInput>;

export interface SimulatedInput extends Omit<z.input<typeof simulatedInput>, "simulate"> {
  simulate: SimulateOptions;
}

/** Tables in memory, which a program can give and a plan's file can't. */
export interface TablesInput extends Omit<PathInput, "path"> {
  tables: RowTables;
}

/** An input whose data exists before the plan runs. */
export type StoredInput = PathInput | TablesInput;

export type PlanInput = StoredInput | SimulatedInput;

/**
 * Every choice that can change a result. It is data: nothing in it is evaluated. Its `where` holds
 * for everything; its `by`, `scorings` and `nonViable` wherever an analysis doesn't give its own.
 */
export interface Plan extends Omit<z.input<typeof planSchema>, "inputs" | "analyses"> {
  inputs: (string | PathInput | SimulatedInput)[];
  analyses?: AnalysisRequest[];
  /** Set by `loadPlan`. It follows a copy of the plan, and is left out of the plan's JSON. */
  origin?: PlanOrigin;
}

/** A plan as a program may give it, with tables in memory among its inputs. */
export interface GivenPlan extends Omit<Plan, "inputs"> {
  inputs: (string | PlanInput)[];
}

export function inputsOf<Input extends PlanInput>(plan: {
  inputs: (string | Input)[];
}): (Input | PathInput)[] {
  return plan.inputs.map((input) => (typeof input === "string" ? { path: input } : input));
}

export function isSimulated(input: PlanInput): input is SimulatedInput {
  return "simulate" in input;
}

export function pathsOf(plan: Pick<Plan, "inputs">): string[] {
  return inputsOf(plan).flatMap((input) => ("path" in input ? [input.path] : []));
}
