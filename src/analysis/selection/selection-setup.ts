// Takes what the simulation needs from the real run, wherever the plan doesn't set it.
import { groupBy } from "../../model/collections.js";
import { totalsOf, type Archive } from "../shared/archive-scores.js";
import type { BorrowedNoise } from "../shared/each-archive.js";
import { childChangesOf, type ChangeNoise } from "../shared/score-noise.js";
import { standingsOf } from "../shared/standings.js";
import { byPasses, byScores, type Yardstick } from "../shared/yardstick.js";
import { mismatchOf, parentRuleOf, whyNotSimulated } from "./model-fit.js";
import type { ModelRequest } from "./request.js";
import type { ParentRule } from "./selection-model.js";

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
  /** Set for graded scores, which are rounded only if the plan gives `tasks`. */
  unrounded?: boolean;
  /** Set where scores are graded, so that the results hold scores and not shares passed. */
  graded?: boolean;
  /** The SD of score change among working children, and that from noise alone. */
  sdPoints: number;
  noisePoints: number;
}

interface NoiseSource {
  source: string;
  noisePoints: number;
}

export interface SelectionSetup {
  parameters: SelectionParameters;
  /** The attempts of each step. */
  steps: number[];
  /** The mean gains of the sweep, in points. */
  gains: number[];
  /** Each value of the noise that could be defended. */
  noiseSources: NoiseSource[];
  /** The real run's best so far, at the start and after each step. */
  realBests: { attempts: number; best: number }[];
  mismatch?: string;
}

const POINTS = 100;
const DEFAULT_SIMULATIONS = 2000;
const DEFAULT_GAINS = [-3, -2, -1.5, -1, -0.5, -0.25, 0, 0.25, 0.5, 1, 1.5, 2, 3];

export function setupOf(
  archive: Archive,
  { gains = DEFAULT_GAINS, ...given }: ModelRequest,
  borrowed: BorrowedNoise | undefined,
): SelectionSetup | { reason: string } {
  const { grader, scorebook, attempts, working } = archive;
  const reason = whyNotSimulated(archive, given);
  if (reason) return { reason };
  const yardstick = yardstickOf(archive);
  const changes = childChangesOf(archive, yardstick);
  const realBests = standingsOf(archive, yardstick).map(({ attempts, best }) => ({
    attempts,
    best,
  }));
  if (realBests[0]?.attempts !== 0) return { reason: "The first agent has no score." };
  if (changes?.sd === undefined) {
    return { reason: "It needs two working children that share tasks with their parents." };
  }

  const realSteps = stepsBetween(realBests);
  const borrowedNoise = borrowed && inPoints(borrowed, archive);
  const parameters: SelectionParameters = {
    simulations: DEFAULT_SIMULATIONS,
    attempts: attempts.length,
    attemptsPerStep: commonest(realSteps),
    workingRate: working.size / attempts.length,
    start: realBests[0].best,
    tasks: commonest([...working].map(({ child }) => totalsOf(grader, child!).submitted)),
    unrounded: scorebook.graded && given.tasks === undefined ? true : undefined,
    graded: scorebook.graded || undefined,
    sdPoints: changes.sd,
    noisePoints: (borrowedNoise ?? changes.noise).sd,
    ...given,
    parentRule: parentRuleOf(archive, given)!,
  };
  const setsSteps = given.attempts !== undefined || given.attemptsPerStep !== undefined;
  return {
    parameters,
    steps: setsSteps ? evenSteps(parameters) : realSteps,
    gains,
    noiseSources: noiseSourcesOf(given.noisePoints, borrowedNoise, changes.noise, grader.run.name),
    realBests,
    mismatch: mismatchOf(archive, given),
  };
}

/** Graded scores are simulated only if they run from 0 to 1, where a point is a hundredth too. */
function yardstickOf(archive: Archive): Yardstick {
  if (!archive.scorebook.graded) return byPasses(archive);
  return { ...byScores(archive), changeUnit: POINTS };
}

function inPoints({ passes, scores }: BorrowedNoise, { scorebook }: Archive): ChangeNoise {
  return scorebook.graded ? { ...scores, sd: POINTS * scores.sd } : passes;
}

function stepsBetween(standings: readonly { attempts: number }[]): number[] {
  return standings.slice(1).map(({ attempts }, index) => attempts - standings[index]!.attempts);
}

/** The last step takes what is left over. */
function evenSteps({ attempts, attemptsPerStep }: SelectionParameters): number[] {
  const length = Math.ceil(attempts / attemptsPerStep);
  return Array.from({ length }, (_, step) =>
    Math.min(attemptsPerStep, attempts - step * attemptsPerStep),
  );
}

/** The first is the one that the parameters hold. */
function noiseSourcesOf(
  givenPoints: number | undefined,
  borrowed: ChangeNoise | undefined,
  runNoise: ChangeNoise,
  runName: string,
): NoiseSource[] {
  const sources: NoiseSource[] = [];
  if (givenPoints !== undefined) sources.push({ source: "as set", noisePoints: givenPoints });
  if (borrowed && borrowed.from !== runName) {
    sources.push({ source: `from ${borrowed.from}`, noisePoints: borrowed.sd });
  }
  sources.push({ source: "its own", noisePoints: runNoise.sd });
  sources.push({ source: "none", noisePoints: 0 });
  return sources;
}

/** Of values that are equally common, it gives the smallest. */
function commonest(values: readonly number[]): number {
  const occurrences = groupBy(values, (value) => value);
  const countOf = (value: number): number => occurrences.get(value)!.length;
  return [...occurrences.keys()].sort((a, b) => countOf(b) - countOf(a) || a - b)[0]!;
}
