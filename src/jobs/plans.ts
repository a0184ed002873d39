import type { Results } from "../analysis/results.js";
import type { Hashes } from "../io/hashed-source.js";
import { checkOptions } from "../model/options.js";
import { WarningLog } from "../model/warning-log.js";
import { readInputs } from "../node/read-inputs.js";
import { readLock } from "../node/read-lock.js";
import { readTexts } from "../node/read-texts.js";
import { readTextFile } from "../node/text-file.js";
import { checkGivenPlan } from "../plan/check-plan.js";
import { originOf } from "../plan/origin.js";
import { inputsOf, type GivenPlan, type PathInput, type Plan } from "../plan/plan.js";
import { withInputPaths } from "../plan/redirect.js";
import { inputHashes } from "../review/data-hashes.js";
import { withKeptBootstrap } from "../review/first-release.js";
import { registrationOf } from "../review/registration.js";
import { TEXT_OPTIONS, type TextOptions } from "./default-plans.js";
import type { Hooks } from "./hooks.js";
import { analyzeData, execute } from "./pipeline.js";
import { readPlanData } from "./plan-data.js";
import { withEdits } from "./with-edits.js";

export interface DataCopy {
  /** Your copy of the data: a path for each of the plan's inputs, in order. */
  inputs?: readonly string[];
}

/**
 * Reads and checks a plan. Its input paths come back relative to the working folder. A bootstrap
 * that its lock keeps is written into it, so that any copy of the plan keeps it too.
 */
export async function loadPlan(file: string): Promise<Plan> {
  const { parsePlan } = await import("../plan/parse-plan.js");
  const plan = parsePlan(await readTextFile(file, "yaml"), file);
  return withKeptBootstrap(plan, await readLock(file));
}

/** A plan, pointed at the user's copy of its data if there is one. */
export async function loadPlanFor(file: string, { inputs }: DataCopy): Promise<Plan> {
  const plan = await loadPlan(file);
  return inputs ? withInputPaths(plan, inputs) : plan;
}

/**
 * Everything that a plan asks for, with its provenance and each result's status against its lock.
 * A lock vouches for files, so the results of tables in memory have neither.
 */
export async function runPlan(
  plan: GivenPlan,
  options: Hooks & TextOptions = {},
): Promise<Results> {
  checkGivenPlan(plan);
  const { includeText } = options;
  checkOptions({ includeText }, TEXT_OPTIONS);
  const inputs = inputsOf(plan);
  if (!inputs.every((input) => "path" in input || "simulate" in input)) {
    return execute(plan, options, readInputs, includeText ? readTexts : undefined);
  }
  return executeAndRecord({ ...plan, inputs }, options);
}

/** Each input must be an object, since its hashes are kept under it. */
async function executeAndRecord(
  given: Plan,
  { onProgress: progress, includeText }: Hooks & TextOptions,
): Promise<Results> {
  const origin = originOf(given);
  const lock = origin && (await readLock(origin.file));
  const plan = withKeptBootstrap(given, lock);
  const log = new WarningLog();
  const hashes = new Map<PathInput, Hashes>();
  const data = await readPlanData(plan, log, { progress, hashes }, readInputs);
  const circumstances = { inputs: inputHashes(plan, hashes), lock, nodeVersion: process.version };
  const registration = registrationOf(plan, circumstances, log.general);
  const results = analyzeData(plan, data, log, { progress, registration });
  return includeText ? withEdits(results, data.runs, readTexts) : results;
}
