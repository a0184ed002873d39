import type { Hashes } from "../io/hashed-source.js";
import { InputError, type Warning } from "../model/problems.js";
import type { InputHash } from "../model/provenance.js";
import { WarningLog } from "../model/warning-log.js";
import { pathExists } from "../node/plain-files.js";
import { readInputs } from "../node/read-inputs.js";
import { readLock } from "../node/read-lock.js";
import { replaceFile } from "../node/write-file.js";
import { inputsOf, pathsOf, type PathInput, type Plan } from "../plan/plan.js";
import { canonicalPlan } from "../review/canonical.js";
import { inputHashes } from "../review/data-hashes.js";
import { extendLock, lockFileOf, studyHashOf, type Lock, type LockAction } from "../review/lock.js";
import { readingFor } from "./plan-data.js";
import { loadPlanFor, type DataCopy } from "./plans.js";

export interface LockOptions extends DataCopy {
  /** The reason for a change to a plan that is already locked. */
  amend?: string;
  /** False leaves the data unrecorded, for a study that is still being collected. */
  data?: boolean;
}

export interface Locked {
  schemaVersion: 1;
  action: LockAction;
  file: string;
  /** The hash to deposit. */
  planHash: string;
  /** That of the plan and its data together, to deposit too. Absent until data is recorded. */
  studyHash?: string;
  lock: Lock;
  warnings: Warning[];
}

/** Records a plan, and the hashes of any data that exists, in a lock file beside it. */
export async function lockPlan(planFile: string, options: LockOptions = {}): Promise<Locked> {
  const { amend, data = true } = options;
  checkLockOptions({ ...options, data });
  const plan = await loadPlanFor(planFile, options);
  const file = lockFileOf(planFile);
  const earlier = await readLock(planFile);
  if (earlier?.flaws[0]) {
    throw new InputError(file, earlier.flaws[0].what, "Restore it: a lock is only ever added to.");
  }

  const log = new WarningLog();
  const version = {
    plan: canonicalPlan(plan),
    inputs: data ? await hashExistingInputs(plan, log) : [],
    reason: amend,
    date: new Date().toISOString(),
  };
  const { lock, action } = extendLock(earlier?.entries ?? [], version, planFile);
  if (action !== "unchanged") replaceFile(file, `${JSON.stringify(lock, null, 2)}\n`);
  const { planHash } = lock.entries.at(-1)!;
  const studyHash = studyHashOf(lock.entries);
  return { schemaVersion: 1, action, file, planHash, studyHash, lock, warnings: log.list() };
}

/** Whether any of a plan's inputs is yet to be made. */
export async function awaitsData(planFile: string, copy: DataCopy): Promise<boolean> {
  return !pathsOf(await loadPlanFor(planFile, copy)).every(pathExists);
}

function checkLockOptions({ amend, data, inputs }: LockOptions): void {
  if (amend?.trim() === "") {
    throw new InputError("--amend", "the reason is empty.", "Say why the plan changed.");
  }
  if (inputs && !data) {
    throw new InputError("--input", "--no-data reads no input.", "Give one or the other.");
  }
  // A path that the user gave must be there, and one in the plan need not.
  const absent = inputs?.find((path) => !pathExists(path));
  if (absent !== undefined) {
    throw new InputError(absent, "there is no such file or folder.", "Correct --input.");
  }
}

/** The inputs are read and not analysed, so no result is seen before the lock. */
async function hashExistingInputs(plan: Plan, log: WarningLog): Promise<InputHash[]> {
  const existing = inputsOf(plan)
    .filter((input) => "path" in input)
    .filter(({ path }) => pathExists(path));
  const hashes = new Map<PathInput, Hashes>();
  try {
    await readInputs(existing, new WarningLog(), {
      ...readingFor(plan),
      hashes,
      awaitsHeldOut: true,
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    log.general(
      "data-not-locked",
      `No data was recorded, since it can't be read yet. Lock again once it can. ${error.message}`,
    );
    return [];
  }
  return inputHashes(plan, hashes);
}
