// analyze, sensitivity, streams and memory are plans with defaults, and no pipelines of their own.
import type { AnalysisRequest } from "../analysis/kinds.js";
import { PHRASE_OPTIONS } from "../analysis/memory/request.js";
import { QUANTITIES } from "../analysis/run-analyses.js";
import { STREAM_OPTIONS } from "../analysis/streams/request.js";
import {
  checkOptions,
  MARGINS,
  STATISTICAL_OPTIONS,
  switchOption,
  withDefaults,
  type Given,
} from "../model/options.js";
import { InputError } from "../model/problems.js";
import { names } from "../model/schema.js";
import { quote } from "../model/text.js";
import { INPUT_OPTIONS } from "../parsers/input.js";
import type { GivenPlan } from "../plan/plan.js";
import { planInputsOf, type Inputs } from "./inputs.js";

export const SENSITIVITY_OPTIONS = { ...INPUT_OPTIONS, ...STATISTICAL_OPTIONS };

export const TEXT_OPTIONS = {
  /** Adds each edit's prompts or code to the results, for the explorer. It is no part of a plan. */
  includeText: switchOption.describe("put each edit's prompts or code in the results and the page"),
};

export const ANALYZE_OPTIONS = {
  ...SENSITIVITY_OPTIONS,
  ...MARGINS,
  ...TEXT_OPTIONS,
  /** Every quantity under each of these scorings, side by side. The first gives the headline. */
  scorings: names
    .optional()
    .describe("scorings or objectives to show side by side, the first as the headline"),
  /** The report then opens with the pooled verdicts, even where the tasks don't show that. */
  sameBenchmark: switchOption.describe(
    "say that the runs are of one benchmark, and pool their verdicts",
  ),
  /** Adds failure modes, score dynamics and the simulation of selection alone. */
  dynamics: switchOption.describe("add failure modes, score dynamics and selection alone"),
};

// The other options are about revisions, which streams don't have.
const { passAt, lowerIsBetter, metric, simulated, columns } = INPUT_OPTIONS;
const STREAM_READING = { passAt, lowerIsBetter, metric, simulated, columns };

export const STREAMS_OPTIONS = { ...STREAM_OPTIONS, ...STREAM_READING, ...STATISTICAL_OPTIONS };
export const MEMORY_OPTIONS = { ...PHRASE_OPTIONS, ...STREAM_READING };

export type TextOptions = Given<typeof TEXT_OPTIONS>;
export type SensitivityOptions = Given<typeof SENSITIVITY_OPTIONS>;
export type AnalyzeOptions = Given<typeof ANALYZE_OPTIONS>;
export type StreamsOptions = Given<typeof STREAMS_OPTIONS>;
export type MemoryOptions = Given<typeof MEMORY_OPTIONS>;

const GAIN: AnalysisRequest = { id: "gain", kind: "gain" };

const DYNAMICS: AnalysisRequest[] = [
  { id: "modes", kind: "modes" },
  { id: "growth", kind: "growth" },
  { id: "selection", kind: "selection" },
];

export function analyzePlan(inputs: Inputs, options: AnalyzeOptions): GivenPlan {
  checkOptions(options, ANALYZE_OPTIONS);
  checkScorings(options);
  const margins = withDefaults(options, MARGINS);
  const quantities = [...QUANTITIES, GAIN].map((request) =>
    request.kind === "spread" ? request : { ...request, ...margins },
  );
  const { dynamics, scorings } = options;
  const plan = planFor(inputs, options, dynamics ? [...quantities, ...DYNAMICS] : quantities);
  return scorings ? { ...plan, scorings } : plan;
}

function checkScorings({ scoring, scorings }: AnalyzeOptions): void {
  if (scorings === undefined) return;
  if (scoring !== undefined) {
    throw new InputError("scorings", "scoring is given too.", "Give one of the two.");
  }
  const repeated = scorings.find((name, index) => scorings.indexOf(name) < index);
  if (repeated !== undefined) {
    throw new InputError("scorings", `${quote(repeated)} is given twice.`, "Give each once.");
  }
}

export function sensitivityPlan(inputs: Inputs, options: SensitivityOptions): GivenPlan {
  checkOptions(options, SENSITIVITY_OPTIONS);
  return planFor(inputs, options, [
    { id: "directedness", kind: "directedness" },
    { id: "sensitivity", kind: "sensitivity" },
  ]);
}

export function streamsPlan(inputs: Inputs, options: StreamsOptions): GivenPlan {
  checkOptions(options, STREAMS_OPTIONS);
  const keys = withDefaults(options, STREAM_OPTIONS);
  return planFor(inputs, options, [{ id: "streams", kind: "streams", ...keys }]);
}

export function memoryPlan(inputs: Inputs, options: MemoryOptions): GivenPlan {
  checkOptions(options, MEMORY_OPTIONS);
  const keys = withDefaults(options, PHRASE_OPTIONS);
  return planFor(inputs, options, [{ id: "memory", kind: "memory", ...keys }]);
}

/** The options must have been checked. */
export function planFor(
  inputs: Inputs,
  options: SensitivityOptions,
  analyses: AnalysisRequest[],
): GivenPlan {
  const statistical = withDefaults(options, STATISTICAL_OPTIONS);
  return { version: 1, inputs: planInputsOf(inputs, options), analyses, ...statistical };
}
