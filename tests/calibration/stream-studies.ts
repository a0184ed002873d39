// What the scenarios of agents that learn over a stream of tasks share.
import { normal, randomStream, type Random } from "../../src/stats/random.js";
import { analyzeStreamData } from "../support/engine.js";
import type { Answer, Scenario } from "./judge.js";

/** The warnings that a test over runs may be wrong. */
export const DOUBTFUL_RUNS = ["unequal-runs", "few-runs"];

/** What every episode and total says of where it was read. */
export const ORIGIN = { fallbackGroup: "tasks", place: "study" };

/** The analysis of kind `streams`, with the warnings beside its values. */
export async function analyzeStudy(data, request, seed: number) {
  const plan = { seed, resamples: 499, analyses: [{ id: "study", kind: "streams", ...request }] };
  const { analyses, warnings } = await analyzeStreamData(data, plan);
  return { ...analyses[0], warnings };
}

/** The scenario's name seeds its draws, so renaming one changes its numbers. */
export function streamScenario(
  section: string,
  name: string,
  truth: Scenario["truth"],
  study: (random: Random, seed: number) => Promise<Answer[]>,
): Scenario {
  return { section, name, truth, study: (seed) => study(randomStream(seed, name), seed) };
}

/** A task passes if its ease and a standard normal draw sum to more than 0. */
export function episode(random: Random, ease: number, keys) {
  const passed = ease + normal(random) > 0;
  return { ...ORIGIN, score: Number(passed), passed, ...keys };
}
