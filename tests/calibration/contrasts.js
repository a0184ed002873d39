// Paired contrasts of breakage between arms, with two units a cluster.
import { RunBuilder } from "../../dist/model/run-builder.js";
import { normal, randomStream } from "../../dist/stats/random.js";
import { analyse, covers, HEADER, rejects, standing, times, TOO_NARROW } from "./judge.js";

const TASKS = 25;
const UNITS = 2;
const ARMS = ["control", "a", "b", "c"];

// Each gives an arm's rate of breakage in a cluster. The mean is 0.2.
const even = (random) => 0.2 + 0.06 * normal(random);
const skewed = (random) => (random.uniform() < 0.2 ? 0.6 : 0.1);

function simulate({ clusters, control, treated, effect }, random) {
  const builder = new RunBuilder();
  const tasks = times(TASKS, (task) => builder.task(`t${100 + task}`));
  const evaluate = (id, rate) =>
    tasks.forEach((task) =>
      builder.agent(id).outcomes.push({ task, score: Number(random.uniform() >= rate) }),
    );
  evaluate("parent", 0);
  for (let cluster = 0; cluster < clusters; cluster++) {
    for (const arm of ARMS) {
      const rate = arm === "control" ? control(random) : treated(random) + effect / 100;
      for (const unit of times(UNITS, (i) => `${cluster}.${i}`)) {
        const factors = new Map(Object.entries({ arm, unit, cluster: String(cluster) }));
        evaluate(unit + arm, rate);
        builder.revisions.push({
          parent: "parent",
          child: unit + arm,
          targets: [],
          viable: true,
          factors,
        });
      }
    }
  }
  return builder.build({ ...HEADER, draw: "none" });
}

const hypothesis = (id, arm, clusterBy) => ({
  id,
  measure: "breakage",
  alternative: "greater",
  pairedBy: ["unit"],
  clusterBy,
  contrast: [
    { weight: 1, where: { arm } },
    { weight: -1, where: { arm: "control" } },
  ],
});
const PLAN = {
  hypotheses: [
    ...["a", "b", "c"].map((arm) => hypothesis(`H${arm}`, arm, ["cluster"])),
    hypothesis("unclustered", "a"),
  ],
  families: [{ hypotheses: ["Ha", "Hb", "Hc"], adjust: "holm" }],
  analyses: [],
};

function study(world, seed) {
  const run = simulate(world, randomStream(seed, "calibration.contrast"));
  const results = analyse(run, PLAN, seed);
  const bca = analyse(
    run,
    { hypotheses: [PLAN.hypotheses[0]], analyses: [], bootstrap: "bca" },
    seed,
  );
  const [first, , , unclustered] = results.hypotheses;
  const family = results.hypotheses.slice(0, 3);
  const least = (key) => Math.min(...family.map((own) => own[key]));
  return [
    rejects("Sign-flip test", first.p, standing(results, ["skewed-clusters"], "Ha")),
    rejects(
      "Any of three, by Holm",
      least("pAdjusted"),
      standing(results, ["skewed-clusters"], "of H"),
    ),
    rejects("Any of three, unadjusted", least("p"), "naive"),
    rejects("Sign flips of units", unclustered.p, "naive"),
    covers(
      "Percentile bootstrap",
      first.interval,
      world.effect,
      standing(results, TOO_NARROW, "Ha"),
    ),
    covers("BCa bootstrap", bca.hypotheses[0].interval, world.effect, standing(bca, TOO_NARROW)),
  ];
}

export const CONTRASTS = Object.entries({
  "8 clusters": { clusters: 8 },
  "20 clusters": { clusters: 20 },
  "40 clusters": {},
  "20 clusters, both arms skewed": { clusters: 20, control: skewed, treated: skewed },
  "20 clusters, only the control skewed": { clusters: 20, control: skewed },
  "40 clusters, only the control skewed": { control: skewed },
  "100 clusters, only the control skewed": { clusters: 100, control: skewed },
  "40 clusters, 5 points": { effect: 5 },
}).map(([scenario, own]) => ({
  section: "Contrasts",
  scenario,
  truth: own.effect ? "effect" : "null",
  study: (seed) => study({ clusters: 40, control: even, treated: even, effect: 0, ...own }, seed),
}));
