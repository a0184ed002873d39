// Directedness where draws are shared or not random, evaluation is not blind, or runs differ.
import { bernoulli } from "../../src/stats/discrete.js";
import { upperTail } from "../../src/stats/exact-test.js";
import { randomStream } from "../../src/stats/random.js";
import { analyzeRuns } from "../support/engine.js";
import { claims, concludes, covers, naive, rejects, type Scenario } from "./judge.js";
import { DEFAULT_WORLD, simulateStudy, type World } from "./sibling-studies.js";
import { average, sum, times } from "./simulation.js";

const RESAMPLES = 199;

/** The test that takes every eligible revision of one target as an independent, random draw. */
function plainP(attempts): number {
  const tables = attempts.flatMap(({ counts }) => counts ?? []);
  const rates = tables.map(
    (table) => (table.targetsRepaired + table.othersRepaired) / (1 + table.others),
  );
  return upperTail(rates.map(bernoulli), sum(tables.map((table) => table.targetsRepaired)));
}

function judgePool(results, gaps: number[], world: World) {
  const { directedness, spread } = results.pooled;
  const isDirected = world.oddsRatios.some((oddsRatio) => oddsRatio > 1);
  const ifTest = (value) => (directedness.interpretation === "test" ? value : undefined);
  const judgements = [
    concludes("Directedness", directedness.verdict, isDirected ? ["yes"] : ["ruled-out"]),
    covers("Difference", ifTest(directedness.differenceInterval), average(gaps)),
  ];
  if (world.onFailure === "evaluate") {
    judgements.push(rejects("Among siblings", directedness.amongSiblings?.p, isDirected));
  }
  if (world.targets > 1) return judgements;
  return [
    ...judgements,
    concludes("Spread", spread.verdict),
    naive(rejects("The plain test", plainP(results.analyses[0].attempts), isDirected)),
  ];
}

function judgeRuns(results, gaps: number[], world: World) {
  const { heterogeneity, anyRunBound, upperBound } = results.pooled.directedness;
  const runsDiffer = world.betweenRuns > 0 || new Set(world.oddsRatios).size > 1;
  const largest = 100 * Math.max(...gaps);
  const saysYes = results.runs.map(({ directedness }) => directedness.verdict?.answer === "yes");
  const blindRuns = saysYes.filter((_, run) => Math.abs(gaps[run]) < 1e-12);
  const judgements = [
    claims(
      "The runs differ",
      heterogeneity?.sparse ? undefined : heterogeneity?.differ,
      runsDiffer,
    ),
    covers("Bound for any run", anyRunBound && [null, anyRunBound.points], largest),
  ];
  if (blindRuns.length > 0) {
    judgements.push(claims("Some blind run is directed", blindRuns.includes(true), false));
  }
  if (new Set(world.oddsRatios).size > 1) {
    const pooledBound = upperBound && [null, upperBound.points];
    judgements.push(naive(covers("Pooled bound, for any run", pooledBound, largest)));
  } else {
    const typical = heterogeneity?.randomEffects?.interval;
    judgements.push(covers("Random effects", typical, world.oddsRatios[0]));
  }
  return judgements;
}

/** A margin at the true effect must not be ruled out, and one of 15 points should be where there is none. */
function judgeMargin(results, gaps: number[]) {
  const { equivalence, verdict } = results.pooled.directedness;
  const ruledOut = verdict?.answer === "cant-tell" ? undefined : equivalence?.ruledOut;
  return claims("Margin ruled out", ruledOut, average(gaps) === 0);
}

function scenario(name: string, changes: Partial<World>, gates: Partial<Scenario> = {}): Scenario {
  const world = { ...DEFAULT_WORLD, ...changes };
  async function study(seed: number) {
    const { runs, gaps } = simulateStudy(world, randomStream(seed, "calibration.design"));
    if (runs.some((run) => run.revisions.length === 0)) return [];
    const margin = average(gaps) > 0 ? 100 * average(gaps) : 15;
    const analyses = [
      { id: "d", kind: "directedness", margin },
      { id: "s", kind: "spread" },
    ];
    const results = await analyzeRuns(runs, { seed, resamples: RESAMPLES, analyses });
    const ofRuns = runs.length > 1 ? judgeRuns(results, gaps, world) : [];
    // Where each run draws its own odds ratio, the pool has no one truth.
    if (world.betweenRuns > 0) return ofRuns;
    return [...judgePool(results, gaps, world), judgeMargin(results, gaps), ...ofRuns];
  }
  return { section: "Designs", name, study, ...gates };
}

const alike = (runs: number, oddsRatio = 1) => times(runs, () => oddsRatio);
const SHEET = { oneSheet: true, draws: 20, difficulty: 1.5 };
const QUICK = { quickStudies: 250 };

export const DESIGNS = [
  scenario("Five runs share a sheet", { ...SHEET, oddsRatios: alike(5) }, QUICK),
  scenario("Two runs share a sheet, and name the seed differently", {
    ...SHEET,
    renamed: true,
    oddsRatios: alike(2),
  }),
  scenario(
    "Five runs share a sheet, odds ratio 3",
    { ...SHEET, oddsRatios: alike(5, 3) },
    { leastPower: { Directedness: 0.7 } },
  ),
  scenario("A draw serves three arms, arm by arm", { ...SHEET, arms: 3, order: "by arm" }),
  scenario("A draw serves two arms, in no order", { ...SHEET, arms: 2, order: "shuffled" }),
  scenario("A draw serves four arms, in no order", { ...SHEET, arms: 4, order: "shuffled" }),
  scenario("The target is evaluated first", { onFailure: "stop", draws: 60 }),
  scenario("The target is evaluated first, 8 revisions", { onFailure: "stop", draws: 8 }),
  scenario("Only children that repair the target are logged", { onFailure: "drop" }),
  scenario("Only children that repair one of 3 targets are logged", {
    onFailure: "drop",
    targets: 3,
  }),
  scenario("The target is run three times, and the rest once", { targetRepeats: 3, repair: 0.7 }),
  scenario("Rare repairs: 11% against 0.5%", { repair: 0.005, oddsRatios: [25] }),
  scenario("Rare repairs: 6% against 0.2%", { repair: 0.002, oddsRatios: [32], draws: 60 }),
  scenario("Rare repairs: 14% against 2%", { repair: 0.02, oddsRatios: [8] }),
  scenario("Six blind runs, with few repairs", { oddsRatios: alike(6), draws: 8, repair: 0.05 }),
  scenario("A liking for easy targets", { difficulty: 1.5, liking: 0.5, draw: "not-random" }),
  scenario(
    "12 targets a revision",
    { targets: 12, draws: 12 },
    { leastPower: { "Margin ruled out": 0.8 } },
  ),
  scenario(
    "12 targets a revision, odds ratio 1.5",
    { targets: 12, draws: 12, oddsRatios: [1.5] },
    QUICK,
  ),
  scenario("Six blind runs", { oddsRatios: alike(6) }),
  scenario("Two runs, odds ratio 2", { oddsRatios: alike(2, 2) }),
  scenario(
    "One run in six has an odds ratio of 5",
    { oddsRatios: [5, ...alike(5)] },
    { leastPower: { "The runs differ": 0.5 } },
  ),
  scenario("Six runs vary around an odds ratio of 2", {
    oddsRatios: alike(6, 2),
    betweenRuns: 0.5,
  }),
];
