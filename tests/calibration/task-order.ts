// Whether the order of the tasks matters, and what share of the loss a mitigation wins back.
import { normal } from "../../src/stats/random.js";
import { covers, rejects, standingOf } from "./judge.js";
import { times } from "./simulation.js";
import { analyzeStudy, DOUBTFUL_RUNS, ORIGIN, streamScenario } from "./stream-studies.js";

const SECTION = "Task order";
const MEAN_POINTS = 50;
const SHARE_CLOSED = 0.3;

/** Runs whose scores, in points, are normal. */
function simulateTotals(random, { system, order, runs, mean, sd }) {
  return times(runs, (run) => ({
    ...ORIGIN,
    system,
    order,
    run: `${run}`,
    successes: mean + sd * normal(random),
    tasks: 100,
  }));
}

/** `runs` and `sds` are for the default order and then the shuffled one. */
function orderEffect(name: string, { runs, sds }) {
  return streamScenario(SECTION, name, "null", async (random, seed) => {
    const totals = ["default", "shuffled"].flatMap((order, index) =>
      simulateTotals(random, {
        system: "memory",
        order,
        runs: runs[index],
        mean: MEAN_POINTS,
        sd: sds[index],
      }),
    );
    const result = await analyzeStudy({ totals }, {}, seed);
    const [effect] = result.orderEffects;
    const standing = standingOf(result, DOUBTFUL_RUNS);
    return [
      rejects("Order effect", effect.p, standing),
      covers("Order effect's interval", effect.welchInterval, 0, standing),
    ];
  });
}

/** Shuffling costs the plain system `loss` points. */
function closure(name: string, { runs, loss, plainSd = 2, mitigatedSd = 2 }) {
  const mitigatedMean = MEAN_POINTS - (1 - SHARE_CLOSED) * loss;
  const cells = [
    { system: "plain", order: "default", runs, mean: MEAN_POINTS, sd: plainSd },
    { system: "plain", order: "shuffled", runs, mean: MEAN_POINTS - loss, sd: plainSd },
    { system: "mitigated", order: "shuffled", runs, mean: mitigatedMean, sd: mitigatedSd },
  ];
  return streamScenario(SECTION, name, "effect", async (random, seed) => {
    const totals = cells.flatMap((cell) => simulateTotals(random, cell));
    const { closures } = await analyzeStudy({ totals }, { mitigation: "mitigated=plain" }, seed);
    // "No bounds" is Fieller's answer too, and its 95% counts those.
    const interval = closures[0].fiellerInterval ?? [-Infinity, Infinity];
    return [covers("Fieller's interval, or no bounds", interval, SHARE_CLOSED)];
  });
}

export const TASK_ORDER = [
  orderEffect("3 runs an order", { runs: [3, 3], sds: [2, 2] }),
  orderEffect("3 runs an order, twice the SD when shuffled", { runs: [3, 3], sds: [2, 4] }),
  orderEffect("3 runs an order, five times the SD when shuffled", { runs: [3, 3], sds: [1, 5] }),
  orderEffect("2 runs an order, five times the SD when shuffled", { runs: [2, 2], sds: [1, 5] }),
  orderEffect("5 runs an order, five times the SD when shuffled", { runs: [5, 5], sds: [1, 5] }),
  orderEffect("10 runs in one order, 5 in the other", { runs: [10, 5], sds: [2, 4] }),
  orderEffect("10 runs in one order, 3 in the other", { runs: [10, 3], sds: [2, 4] }),
  closure("Degradation of 10 points, 3 runs", { runs: 3, loss: 10 }),
  closure("Degradation of 3 points, 3 runs", { runs: 3, loss: 3 }),
  closure("Degradation of 10 points, 3 runs, unequal SDs", {
    runs: 3,
    loss: 10,
    plainSd: 1,
    mitigatedSd: 4,
  }),
  closure("Degradation of 10 points, 2 runs", { runs: 2, loss: 10 }),
];
