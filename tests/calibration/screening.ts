// Loops that, like GEPA, evaluate a child in full only if it beat its parent on a minibatch.
import { randomStream } from "../../src/stats/random.js";
import { analyzeRun } from "../support/engine.js";
import { concludes, covers, naive, rejects, type Judgement, type Scenario } from "./judge.js";
import { DEFAULT_WORLD, simulateLoop, type World } from "./minibatch-loop.js";

const PLAN = { resamples: 100, analyses: [{ id: "d", kind: "directedness" }] };
const VERDICT = "Directedness";

async function study(world: World, seed: number): Promise<Judgement[]> {
  const run = simulateLoop(world, randomStream(seed, "calibration.screening"));
  const { directedness } = (await analyzeRun(run, { ...PLAN, seed })).pooled;
  const { p, screening, unadjusted, verdict } = directedness;
  const isDirected = world.oddsRatio > 1;
  const judgements = [concludes(VERDICT, verdict, isDirected ? ["yes"] : [])];

  // Noise dilutes an effect, so the odds ratio of the verdicts is no longer that of the skills.
  if (world.noise === 0 || !isDirected) {
    const { oddsRatioInterval } = screening?.byMinibatches ?? directedness;
    const answered = verdict !== undefined && verdict.answer !== "cant-tell";
    judgements.push(
      covers("Odds ratio", answered ? oddsRatioInterval : undefined, world.oddsRatio),
    );
  }
  if (screening) judgements.push(naive(rejects("By the full evaluation", p, isDirected)));
  if (unadjusted) judgements.push(naive(rejects("Ignoring the screen", unadjusted.p, isDirected)));
  return judgements;
}

function scenario(name: string, changes: Partial<World>, gates: Partial<Scenario> = {}): Scenario {
  const world = { ...DEFAULT_WORLD, ...changes };
  return { section: "Screening", name, study: (seed) => study(world, seed), ...gates };
}

const power = (least: number): Partial<Scenario> => ({ leastPower: { [VERDICT]: least } });

const BEST = { bestParent: true };
const SEPARATE_SETS = { ...BEST, separateSets: true, unevenTasks: true };
const PROBE = { ...SEPARATE_SETS, noise: 0.1, probe: true, proposals: 60 };

export const SCREENING = [
  scenario("No noise, any parent", {}),
  scenario("No noise, best parent", BEST),
  scenario("No noise, ties accepted, 20 proposals", {
    ...BEST,
    acceptance: "no worse",
    proposals: 20,
  }),
  scenario("2% noise, best parent", { ...BEST, noise: 0.02 }),
  scenario("2% noise, 20 proposals", { ...BEST, noise: 0.02, proposals: 20 }),
  scenario("10% noise, any parent", { noise: 0.1 }),
  scenario("10% noise, best parent", { ...BEST, noise: 0.1 }),
  scenario("25% noise, best parent", { ...BEST, noise: 0.25 }),
  scenario("25% noise, best parent, 400 proposals", { ...BEST, noise: 0.25, proposals: 400 }),
  scenario(
    "A third of tasks flaky, best parent",
    { ...BEST, noise: 0.12, flakyTasks: true, unevenTasks: true },
    { quickStudies: 250 },
  ),
  scenario("Graded scores, best parent", { ...BEST, graded: true }),
  scenario("Separate sets, 200 proposals", { ...SEPARATE_SETS, proposals: 200 }),
  scenario("Separate sets, 600 proposals", { ...SEPARATE_SETS, proposals: 600 }),
  scenario("All evaluated, no noise", { ...BEST, acceptance: "all", proposals: 60 }),
  scenario("All evaluated, 20% noise", { ...BEST, acceptance: "all", noise: 0.2, proposals: 60 }),
  scenario("The probe, separate sets, 10% noise", PROBE, { quickStudies: 250 }),
  scenario("The probe, graded scores", { ...PROBE, graded: true }),
  scenario("The probe, flaky tasks, 20 proposals", { ...PROBE, flakyTasks: true, proposals: 20 }),
  scenario("The probe, 25% noise, 400 proposals", { ...PROBE, noise: 0.25, proposals: 400 }),
  scenario("The probe, 5% of calls score nothing", { ...PROBE, outages: 0.05 }),
  scenario("Odds ratio 4, no noise", { ...BEST, oddsRatio: 4 }, power(0.3)),
  scenario("Odds ratio 4, 10% noise", { ...BEST, oddsRatio: 4, noise: 0.1 }, power(0.3)),
  scenario(
    "Odds ratio 4, all evaluated",
    { ...BEST, oddsRatio: 4, acceptance: "all", proposals: 60 },
    power(0.9),
  ),
  scenario("Odds ratio 4, the probe", { ...PROBE, oddsRatio: 4, proposals: 120 }, power(0.4)),
];
