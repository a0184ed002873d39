// Whether the order of the tasks matters, and what share of the loss a mitigation wins back.
import { concludes, covers, naive, rejects, type Scenario } from "./judge.js";
import { analyzeStudy, simulateTotals, standing, streamScenario } from "./stream-studies.js";

const SECTION = "Task order";
const MEAN_POINTS = 50;
const ORDER_EFFECT = "Order effect";

/** `runs` and `sds` are for the default order and then the shuffled one, which costs `loss` points. */
function orderEffect(name: string, { runs, sds, loss = 0 }): Scenario {
  return streamScenario(SECTION, name, async (random, seed) => {
    const totals = ["default", "shuffled"].flatMap((order, index) =>
      simulateTotals(random, {
        system: "memory",
        order,
        runs: runs[index],
        mean: MEAN_POINTS - index * loss,
        sd: sds[index],
      }),
    );
    const [effect] = (await analyzeStudy({ totals }, {}, seed)).orderEffects;
    return [
      concludes(ORDER_EFFECT, effect.verdict, loss > 0 ? ["harm"] : []),
      covers("Order effect's interval", standing(effect, effect.cautiousInterval), -loss),
      naive(rejects("Welch's test", effect.p, loss > 0)),
    ];
  });
}

/** Shuffling costs the plain system `loss` points. */
function closure(name: string, { runs, loss, share = 0.3, plainSd = 2, mitigatedSd = 2 }) {
  const mitigatedMean = MEAN_POINTS - (1 - share) * loss;
  const cells = [
    { system: "plain", order: "default", runs, mean: MEAN_POINTS, sd: plainSd },
    { system: "plain", order: "shuffled", runs, mean: MEAN_POINTS - loss, sd: plainSd },
    { system: "mitigated", order: "shuffled", runs, mean: mitigatedMean, sd: mitigatedSd },
  ];
  return streamScenario(SECTION, name, async (random, seed) => {
    const totals = cells.flatMap((cell) => simulateTotals(random, cell));
    const { closures } = await analyzeStudy({ totals }, { mitigation: "mitigated=plain" }, seed);
    return [covers("Share of degradation closed", closures[0].fiellerInterval, share)];
  });
}

export const TASK_ORDER: Scenario[] = [
  orderEffect("3 runs an order", { runs: [3, 3], sds: [2, 2] }),
  orderEffect("3 runs an order, twice the SD when shuffled", { runs: [3, 3], sds: [2, 4] }),
  orderEffect("3 runs an order, five times the SD when shuffled", { runs: [3, 3], sds: [1, 5] }),
  orderEffect("2 runs an order, five times the SD when shuffled", { runs: [2, 2], sds: [1, 5] }),
  orderEffect("5 runs an order, five times the SD when shuffled", { runs: [5, 5], sds: [1, 5] }),
  orderEffect("10 runs in one order, 5 in the other", { runs: [10, 5], sds: [2, 4] }),
  orderEffect("10 runs in one order, 3 in the other", { runs: [10, 3], sds: [2, 4] }),
  {
    ...orderEffect("3 runs an order, a loss of 10 points", { runs: [3, 3], sds: [2, 2], loss: 10 }),
    leastPower: { [ORDER_EFFECT]: 0.8 },
  },
  closure("Degradation of 10 points, 3 runs", { runs: 3, loss: 10 }),
  closure("Degradation of 3 points, 3 runs", { runs: 3, loss: 3 }),
  closure("Degradation of 10 points, 3 runs, unequal SDs", {
    runs: 3,
    loss: 10,
    plainSd: 1,
    mitigatedSd: 4,
  }),
  closure("Degradation of 10 points, 2 runs", { runs: 2, loss: 10 }),
  closure("Degradation of 1.5 points, 5 runs, a steady mitigation that does nothing", {
    runs: 5,
    loss: 1.5,
    share: 0,
    mitigatedSd: 0.5,
  }),
];
