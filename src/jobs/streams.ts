import { MEMORY_OPTIONS as PHRASE_OPTIONS } from "../analysis/memory/request.js";
import { STREAM_OPTIONS, type StreamOptions } from "../analysis/streams/request.js";
import {
  checkOptions,
  INPUT_OPTIONS,
  STATISTICAL_OPTIONS,
  withDefaults,
  type InputOptions,
  type StatisticalOptions,
} from "../model/options.js";
import type { Results } from "../analysis/results.js";
import { runDefault, type Hooks, type Paths } from "./analyze.js";

type Reading = Pick<InputOptions, "passAt" | "metric" | "simulated" | "columns">;
export type StreamsOptions = Reading & StreamOptions & Partial<StatisticalOptions>;
export type MemoryOptions = Reading & { phrase?: string };

const { passAt, metric, simulated, columns } = INPUT_OPTIONS;
const READING = { passAt, metric, simulated, columns };
export const STREAMS_OPTIONS = {
  ...STREAM_OPTIONS,
  ...READING,
  ...STATISTICAL_OPTIONS,
};
export const MEMORY_OPTIONS = {
  ...PHRASE_OPTIONS,
  ...READING,
};

/** Run variance, task order and chains, for agents that learn over a stream of tasks. */
export async function streams(
  paths: Paths,
  options: StreamsOptions = {},
  { onProgress }: Hooks = {},
): Promise<Results> {
  checkOptions(options, STREAMS_OPTIONS);
  return runDefault(
    paths,
    options,
    [{ id: "streams", kind: "streams", ...withDefaults(options, STREAM_OPTIONS) }],
    onProgress,
  );
}

/** What such an agent's memory holds. */
export async function memory(paths: Paths, options: MemoryOptions = {}): Promise<Results> {
  checkOptions(options, MEMORY_OPTIONS);
  return runDefault(paths, options, [{ id: "memory", kind: "memory", phrase: options.phrase }]);
}
