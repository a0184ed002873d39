// From a plan to its results. Nothing here needs Node: the reader of paths is an argument.
import { presentationOf } from "../analysis/presentation.view.js";
import type { Results } from "../analysis/results.js";
import { resultsOf, type Running } from "../analysis/run-analyses.js";
import { Dataset, type Data } from "../engine/dataset.js";
import { checkSharedNoise } from "../engine/given-noise.js";
import { inspectionOf, type Inspection } from "../engine/inspection.js";
import { checkOptions } from "../model/options.js";
import { WarningLog } from "../model/warning-log.js";
import { INPUT_OPTIONS, type InputOptions } from "../parsers/input.js";
import { STREAM_KEYS } from "../parsers/rows/row-tables.js";
import { originOf } from "../plan/origin.js";
import type { GivenPlan } from "../plan/plan.js";
import { checkStyleAndTables } from "../report/paper/report-names.js";
import { figuresIn } from "../report/sections/analysis-sections.js";
import { analyzePlan, type AnalyzeOptions } from "./default-plans.js";
import type { Hooks } from "./hooks.js";
import { arePaths, planInputsOf, type Inputs } from "./inputs.js";
import { readPlanData } from "./plan-data.js";
import { readStored, type PathReader, type TextReader } from "./reader.js";
import { withEdits } from "./with-edits.js";

/** Runs a plan that has been checked, and records no provenance. With `readTexts`, it adds the edits. */
export async function execute(
  plan: GivenPlan,
  { onProgress }: Hooks,
  readPaths: PathReader,
  readTexts?: TextReader,
): Promise<Results> {
  const log = new WarningLog();
  const data = await readPlanData(plan, log, { progress: onProgress }, readPaths);
  const results = analyzeData(plan, data, log, { progress: onProgress });
  return readTexts ? withEdits(results, data.runs, readTexts) : results;
}

/** The four questions, for inputs and options that need no plan. */
export async function analyzeInputs(
  inputs: Inputs,
  options: AnalyzeOptions,
  hooks: Hooks,
  readPaths: PathReader,
  readTexts: TextReader,
): Promise<Results> {
  const plan = analyzePlan(inputs, options);
  // Unlike a plan's inputs, these paths all have the one noise.
  const readTogether: PathReader = async (...request) => {
    const data = await readPaths(...request);
    checkSharedNoise(data.runs);
    return data;
  };
  const results = await execute(
    plan,
    hooks,
    readTogether,
    options.includeText ? readTexts : undefined,
  );
  if (options.sameBenchmark) delete results.pooled.benchmarks;
  return results;
}

export function analyzeData(
  plan: GivenPlan,
  data: Data,
  log: WarningLog,
  running: Running,
): Results {
  const origin = originOf(plan);
  const dataset = new Dataset(data, plan, log, origin?.placeOf.bind(origin));
  const results = resultsOf(plan, dataset, running);
  // How the report should look can be checked only against the results.
  if (plan.style ?? plan.tables) checkStyleAndTables(presentationOf(results));
  if (plan.figures) figuresIn(presentationOf(results));
  return results;
}

export async function inspectInputs(
  inputs: Inputs,
  options: InputOptions,
  readPaths: PathReader,
): Promise<Inspection> {
  checkOptions(options, INPUT_OPTIONS);
  const log = new WarningLog();
  const reading = { looseLogs: true, holdsStreams: () => areStreamRows(inputs) };
  const data = await readStored(planInputsOf(inputs, options), log, reading, readPaths);
  return inspectionOf(new Dataset(data, {}, log).duringRuns(), data.accounts ?? []);
}

/** Tables in memory show by their keys what they hold. Paths show it only when they are read. */
function areStreamRows(inputs: Inputs): boolean {
  if (arePaths(inputs) || inputs.revisions || inputs.outcomes || inputs.counts) return false;
  return STREAM_KEYS.some((key) => key !== "tasks" && inputs[key] !== undefined);
}
