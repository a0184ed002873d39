import { InputError } from "./problems.js";

const MEBIBYTE = 2 ** 20;
const GIBIBYTE = 2 ** 30;

/** Each lies well above real use, so that bad input is refused before it fills the memory. */
export const LIMITS = {
  /** A file that has to be held whole, such as JSON, a pickle or an unpacked workbook. */
  wholeFile: { most: 480 * MEBIBYTE, unit: "bytes in a file that is read whole" },
  yaml: { most: 2 * MEBIBYTE, unit: "bytes in a plan or claims file" },
  manuscript: { most: 16 * MEBIBYTE, unit: "bytes in a file of a manuscript" },
  line: { most: 64 * MEBIBYTE, unit: "characters in a line of JSON Lines" },
  /** Where a line is read one listed object at a time, and may itself be of any length. */
  lineItem: { most: 64 * MEBIBYTE, unit: "characters in one object of a line of JSON Lines" },
  csvRow: { most: 16 * MEBIBYTE, unit: "characters in a row of CSV" },
  unpacked: { most: 256 * GIBIBYTE, unit: "bytes in an archive, unpacked" },
  nesting: { most: 500, unit: "levels of nesting" },
  pickleValues: { most: 20_000_000, unit: "values in a pickle" },
  rows: { most: 20_000_000, unit: "rows in a table" },
  outcomes: { most: 20_000_000, unit: "outcomes in an input" },
  /** An agent's verdicts take a byte for every task of the run, evaluated or not. */
  grid: { most: 500_000_000, unit: "agents times tasks in a run" },
};

export type Limit = keyof typeof LIMITS;

export function checkLimit(limit: Limit, amount: number, place: string): void {
  const { most, unit } = LIMITS[limit];
  if (amount <= most) return;
  throw new InputError(
    place,
    `this is past the limit of ${most.toLocaleString("en-US")} ${unit}.`,
    "Check that it is the right input. If it is, split it, or leave out what the analysis doesn't need.",
  );
}
