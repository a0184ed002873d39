// Takes what the simulation needs from the real run, wherever the plan doesn't set it.
import { groupBy } from "../../model/collections.js";
import { quote } from "../../model/text.js";
import { totalsOf, type Archive } from "../shared/archive-scores.js";
import { scoreChangesOf, type Noise } from "../shared/score-noise.js";
import { standingsOf } from "../shared/standings.js";
import type { ModelRequest } from "./request.js";
import { PARENT_RULES, type ParentRule } from "./selection-model.js";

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
}

const DEFAULT_SIMULATIONS = 2000;
const DEFAULT_GAINS = [-3, -2, -1.5, -1, -0.5, -0.25, 0, 0.25, 0.5, 1, 1.5, 2, 3];

export function setupOf(
  archive: Archive,
  { gains = DEFAULT_GAINS, ...given }: ModelRequest,
  borrowedNoise: Noise | undefined,
): SelectionSetup | { reason: string } {
  const { grader, attempts, working } = archive;
  if (grader.run.draw === "screened") {
    return {
      reason: "Its children were screened, so their changes are not those of an average edit.",
    };
  }
  const changes = scoreChangesOf(archive);
  const realBests = standingsOf(archive).map(({ attempts, best }) => ({ attempts, best }));
  if (changes?.sdPoints === undefined || realBests[0]?.attempts !== 0) {
    return { reason: "It needs a first agent's score and two working children." };
  }
  const statedRule = given.parentRule ?? grader.run.parentRule;
  const parentRule = PARENT_RULES.find((rule) => rule === statedRule);
  if (!parentRule) return { reason: whyNoParentRule(statedRule) };

  const realSteps = stepsBetween(realBests);
  const parameters: SelectionParameters = {
    simulations: DEFAULT_SIMULATIONS,
    attempts: attempts.length,
    attemptsPerStep: commonest(realSteps),
    workingRate: working.size / attempts.length,
    start: realBests[0].best,
    tasks: commonest([...working].map(({ child }) => totalsOf(grader, child!).submitted)),
    sdPoints: changes.sdPoints,
    noisePoints: (borrowedNoise ?? changes.noise).points,
    ...given,
    parentRule,
  };
  const setsSteps = given.attempts !== undefined || given.attemptsPerStep !== undefined;
  return {
    parameters,
    steps: setsSteps ? evenSteps(parameters) : realSteps,
    gains,
    noiseSources: noiseSourcesOf(given.noisePoints, borrowedNoise, changes.noise, grader.run.name),
    realBests,
  };
}

function whyNoParentRule(statedRule: string | undefined): string {
  const problem = statedRule
    ? `Its parent rule, ${quote(statedRule)}, can't be simulated`
    : "Its parent rule is unknown";
  return `${problem}: give parentRule in a plan.`;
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
  borrowed: Noise | undefined,
  runNoise: Noise,
  runName: string,
): NoiseSource[] {
  const sources: NoiseSource[] = [];
  if (givenPoints !== undefined) sources.push({ source: "as set", noisePoints: givenPoints });
  if (borrowed && borrowed.from !== runName) {
    sources.push({ source: `from ${borrowed.from}`, noisePoints: borrowed.points });
  }
  sources.push({ source: "its own", noisePoints: runNoise.points });
  sources.push({ source: "none", noisePoints: 0 });
  return sources;
}

/** Of values that are equally common, it gives the smallest. */
function commonest(values: readonly number[]): number {
  const occurrences = groupBy(values, (value) => value);
  const countOf = (value: number): number => occurrences.get(value)!.length;
  return [...occurrences.keys()].sort((a, b) => countOf(b) - countOf(a) || a - b)[0]!;
}
