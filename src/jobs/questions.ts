// The functions that answer a question about some data, with no plan from the caller.
import type { Results } from "../analysis/results.js";
import type { AgentStory } from "../analysis/show/agent-story.js";
import type { Inspection } from "../engine/inspection.js";
import { readInputs } from "../node/read-inputs.js";
import { readTexts } from "../node/read-texts.js";
import type { InputOptions } from "../parsers/input.js";
import {
  memoryPlan,
  sensitivityPlan,
  streamsPlan,
  type AnalyzeOptions,
  type MemoryOptions,
  type SensitivityOptions,
  type StreamsOptions,
} from "./default-plans.js";
import type { Hooks } from "./hooks.js";
import type { Inputs } from "./inputs.js";
import { analyzeInputs, execute, inspectInputs } from "./pipeline.js";
import { showAgent, type ShowOptions } from "./show-agent.js";

/** Directedness, spread, net change and gain, for each run and pooled. */
export async function analyze(
  inputs: Inputs,
  options: AnalyzeOptions = {},
  hooks: Hooks = {},
): Promise<Results> {
  return analyzeInputs(inputs, options, hooks, readInputs, readTexts);
}

/** Directedness under every other choice that the logs support. */
export async function sensitivity(
  inputs: Inputs,
  options: SensitivityOptions = {},
  hooks: Hooks = {},
): Promise<Results> {
  return execute(sensitivityPlan(inputs, options), hooks, readInputs);
}

/** Run variance, task order and chains, for agents that learn over a stream of tasks. */
export async function streams(
  inputs: Inputs,
  options: StreamsOptions = {},
  hooks: Hooks = {},
): Promise<Results> {
  return execute(streamsPlan(inputs, options), hooks, readInputs);
}

/** What the memory of an agent that learns over a stream holds. */
export async function memory(inputs: Inputs, options: MemoryOptions = {}): Promise<Results> {
  return execute(memoryPlan(inputs, options), {}, readInputs);
}

/** One agent: its path from the seed, its edit, and the tasks repaired and broken. The best, if none is named. */
export function show(
  inputs: Inputs,
  agent?: string,
  options: ShowOptions = {},
): Promise<AgentStory> {
  return showAgent(inputs, agent, options, readInputs, readTexts);
}

/** What was read, what was left out, and why. */
export function inspect(inputs: Inputs, options: InputOptions = {}): Promise<Inspection> {
  return inspectInputs(inputs, options, readInputs);
}
