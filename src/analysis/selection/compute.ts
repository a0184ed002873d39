import type { Context } from "../../engine/context.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Requested } from "../../engine/core-results.js";
import { eachArchive } from "../shared/each-archive.js";
import type { ModelRequest } from "./request.js";
import type { SelectionRequest } from "./request.js";
import { groupBy } from "../../model/collections.js";
import type { Progress } from "../../model/progress.js";
import { quote } from "../../model/text.js";
import type { Interval } from "../../stats/conventions.js";
import { quantiles } from "../../stats/libraries.js";
import { randomStream } from "../../stats/random.js";
import type { OrReason } from "../../engine/quantity.js";
import { standingsOf } from "../growth/compute.js";
import { scoreChangesOf, type Noise } from "../shared/score-noise.js";
import { totalsOf, type Archive } from "../shared/archive-scores.js";
import {
  PARENT_RULES,
  simulateBest,
  type ParentRule,
  type SelectionModel,
} from "./selection-model.js";

/** What the simulation runs with. A plan may set any of them; the rest come from the real run. */
export interface SelectionParameters {
  simulations: number;
  attempts: number;
  /** The commonest number. Unless this or `attempts` is set, the steps are the real run's own. */
  attemptsPerStep: number;
  workingRate: number;
  parentRule: ParentRule;
  /** The first agent's score, as a fraction. */
  start: number;
  /** Observed scores are rounded to this many tasks. */
  tasks: number;
  /** The SD of score change among working children, and that from noise alone. */
  sdPoints: number;
  noisePoints: number;
}

/** The best observed score over the simulated runs, as a fraction. */
export interface SimulatedBest {
  median: number;
  /** The 5th and 95th percentiles. */
  band: Interval;
}

/** Would edits with no mean gain, and selection, climb as high as the real run? */
export interface SelectionEstimate {
  parameters: SelectionParameters;
  /** The SD of one evaluation's noise and of a child's true gain, in points. */
  sigmaPoints: number;
  tauPoints: number;
  best: number;
  /** The real run's best so far. */
  real: { attempts: number; best: number }[];
  /** With no mean gain. */
  simulated: ({ attempts: number } & SimulatedBest)[];
  /** The chance that a simulated run ends no higher than the real one, by mean gain in points. */
  sweep: { gain: number; atMost: number; monteCarloError: number }[];
  /** The end of the zero-gain runs under each value of the noise that could be defended. */
  byNoise: ({ source: string; noisePoints: number } & SimulatedBest)[];
}

export type SelectionResult = OrReason<SelectionEstimate, never>;

const GAINS = [-3, -2, -1.5, -1, -0.5, -0.25, 0, 0.25, 0.5, 1, 1.5, 2, 3];
/** Parents are drawn from the whole archive, so a run costs the square of its attempts. */
const MOST_WORK = 3e10;

