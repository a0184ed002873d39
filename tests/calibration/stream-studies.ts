// What the scenarios of agents that learn over a stream of tasks share.
import type { StreamsEntry } from "../../src/analysis/streams/compute.js";
import type { Judged } from "../../src/analysis/streams/test-family.js";
import type { Interval } from "../../src/stats/conventions.js";
import { normal, randomStream, type Random } from "../../src/stats/random.js";
import { analyzeStreamData } from "../support/engine.js";
import type { Judgement, Scenario } from "./judge.js";
import { times } from "./simulation.js";

/** No scenario judges the runs needed, and for a tiny gain they take no time to find. */
const TINY_GAIN = 1e-6;

/** A permutation p can't be below 2/(resamples + 1), so a larger family needs more resamples. */
export async function analyzeStudy(data, request, seed: number, resamples = 199) {
  const analysis = { id: "study", kind: "streams", gain: TINY_GAIN, ...request };
  const plan = { seed, resamples, analyses: [analysis] };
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
  // Spreading `keys` would take longer than the analysis does.
  return {
    system: keys.system,
    run: keys.run,
    order: keys.order,
    group: "tasks",
    fallbackGroup: "tasks",
    place: "study",
    task: `${1000 + keys.task}`,
    template: keys.template,
    chain: keys.chain,
    step: keys.step,
    position: keys.position,
    score: Number(passed),
    passed,
  };
}

/** Runs whose scores, in points, are normal. */
export function simulateTotals(random: Random, { system, order, group = "tasks", runs, mean, sd }) {
  return times(runs, (run) => ({
    system,
    order,
    group,
    fallbackGroup: group,
    place: "study",
    run: `${run}`,
    successes: mean + sd * normal(random),
    tasks: 100,
  }));
}

/** An interval counts as an answer unless its result is called descriptive. */
export function standing(result: Judged, interval: Interval | undefined): Interval | undefined {
  return result.interpretation === "test" ? interval : undefined;
}
