// Several systems, groups and orders in one report, judged on whether it claims anything false.
import type { StreamsEntry } from "../../src/analysis/streams/compute.js";
import { normal, type Random } from "../../src/stats/random.js";
import { claims, concludes, naive, type Judgement, type Scenario } from "./judge.js";
import { shuffled, times } from "./simulation.js";
import { analyzeStudy, episode, simulateTotals, streamScenario } from "./stream-studies.js";

const SECTION = "Whole reports on streams";
const ANY_CLAIM = "Any false claim in the report";
const REAL_GAIN = "The real gain, over all groups";
const ORDERS = ["default", "shuffled"];
const GROUPS = ["shop", "forum", "map"];

const DEFAULT_WORLD = {
  runs: 3,
  sds: { none: 2, first: 2, second: 2 },
  /** What the first system gains, in every group and order. */
  gain: 0,
  groups: GROUPS.slice(0, 2),
  /** What every system loses when shuffled, the baseline too. */
  orderLoss: 0,
  baselineOrders: ORDERS,
};
type World = typeof DEFAULT_WORLD;

function simulateReport(world: World, random: Random) {
  return Object.entries(world.sds).flatMap(([system, sd]) => {
    const orders = system === "none" ? world.baselineOrders : ORDERS;
    return orders.flatMap((order) => {
      const gain = system === "first" ? world.gain : 0;
      const mean = 50 + gain - (order === "default" ? 0 : world.orderLoss);
      return world.groups.flatMap((group) =>
        simulateTotals(random, { system, order, group, runs: world.runs, mean, sd }),
      );
    });
  });
}

/** `tests` are those whose null is true. */
function judgeNulls(tests: StreamsEntry["comparisons" | "curricula"][number][]): Judgement[] {
  const answers = tests.map(({ verdict }) => verdict!.answer);
  const isAnswered = answers.some((answer) => answer !== "cant-tell");
  const isClaimed = answers.includes("yes") || answers.includes("harm");
  const anySignificant = tests.some(({ significant }) => significant);
  return [
    claims(ANY_CLAIM, isAnswered ? isClaimed : undefined, false),
    naive(claims("Any unadjusted p of 0.05 or less", anySignificant, false)),
  ];
}

function fromTotals(name: string, changes: Partial<World>): Scenario {
  const world = { ...DEFAULT_WORLD, ...changes };
  return streamScenario(SECTION, name, async (random, seed) => {
    const totals = simulateReport(world, random);
    const { comparisons, orderEffects } = await analyzeStudy(
      { totals },
      { baseline: "none" },
      seed,
    );
    const nulls = comparisons.filter(({ system }) => system !== "first" || world.gain === 0);
    const judgements = judgeNulls(world.orderLoss === 0 ? [...nulls, ...orderEffects] : nulls);
    if (world.gain === 0) return judgements;
    const overall = comparisons.find(({ system, group }) => system === "first" && group === "all");
    return [...judgements, concludes(REAL_GAIN, overall!.verdict, ["yes"])];
  });
}

/** Three lucky runs of ten chains of two steps, which an order moves whole. */
function simulateChains(random: Random) {
  const chainEase = times(10, () => 0.5 + normal(random));
  return ORDERS.flatMap((order) => {
    const sequence = shuffled([...chainEase.keys()], random);
    const runOf = (system: string, run: string) => {
      const luck = 0.3 * normal(random);
      return times(2 * sequence.length, (position) => {
        const chain = sequence[Math.floor(position / 2)];
        const step = position % 2;
        const keys = {
          system,
          order,
          run,
          position,
          step,
          chain: `${chain}`,
          task: 2 * chain + step,
        };
        return episode(random, chainEase[chain] + luck, keys);
      });
    };
    return ["none", "first"].flatMap((system) => times(3, (run) => runOf(system, `${run}`)).flat());
  });
}

const everyKindOfTest = streamScenario(
  SECTION,
  "Comparisons, orders, trends and chains; no difference",
  async (random, seed) => {
    const episodes = simulateChains(random);
    const result = await analyzeStudy({ episodes }, { baseline: "none" }, seed, 599);
    const { comparisons, orderEffects, curricula, chainComparisons } = result;
    return judgeNulls([...comparisons, ...orderEffects, ...curricula, ...chainComparisons]);
  },
);

export const WHOLE_REPORTS: Scenario[] = [
  {
    ...fromTotals("3 systems, 3 groups, 2 orders, 3 runs; no difference", { groups: GROUPS }),
    quickStudies: 250,
  },
  fromTotals("Memories vary five times as much as the baseline; no difference", {
    sds: { none: 1, first: 5, second: 5 },
  }),
  fromTotals("Shuffling costs every system, and the baseline was not shuffled", {
    runs: 5,
    orderLoss: 10,
    baselineOrders: ["default"],
  }),
  everyKindOfTest,
  {
    ...fromTotals("5 runs; one system gains 8 points", { runs: 5, gain: 8 }),
    leastPower: { [REAL_GAIN]: 0.8 },
    quickStudies: 250,
  },
];
