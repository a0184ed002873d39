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
import { simulateBests, type SelectionModel } from "./selection-model.js";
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

/** The best observed scores of the simulated runs. Each list has one for every run. */
interface SimulatedBests {
  /** After each step, under the first model. */
  byStep: Float64Array[];
  /** At the end, under each model. */
  byModel: Float64Array[];
}

/**
 * The most that models × simulations × attempts² may be. The work grows more slowly than that, but
 * another limit would change which stored plans get a result.
 */
const MOST_WORK = 3e10;

const PROGRESS_REPORTS = 20;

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
  const zeroGainModels = noiseSources.map((source) => modelOf(setup, 0, source.noisePoints));
  const models = [...zeroGainModels, ...gains.map((gain) => modelOf(setup, gain, noisePoints))];
  if (models.length * simulations * attempts ** 2 > MOST_WORK) {
    return {
      reason: "The run is too long to simulate so often: set fewer simulations or gains in a plan.",
    };
  }

  const { byStep, byModel } = simulateModels(models, simulations, seed, progress);
  const byGain = byModel.slice(zeroGainModels.length);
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
      ...summarize(byStep[step]!),
    })),
    sweep: gains.map((gain, index) => ({ gain, ...shareAtMost(best, byGain[index]!) })),
    byNoise: noiseSources.map((source, index) => ({ ...source, ...summarize(byModel[index]!) })),
  };
}

function modelOf(
  { parameters, steps }: SelectionSetup,
  gainPoints: number,
  noisePoints: number,
): SelectionModel {
  const { workingRate, parentRule, start, sdPoints } = parameters;
  const tasks = parameters.unrounded ? undefined : parameters.tasks;
  const { sigma, tau } = splitVariation(sdPoints / 100, noisePoints / 100);
  return { steps, workingRate, parentRule, start, tasks, gain: gainPoints / 100, tau, sigma };
}

function simulateModels(
  models: readonly SelectionModel[],
  simulations: number,
  seed: number,
  progress: Progress,
): SimulatedBests {
  const random = randomStream(seed, "selection");
  const byStep = models[0]!.steps.map(() => new Float64Array(simulations));
  const byModel = models.map(() => new Float64Array(simulations));
  const runsPerReport = Math.ceil(simulations / PROGRESS_REPORTS);
  for (let run = 0; run < simulations; run++) {
    // The same draws for every model keep the sweep smooth.
    const bests = simulateBests(models, random);
    bests[0]!.forEach((best, step) => (byStep[step]![run] = best));
    bests.forEach((ofModel, model) => (byModel[model]![run] = ofModel.at(-1)!));
    const runsLeft = simulations - run - 1;
    if (runsLeft % runsPerReport === 0) progress("Simulating selection", run + 1, simulations);
  }
  return { byStep, byModel };
}

/** A score change holds two evaluations' noise, and the true gain makes up the rest of its variance. */
function splitVariation(changeSd: number, noiseSd: number): { sigma: number; tau: number } {
  return {
    sigma: Math.min(changeSd, noiseSd) / Math.SQRT2,
    tau: noiseSd >= changeSd ? 0 : Math.sqrt(changeSd ** 2 - noiseSd ** 2),
  };
}

function summarize(bests: Float64Array): SimulatedBest {
  const [median] = quantiles(bests, [0.5, 0.5]);
  return { median, band: quantiles(bests, [0.05, 0.95]) };
}

/** The share of runs that end no higher than `best`, allowing for rounding error. */
function shareAtMost(
  best: number,
  bests: Float64Array,
): { atMost: number; monteCarloError: number } {
  const atMost = bests.filter((simulated) => reaches(best, simulated)).length / bests.length;
  return { atMost, monteCarloError: Math.sqrt((atMost * (1 - atMost)) / bests.length) };
}
