// Paired contrasts of breakage between arms, with two units a cluster.
import { RunBuilder } from "../../src/model/run-builder.js";
import { normal, randomStream } from "../../src/stats/random.js";
import { analyzeRun } from "../support/engine.js";
import { covers, rejects, standingOf, TOO_NARROW, type Scenario } from "./judge.js";
import { addTasks, RESAMPLES, RUN_HEADER, times } from "./simulation.js";

const TASKS = 25;
const UNITS_PER_CLUSTER = 2;
const TREATED_ARMS = ["a", "b", "c"];

// Each draws an arm's rate of breakage in a cluster. Both have the mean 0.2.
const even = (random) => 0.2 + 0.06 * normal(random);
const skewed = (random) => (random.uniform() < 0.2 ? 0.6 : 0.1);

const DEFAULT_WORLD = { clusters: 40, control: even, treated: even, effectPoints: 0 };
type World = typeof DEFAULT_WORLD;

function simulateRun({ clusters, control, treated, effectPoints }: World, random) {
  const builder = new RunBuilder();
  const tasks = addTasks(builder, TASKS);
  function evaluate(agent, failureRate) {
    for (const task of tasks) {
      builder.agent(agent).outcomes.push({ task, score: Number(random.uniform() >= failureRate) });
    }
  }

  evaluate("parent", 0);
  for (let cluster = 0; cluster < clusters; cluster++) {
    for (const arm of ["control", ...TREATED_ARMS]) {
      const breakage = arm === "control" ? control(random) : treated(random) + effectPoints / 100;
      for (const unit of times(UNITS_PER_CLUSTER, (index) => `${cluster}.${index}`)) {
        const child = unit + arm;
        const factors = new Map(Object.entries({ arm, unit, cluster: String(cluster) }));
        evaluate(child, breakage);
        builder.revisions.push({ parent: "parent", child, targets: [], viable: true, factors });
      }
    }
  }
  return builder.build({ ...RUN_HEADER, draw: "none" });
}

function againstControl(id: string, arm: string, clusterBy?: string[]) {
  return {
    id,
    measure: "breakage",
    alternative: "greater",
    pairedBy: ["unit"],
    clusterBy,
    contrast: [
      { weight: 1, where: { arm } },
      { weight: -1, where: { arm: "control" } },
    ],
  };
}

const FAMILY = TREATED_ARMS.map((arm) => againstControl(`H${arm}`, arm, ["cluster"]));
const PLAN = {
  resamples: RESAMPLES,
  hypotheses: [...FAMILY, againstControl("unclustered", "a")],
  families: [{ hypotheses: FAMILY.map(({ id }) => id), adjust: "holm" }],
  analyses: [],
};
const BCA_PLAN = { resamples: RESAMPLES, bootstrap: "bca", hypotheses: [FAMILY[0]], analyses: [] };

async function study(world: World, seed: number) {
  const run = simulateRun(world, randomStream(seed, "calibration.contrast"));
  const results = await analyzeRun(run, { ...PLAN, seed });
  const bcaResults = await analyzeRun(run, { ...BCA_PLAN, seed });

  const family = results.hypotheses.slice(0, FAMILY.length);
  const armA = family[0];
  const unclustered = results.hypotheses.at(-1);
  const smallest = (key) => Math.min(...family.map((hypothesis) => hypothesis[key]));
  const skewStanding = (about) => standingOf(results, ["skewed-clusters"], about);
  return [
    rejects("Sign-flip test", armA.p, skewStanding("Ha")),
    rejects("Any of three, by Holm", smallest("pAdjusted"), skewStanding("of H")),
    rejects("Any of three, unadjusted", smallest("p"), "naive"),
    rejects("Sign flips of units", unclustered.p, "naive"),
    covers(
      "Percentile bootstrap",
      armA.interval,
      world.effectPoints,
      standingOf(results, TOO_NARROW, "Ha"),
    ),
    covers(
      "BCa bootstrap",
      bcaResults.hypotheses[0].interval,
      world.effectPoints,
      standingOf(bcaResults, TOO_NARROW),
    ),
  ];
}

function scenario(name: string, changes: Partial<World>): Scenario {
  const world = { ...DEFAULT_WORLD, ...changes };
  const truth = world.effectPoints === 0 ? "null" : "effect";
  return { section: "Contrasts", name, truth, study: (seed) => study(world, seed) };
}

export const CONTRASTS = [
  scenario("8 clusters", { clusters: 8 }),
  scenario("20 clusters", { clusters: 20 }),
  scenario("40 clusters", {}),
  scenario("20 clusters, both arms skewed", { clusters: 20, control: skewed, treated: skewed }),
  scenario("20 clusters, only the control skewed", { clusters: 20, control: skewed }),
  scenario("40 clusters, only the control skewed", { control: skewed }),
  scenario("100 clusters, only the control skewed", { clusters: 100, control: skewed }),
  scenario("40 clusters, 5 points", { effectPoints: 5 }),
];
