// The calibration's one way into the engine. It analyses tens of thousands of simulated studies,
// so it hands them over as the model, and not as files or rows to be parsed.
import { resultsOf } from "../../src/analysis/run-analyses.js";
import { Dataset, type Data } from "../../src/engine/dataset.js";
import type { Results } from "../../src/index.js";
import type { FullRun } from "../../src/model/run.js";
import { emptyStreamData, type StreamData } from "../../src/model/stream-data.js";
import { WarningLog } from "../../src/model/warning-log.js";

async function analyzeData(data: Data, plan: object): Promise<Results> {
  return resultsOf(plan, new Dataset(data, plan, new WarningLog()));
}

/** Runs a plan, less its inputs, on one run. `input` holds the options for reading that run. */
export function analyzeRun(run: FullRun, plan: object, input = {}): Promise<Results> {
  return analyzeData({ runs: [{ run, input }] }, plan);
}

/** The same, on several runs. */
export function analyzeRuns(runs: FullRun[], plan: object, input = {}): Promise<Results> {
  return analyzeData({ runs: runs.map((run) => ({ run, input })) }, plan);
}

/** Runs a plan, less its inputs, on episodes or totals. */
export function analyzeStreamData(data: Partial<StreamData>, plan: object): Promise<Results> {
  const streams = { ...emptyStreamData(), ...data, simulated: false };
  return analyzeData({ runs: [], streams }, plan);
}
