// directedness/browser: the library's analyses of tables in memory, with nothing that needs Node.
import type { Results } from "./analysis/results.js";
import type { AgentStory } from "./analysis/show/agent-story.js";
import type { Inspection } from "./engine/inspection.js";
import {
  memoryPlan,
  sensitivityPlan,
  streamsPlan,
  type AnalyzeOptions,
  type MemoryOptions,
  type SensitivityOptions,
  type StreamsOptions,
} from "./jobs/default-plans.js";
import type { Hooks } from "./jobs/hooks.js";
import { analyzeInputs, execute, inspectInputs } from "./jobs/pipeline.js";
import type { PathReader, TextReader } from "./jobs/reader.js";
import { readRevisionTasks, type RevisionTasks } from "./jobs/revision-tasks.js";
import { showAgent, type ShowOptions } from "./jobs/show-agent.js";
import { InputError } from "./model/problems.js";
import type { InputOptions } from "./parsers/input.js";
import type { RowTables } from "./parsers/rows/row-tables.js";
import { checkGivenPlan } from "./plan/check-plan.js";
import type { GivenPlan } from "./plan/plan.js";

export { InputError };

const refusePaths: PathReader = ([input]) => {
  if (!input) return Promise.resolve({ runs: [], logs: [] });
  const cure = "Give its tables as rows, as in { revisions, outcomes }.";
  return Promise.reject(new InputError(input.path, "a browser can't read a path.", cure));
};

/** Tables hold no prompts or code. */
const noTexts: TextReader = () => Promise.resolve(new Map());

/** Directedness, spread, net change and gain, for each run and pooled. */
export async function analyze(
  tables: RowTables,
  options: AnalyzeOptions = {},
  hooks: Hooks = {},
): Promise<Results> {
  return analyzeInputs(tables, options, hooks, refusePaths, noTexts);
}

/** Directedness under every other choice that the tables support. */
export async function sensitivity(
  tables: RowTables,
  options: SensitivityOptions = {},
  hooks: Hooks = {},
): Promise<Results> {
  return execute(sensitivityPlan(tables, options), hooks, refusePaths);
}

/** Run variance, task order and chains, for agents that learn over a stream of tasks. */
export async function streams(
  tables: RowTables,
  options: StreamsOptions = {},
  hooks: Hooks = {},
): Promise<Results> {
  return execute(streamsPlan(tables, options), hooks, refusePaths);
}

/** What the memory of an agent that learns over a stream holds. */
export async function memory(tables: RowTables, options: MemoryOptions = {}): Promise<Results> {
  return execute(memoryPlan(tables, options), {}, refusePaths);
}

/** One agent: its path from the seed, and the tasks repaired and broken. The best, if none is named. */
export function show(
  tables: RowTables,
  agent?: string,
  options: ShowOptions = {},
): Promise<AgentStory> {
  return showAgent(tables, agent, options, refusePaths);
}

/** What was read, what was left out, and why. */
export function inspect(tables: RowTables, options: InputOptions = {}): Promise<Inspection> {
  return inspectInputs(tables, options, refusePaths);
}

/** A row for each revision and task, graded as an analysis with these options would grade them. */
export function revisionTasks(
  tables: RowTables,
  options: InputOptions = {},
): Promise<RevisionTasks> {
  return readRevisionTasks(tables, options, refusePaths);
}

/** Everything that a plan asks for, of tables or of a simulation. It records no provenance. */
export async function runPlan(plan: GivenPlan, hooks: Hooks = {}): Promise<Results> {
  checkGivenPlan(plan);
  return execute(plan, hooks, refusePaths);
}
