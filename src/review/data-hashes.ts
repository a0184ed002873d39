import { existsSync } from "node:fs";
import type { Warning } from "../model/problems.js";
import { InputError } from "../model/problems.js";
import { compareText } from "../model/text.js";
import { WarningLog } from "../model/warning-log.js";
import type { Hashes } from "../io/hashed-source.js";
import { type Input } from "../node/read-inputs.js";
import { readPaths } from "../jobs/read-data.js";
import { writtenInputsOf } from "../plan/redirect.js";
import { inputsOf, type Plan } from "../plan/plan.js";
import { canonicalPath } from "./canonical.js";
import { inputHash } from "./input-record.js";
import { type InputHash } from "../model/provenance.js";

/** The keys of `hashes` are the plan's inputs themselves. */
export function inputHashes(plan: Plan, hashes: Map<Input, Hashes>): InputHash[] {
  const writtenInputs = writtenInputsOf(plan);
  const records = [...hashes].map(([input, files]) => {
    const written = writtenInputs[plan.inputs.indexOf(input)]!;
    return inputHash(
      "path" in written ? canonicalPath(written.path) : "simulate",
      input.path,
      files,
    );
  });
  return records.sort((a, b) => compareText(a.input, b.input));
}

/** The hashes of the inputs that exist and can be read. Nothing is analysed, so no result is seen. */
export async function hashInputs(
  plan: Plan,
): Promise<{ inputs: InputHash[]; warnings: Warning[] }> {
  const hashes = new Map<Input, Hashes>();
  const log = new WarningLog();
  const present = inputsOf(plan).filter(
    (input): input is Input => "path" in input && existsSync(input.path),
  );
  try {
    await readPaths(plan, present, new WarningLog(), { hashes });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    log.general(
      "data-not-locked",
      `No data was recorded, since it can't be read yet. Lock again once it can. ${error.message}`,
    );
    hashes.clear();
  }
  return { inputs: inputHashes(plan, hashes), warnings: log.list() };
}
