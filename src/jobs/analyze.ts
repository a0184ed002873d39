// The jobs that give results. Heavy modules load only when a job needs them.
import { QUANTITIES } from "../analysis/run-analyses.js";
import type { AnalysisRequest } from "../analysis/kinds.js";
import { checkPlan } from "../plan/check-plan.js";
import {
  checkOptions,
  INPUT_OPTIONS,
  STATISTICAL_OPTIONS,
  switchOption,
  withDefaults,
  type InputOptions,
  type StatisticalOptions,
} from "../model/options.js";
import { InputError } from "../model/problems.js";
import type { Progress } from "../model/progress.js";
import { type Input } from "../node/read-inputs.js";
import { type Plan } from "../plan/plan.js";
import type { Inspection } from "../engine/inspection.js";
import type { Results } from "../analysis/results.js";
import { execute, inspectInputs } from "./execute.js";

export interface AnalyzeOptions extends InputOptions, Partial<StatisticalOptions> {
  /** Adds failure modes, score dynamics and the simulation of selection alone. */
  dynamics?: boolean;
}

export const READ_AND_TEST = { ...INPUT_OPTIONS, ...STATISTICAL_OPTIONS };
export const ANALYZE_OPTIONS = {
  ...READ_AND_TEST,
  dynamics: switchOption.describe("add failure modes, score dynamics and selection alone"),
};

const WITH_DYNAMICS: AnalysisRequest[] = [
  ...QUANTITIES,
  { id: "modes", kind: "modes" },
  { id: "growth", kind: "growth" },
  { id: "selection", kind: "selection" },
];

export interface Hooks {
  onProgress?: Progress;
}

/** Folders, archives or files. */
export type Paths = string | readonly string[];

/** Directedness, spread and net change, for each run and pooled: a plan with defaults. */
export async function analyze(
  paths: Paths,
  options: AnalyzeOptions = {},
  { onProgress }: Hooks = {},
): Promise<Results> {
  checkOptions(options, ANALYZE_OPTIONS);
  return runDefault(paths, options, options.dynamics ? WITH_DYNAMICS : undefined, onProgress);
}

/** Directedness under every other choice that the logs support. */
export async function sensitivity(
  paths: Paths,
  options: Omit<AnalyzeOptions, "dynamics"> = {},
  { onProgress }: Hooks = {},
): Promise<Results> {
  checkOptions(options, READ_AND_TEST);
  return runDefault(
    paths,
    options,
    (["directedness", "sensitivity"] as const).map((kind) => ({ id: kind, kind })),
    onProgress,
  );
}

export function runDefault(
  paths: Paths,
  options: AnalyzeOptions,
  analyses: Plan["analyses"],
  progress?: Progress,
): Promise<Results> {
  return execute(
    {
      version: 1,
      inputs: toInputs(paths, options),
      analyses,
      ...withDefaults(options, STATISTICAL_OPTIONS),
    },
    { progress },
  );
}

/** What was read, what was left out, and why. */
export async function inspect(paths: Paths, options: InputOptions = {}): Promise<Inspection> {
  checkOptions(options, INPUT_OPTIONS);
  return inspectInputs(toInputs(paths, options));
}

/** Reads and checks a plan. Its input paths come back relative to the working folder. */
export async function loadPlan(file: string): Promise<Plan> {
  return (await import("../plan/load-plan.js")).readPlan(file);
}

/** Everything that a plan asks for. */
export async function runPlan(plan: Plan, { onProgress }: Hooks = {}): Promise<Results> {
  const { origin, ...written } = plan;
  checkPlan(written, (path) => ["plan", ...path.map(String)].join("."));
  const results = await execute({ ...written, origin }, { progress: onProgress, recorded: true });
  // A figure's settings can be checked only against the results.
  if (plan.figures) {
    const { presentationOf } = await import("../analysis/presentation.view.js");
    const { figuresIn } = await import("../report/sections/analysis-sections.js");
    figuresIn(presentationOf(results));
  }
  return results;
}

export function toInputs(paths: Paths, options: InputOptions): Input[] {
  if (paths.length === 0) throw new InputError("inputs", "there are none.", "Give at least one.");
  return [paths].flat().map((path) => ({ ...withDefaults(options, INPUT_OPTIONS), path }));
}
