import type { Results } from "../analysis/results.js";
import { resultsOf } from "../analysis/run-analyses.js";
import { Dataset } from "../engine/dataset.js";
import { inspectionOf, type Inspection } from "../engine/inspection.js";
import type { Hashes } from "../io/hashed-source.js";
import type { Progress } from "../model/progress.js";
import { WarningLog } from "../model/warning-log.js";
import { readInputs, type Input } from "../node/read-inputs.js";
import { originOf } from "../plan/origin.js";
import { inputsOf, type Plan } from "../plan/plan.js";
import { inputHashes } from "../review/data-hashes.js";
import { provenanceOf } from "../review/provenance.js";
import { readData } from "./read-data.js";

export interface Execution {
  progress?: Progress;
  /** Whether to record the provenance, and label each result against the plan's lock. */
  recorded?: boolean;
}

/** The whole pipeline, for a plan that has been checked. */
export async function execute(
  given: Plan,
  { progress, recorded }: Execution = {},
): Promise<Results> {
  const plan = { ...given, inputs: inputsOf(given) };
  const log = new WarningLog();
  const hashes = recorded ? new Map<Input, Hashes>() : undefined;
  const data = await readData(plan, log, { progress, hashes });
  const registration = hashes && (await provenanceOf(plan, inputHashes(plan, hashes), log.general));
  const origin = originOf(plan);
  const dataset = new Dataset(data, plan, log, origin?.placeOf.bind(origin));
  return resultsOf(plan, dataset, { progress, registration });
}

export async function inspectInputs(inputs: readonly Input[]): Promise<Inspection> {
  const log = new WarningLog();
  const { runs, logs } = await readInputs(inputs, log, { looseLogs: true });
  return inspectionOf(new Dataset({ runs, logs }, {}, log));
}