export function selectionAlone(
  archive: Archive,
  { gains = GAINS, ...given }: ModelRequest,
  borrowed: Noise | undefined,
  seed: number,
  progress: Progress,
): SelectionResult {
  const { grader, attempts, working } = archive;
  const changes = scoreChangesOf(archive);
  const real = standingsOf(archive).map(({ attempts, best }) => ({ attempts, best }));
  const stated = given.parentRule ?? grader.run.parentRule;
  const parentRule = PARENT_RULES.find((rule) => rule === stated);
  if (grader.run.draw === "screened")
    return {
      reason: "Its children were screened, so their changes are not those of an average edit.",
    };
  if (changes?.sdPoints === undefined || real[0]?.attempts !== 0)
    return { reason: "It needs a first agent's score and two working children." };
  if (!parentRule) {
    return {
      reason: `${stated ? `Its parent rule, ${quote(stated)}, can't be simulated` : "Its parent rule is unknown"}: give parentRule in a plan.`,
    };
  }
  const realSteps = real.slice(1).map((own, i) => own.attempts - real[i]!.attempts);
  const parameters: SelectionParameters = {
    simulations: 2000,
    attempts: attempts.length,
    attemptsPerStep: commonest(realSteps),
    workingRate: working.size / attempts.length,
    start: real[0].best,
    tasks: commonest([...working].map(({ child }) => totalsOf(grader, child!).submitted)),
    sdPoints: changes.sdPoints,
    noisePoints: (borrowed ?? changes.noise).points,
    ...given,
    parentRule,
  };
  const { simulations, sdPoints, noisePoints } = parameters;
  const steps =
    (given.attempts ?? given.attemptsPerStep) === undefined ? realSteps : evenSteps(parameters);
  const sources = [
    ...(given.noisePoints === undefined ? [] : [{ source: "as set", noisePoints }]),
    ...(borrowed?.from === undefined || borrowed.from === grader.run.name
      ? []
      : [{ source: `from ${borrowed.from}`, noisePoints: borrowed.points }]),
    { source: "its own", noisePoints: changes.noise.points },
    { source: "none", noisePoints: 0 },
  ];
  const total = gains.length + sources.length;
  if (total * simulations * parameters.attempts ** 2 > MOST_WORK) {
    return {
      reason: "The run is too long to simulate so often: set fewer simulations or gains in a plan.",
    };
  }

  let done = 0;
  const paths = (gain: number, noise: number): number[][] => {
    const model: SelectionModel = {
      ...parameters,
      steps,
      gain: gain / 100,
      ...spreadsOf(sdPoints / 100, noise / 100),
    };
    // The same draws for every gain keep the sweep smooth.
    const random = randomStream(seed, "selection");
    const all = Array.from({ length: simulations }, () => simulateBest(model, random));
    progress("Simulating selection", ++done, total);
    return all;
  };
  const bySource = sources.map((source) => paths(0, source.noisePoints));
  const best = real.at(-1)!.best;
  const { sigma, tau } = spreadsOf(sdPoints, noisePoints);
  let made = 0;
  return {
    parameters,
    sigmaPoints: sigma,
    tauPoints: tau,
    best,
    real,
    simulated: steps.map((size, step) => ({
      attempts: (made += size),
      ...summarize(bySource[0]!, step),
    })),
    sweep: gains.map((gain) => {
      const atMost =
        paths(gain, noisePoints).filter((path) => path.at(-1)! <= best + 1e-9).length / simulations;
      return { gain, atMost, monteCarloError: Math.sqrt((atMost * (1 - atMost)) / simulations) };
    }),
    byNoise: sources.map((source, i) => ({
      ...source,
      ...summarize(bySource[i]!, steps.length - 1),
    })),
  };
}

/** A change holds two evaluations' noise, and the true gain makes up the rest of its variance. */
function spreadsOf(sd: number, noise: number): { sigma: number; tau: number } {
  const sigma = Math.min(sd, noise) / Math.SQRT2;
  return { sigma, tau: noise >= sd ? 0 : Math.sqrt(sd ** 2 - noise ** 2) };
}

function evenSteps({ attempts, attemptsPerStep }: SelectionParameters): number[] {
  const length = Math.ceil(attempts / attemptsPerStep);
  return Array.from({ length }, (_, i) =>
    Math.min(attemptsPerStep, attempts - i * attemptsPerStep),
  );
}

function summarize(paths: readonly number[][], step: number): SimulatedBest {
  const bests = Float64Array.from(paths, (path) => path[step]!);
  return { median: quantiles(bests, [0.5, 0.5])[0], band: quantiles(bests, [0.05, 0.95]) };
}

/** The smallest, in a tie. */
function commonest(values: readonly number[]): number {
  const groups = [...groupBy(values, (value) => value)];
  return groups.sort((a, b) => b[1].length - a[1].length || a[0] - b[0])[0]![0];
}

export interface SelectionEntry extends Requested {
  kind: "selection";
  runs: { run: string; result: SelectionResult }[];
}

export function computeSelection(
  request: SelectionRequest,
  data: Dataset,
  { place, options, progress }: Context,
): SelectionEntry {
  const { id, kind, where, model = {} } = request;
  const runs = eachArchive(request, data, place, (archive, noise) =>
    selectionAlone(archive, model, noise, options.seed, progress),
  );
  return { id, kind, where, runs };
}
