// Comparisons where an agent has one score. No edit does anything, so no two bests truly differ.
import { splitRun } from "../../src/analysis/compare/aligned-scores.js";
import { pickAgent } from "../../src/analysis/compare/pick-agent.js";
import { compareConfigurations } from "../../src/analysis/compare/two-configurations.js";
import { compareScores } from "../../src/analysis/compare/two-scores.js";
import { subjectOf } from "../../src/engine/subject.js";
import { PASS_RULES, withDefaults } from "../../src/model/options.js";
import { randomStream, type Random } from "../../src/stats/random.js";
import { ALPHA, concludes, naive, rejects, type Scenario } from "./judge.js";
import {
  heavyTailed,
  ONE_SCORE_WORLD,
  simulateOneScore,
  type OneScoreWorld,
} from "./one-score-loop.js";
import { times } from "./simulation.js";

const SECTION = "Compare, with one score an agent";
const STUDIES = 500;
const RUNS = 8;
/** B has ten times the tries, and so logs the luckier best. */
const ATTEMPTS = { a: 5, b: 50 };

function simulateRun(world: OneScoreWorld, side: keyof typeof ATTEMPTS, random: Random) {
  const { run } = simulateOneScore({ ...world, attempts: ATTEMPTS[side] }, random);
  // Every run costs the same, or the two sides would be compared after equally many tries.
  for (const agent of run.agents.values()) agent.spent = 1;
  Object.assign(run, { totalSpent: 1, costUnit: "dollars" });
  return splitRun(subjectOf(run, withDefaults({ noise: world.given }, PASS_RULES)), []);
}

function scenario(name: string, changes: Partial<OneScoreWorld>, more = {}): Scenario {
  const world = { ...ONE_SCORE_WORLD, ...changes };
  async function study(seed: number) {
    const random = randomStream(seed, "calibration.compare-one-score");
    const [a, b] = (["a", "b"] as const).map((side) => ({
      input: side,
      runs: times(RUNS, () => simulateRun(world, side, random)),
      names: times(RUNS, (index) => `${side}${index}`),
    }));
    const pick = ({ input, runs }: typeof a, agent: string) => ({
      ...pickAgent(runs.slice(0, 1), agent, input),
      input,
    });
    const settings = { alpha: ALPHA };
    const ofSeed = compareScores(pick(b, "seed"), pick(b, "best"), settings);
    const ofBests = compareScores(pick(a, "best"), pick(b, "best"), settings);
    const ofRuns = compareConfigurations(a, b, settings);
    // A chosen agent is never given "no evidence", so errors are counted among all the studies.
    const ofAll = (method: string, { verdict }: Pick<typeof ofRuns, "verdict">) => ({
      ...concludes(method, verdict),
      answered: true,
    });
    return [
      ofAll("Seed against best, of all studies", ofSeed),
      ofAll("Two runs' bests, of all studies", ofBests),
      ofAll(`${RUNS} runs each, of all studies`, ofRuns),
      naive(rejects("The bare p, seed against best", ofSeed.p)),
      naive(rejects("The t-test over runs", ofRuns.tTest?.p)),
    ];
  }
  return { section: SECTION, name, study, mostStudies: STUDIES, ...more };
}

export const COMPARE_ONE_SCORE: Scenario[] = [
  scenario("No effect, noise given", {}, { quickStudies: 200 }),
  scenario("No effect, heavy-tailed noise, 4 repeats of the seed", {
    noise: heavyTailed,
    given: undefined,
    repeats: 4,
  }),
];
