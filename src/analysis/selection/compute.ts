// Would edits with no mean gain, and selection, climb as high as the real run?
import type { OrReason } from "../../engine/absence.js";
import type { Context } from "../../engine/context.js";
import type { Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Progress } from "../../model/progress.js";
import { reaches } from "../../model/scores.js";
import type { Interval } from "../../stats/conventions.js";
import { quantiles } from "../../stats/libraries.js";
import { randomStream } from "../../stats/random.js";
import { eachArchive } from "../shared/each-archive.js";
import { runningSums } from "../shared/running-sums.js";
import type { SelectionRequest } from "./request.js";
import { simulateBest, type SelectionModel } from "./selection-model.js";
import { setupOf, type SelectionParameters, type SelectionSetup } from "./selection-setup.js";

/** The best observed score over the simulated runs, as a fraction. */
export interface SimulatedBest {
  median: number;
  /** The 5th and 95th percentiles. */
  band: Interval;
}

/** Would edits with no mean gain, and selection, climb as high as the real run? */
export interface SelectionEstimate {
  parameters: SelectionParameters;
  /** How the real run differs from the simulated ones, if it does. Their bests can't then be compared. */
  mismatch?: string;
  /** The SD of one evaluation's noise and of a child's true gain, in points. */
  sigmaPoints: number;
  tauPoints: number;
  best: number;
  /** The real run's best so far. */
  real: { attempts: number; best: number }[];
  /** The simulated runs' best so far, with no mean gain. */
  simulated: ({ attempts: number } & SimulatedBest)[];
  /** The chance that a simulated run ends no higher than the real one, by mean gain in points. */
  sweep: { gain: number; atMost: number; monteCarloError: number }[];
  /** The end of the zero-gain runs under each value of the noise that could be defended. */
  byNoise: ({ source: string; noisePoints: number } & SimulatedBest)[];
}

export type SelectionResult = OrReason<SelectionEstimate, never>;

export interface SelectionEntry extends Requested {
  kind: "selection";
  runs: { run: string; result: SelectionResult }[];
}

/** One simulated run's best observed score after each step. */
type BestByStep = number[];

/** Parents are drawn from the whole archive, so a simulated run costs the square of its attempts. */
const MOST_WORK = 3e10;

export function computeSelection(
  request: SelectionRequest,
  data: Dataset,
  { place, options, progress }: Context,
): SelectionEntry {
  const { id, kind, where, model = {} } = request;
  const runs = eachArchive(request, data, place, (archive, borrowed): SelectionResult => {
    const setup = setupOf(archive, model, borrowed);
    return "reason" in setup ? setup : estimateSelection(setup, options.seed, progress);
  });
  return { id, kind, where, runs };
}

function estimateSelection(
  setup: SelectionSetup,
  seed: number,
  progress: Progress,
): SelectionResult {
  const { parameters, steps, gains, noiseSources, realBests, mismatch } = setup;
  const { simulations, attempts, sdPoints, noisePoints } = parameters;
  const batches = gains.length + noiseSources.length;
  if (batches * simulations * attempts ** 2 > MOST_WORK) {
    return {
      reason: "The run is too long to simulate so often: set fewer simulations or gains in a plan.",
    };
  }

  let batchesDone = 0;
  const simulateBatch = (gainPoints: number, batchNoisePoints: number): BestByStep[] => {
    const runs = simulateRuns(setup, gainPoints, batchNoisePoints, seed);
    batchesDone++;
    progress("Simulating selection", batchesDone, batches);
    return runs;
  };
  const zeroGainRuns = noiseSources.map((source) => simulateBatch(0, source.noisePoints));
  const best = realBests.at(-1)!.best;
  const { sigma, tau } = splitVariation(sdPoints, noisePoints);
  return {
    parameters,
    mismatch,
    sigmaPoints: sigma,
    tauPoints: tau,
    best,
    real: realBests,
    simulated: runningSums(steps).map((attemptsMade, step) => ({
      attempts: attemptsMade,
      ...bestAfter(step, zeroGainRuns[0]!),
    })),
    sweep: gains.map((gain) => ({ gain, ...shareAtMost(best, simulateBatch(gain, noisePoints)) })),
    byNoise: noiseSources.map((source, index) => ({
      ...source,
      ...bestAfter(steps.length - 1, zeroGainRuns[index]!),
    })),
  };
}

function simulateRuns(
  { parameters, steps }: SelectionSetup,
  gainPoints: number,
  noisePoints: number,
  seed: number,
): BestByStep[] {
  const { simulations, workingRate, parentRule, start, sdPoints } = parameters;
  const tasks = parameters.unrounded ? undefined : parameters.tasks;
  const { sigma, tau } = splitVariation(sdPoints / 100, noisePoints / 100);
  const gain = gainPoints / 100;
  const model: SelectionModel = { steps, workingRate, parentRule, start, tasks, gain, tau, sigma };
  // The same draws for every gain keep the sweep smooth.
  const random = randomStream(seed, "selection");
  return Array.from({ length: simulations }, () => simulateBest(model, random));
}

/** A score change holds two evaluations' noise, and the true gain makes up the rest of its variance. */
function splitVariation(changeSd: number, noiseSd: number): { sigma: number; tau: number } {
  return {
    sigma: Math.min(changeSd, noiseSd) / Math.SQRT2,
    tau: noiseSd >= changeSd ? 0 : Math.sqrt(changeSd ** 2 - noiseSd ** 2),
  };
}

function bestAfter(step: number, runs: readonly BestByStep[]): SimulatedBest {
  const bests = Float64Array.from(runs, (run) => run[step]!);
  const [median] = quantiles(bests, [0.5, 0.5]);
  return { median, band: quantiles(bests, [0.05, 0.95]) };
}

/** The share of runs that end no higher than `best`, allowing for rounding error. */
function shareAtMost(
  best: number,
  runs: readonly BestByStep[],
): { atMost: number; monteCarloError: number } {
  const atMost = runs.filter((run) => reaches(best, run.at(-1)!)).length / runs.length;
  return { atMost, monteCarloError: Math.sqrt((atMost * (1 - atMost)) / runs.length) };
}
