import { withDefaults } from "../model/options.js";
import { InputError } from "../model/problems.js";
import { INPUT_OPTIONS, type InputOptions } from "../parsers/input.js";
import type { RowTables } from "../parsers/rows/row-tables.js";
import type { StoredInput } from "../plan/plan.js";

/** Folders, archives or files. */
export type Paths = string | readonly string[];

/** Paths, or tables in memory. */
export type Inputs = Paths | RowTables;

/** What a caller gave, as a plan's inputs. Options that aren't about reading are left behind. */
export function planInputsOf(inputs: Inputs, options: InputOptions): StoredInput[] {
  const reading = withDefaults(options, INPUT_OPTIONS);
  if (!arePaths(inputs)) return [{ ...reading, tables: inputs }];
  if (inputs.length === 0) throw new InputError("inputs", "there are none.", "Give at least one.");
  return pathsIn(inputs).map((path) => ({ ...reading, path }));
}

/** Anything else is read as tables, whose reader says what is wrong with it. */
export function arePaths(inputs: Inputs): inputs is Paths {
  return [inputs].flat().every((input) => typeof input === "string");
}

export function pathsIn(inputs: Inputs): string[] {
  return arePaths(inputs) ? [inputs].flat() : [];
}
