// Builds small runs of GEPA, in each of its layouts.
import { inspect } from "../../src/index.js";
import { folder, type Tree } from "./files.js";

export type Inspection = Awaited<ReturnType<typeof inspect>>;

export const scores = (digits: string) => [...digits].map(Number);

export const proposal = (parent: number, ids: unknown[], before: string, after?: string) => ({
  parent_idx: parent,
  selected_program_candidate: parent,
  subsample_ids: ids,
  subsample_scores: scores(before),
  new_subsample_scores: after === undefined ? undefined : scores(after),
});

/** A pickle of plain data, with every number as a float. */
export function pickleOf(value: unknown): Buffer {
  return Buffer.concat([Buffer.from([0x80, 4]), instructionsFor(value), Buffer.from(".")]);
}

function instructionsFor(value: unknown): Buffer {
  if (value === null || value === undefined) return Buffer.from("N");
  if (typeof value === "boolean") return Buffer.from([value ? 0x88 : 0x89]);
  if (typeof value === "string") return Buffer.from([0x8c, value.length, ...Buffer.from(value)]);
  if (typeof value === "number") {
    const bytes = Buffer.alloc(9, "G");
    bytes.writeDoubleBE(value, 1);
    return bytes;
  }
  const isList = Array.isArray(value);
  const items = isList ? value : Object.entries(value).flat();
  return Buffer.concat([
    Buffer.from(isList ? "](" : "}("),
    ...items.map(instructionsFor),
    Buffer.from(isList ? "e" : "u"),
  ]);
}

export interface SmallRun {
  trace: object[];
  /** Of each candidate after the seed. */
  parents: number[][];
  validation: (string | number[])[];
}

const listsOf = ({ validation }: SmallRun) =>
  validation.map((row) => (typeof row === "string" ? scores(row) : row));

export const stateFiles = (run: SmallRun, more: object = {}): Tree => ({
  "gepa_state.bin": pickleOf({
    full_program_trace: run.trace,
    parent_program_for_candidate: [[null], ...run.parents],
    prog_candidate_val_subscores: listsOf(run),
    ...more,
  }),
});

export const logFiles = (run: SmallRun, more: object = {}): Tree => ({
  "run_log.json": JSON.stringify(run.trace),
  "result.json": JSON.stringify({
    parents: [[null], ...run.parents],
    val_subscores: listsOf(run),
    ...more,
  }),
});

export const inspectFiles = (tree: Tree, options: object = {}) => inspect(folder(tree), options);

export const codesOf = ({ warnings }: Pick<Inspection, "warnings">) =>
  warnings.map(({ code }) => code);

/** Each accepted child, with its targets. */
export const targetsByChild = ({ attempts }: Inspection) =>
  Object.fromEntries(
    attempts
      .filter(({ viable }) => viable)
      .map(({ child, targets }) => [
        child!.replace("candidate-", ""),
        targets.join().replaceAll("train/", ""),
      ]),
  );

export const leftOutOf = ({ accounts }: Inspection, kind: string) =>
  accounts[0]!.records.find((records) => records.kind === kind)!.leftOut;
