// What the scenarios of agents that learn over a stream of tasks share.
import type { StreamsEntry } from "../../src/analysis/streams/compute.js";
import type { Judged } from "../../src/analysis/streams/test-family.js";
import type { Interval } from "../../src/stats/conventions.js";
import { normal, randomStream, type Random } from "../../src/stats/random.js";
import { analyzeStreamData } from "../support/engine.js";
import type { Judgement, Scenario } from "./judge.js";
import { times } from "./simulation.js";

/** What every episode and total says of where it was read. */
export const ORIGIN = { fallbackGroup: "tasks", place: "study" };

/** A permutation p can't be below 2/(resamples + 1), so a larger family needs more resamples. */
export async function analyzeStudy(data, request, seed: number, resamples = 199) {
  const plan = { seed, resamples, analyses: [{ id: "study", kind: "streams", ...request }] };
  const { analyses } = await analyzeStreamData(data, plan);
  return analyses[0] as StreamsEntry;
}

/** The scenario's name seeds its draws, so renaming one changes its numbers. */
export function streamScenario(
  section: string,
  name: string,
  study: (random: Random, seed: number) => Promise<Judgement[]>,
): Scenario {
  return { section, name, study: (seed) => study(randomStream(seed, name), seed) };
}

/** A task passes if its ease and a standard normal draw sum to more than 0. */
export function episode(random: Random, ease: number, keys) {
  const passed = ease + normal(random) > 0;
  return { ...ORIGIN, score: Number(passed), passed, ...keys };
}

/** Runs whose scores, in points, are normal. */
export function simulateTotals(random: Random, { runs, mean, sd, ...keys }) {
  return times(runs, (run) => ({
    ...ORIGIN,
    ...keys,
    run: `${run}`,
    successes: mean + sd * normal(random),
    tasks: 100,
  }));
}

/** An interval counts as an answer unless its result is called descriptive. */
export function standing(result: Judged, interval: Interval | undefined): Interval | undefined {
  return result.interpretation === "test" ? interval : undefined;
}
