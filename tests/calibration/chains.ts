// Chains of three steps that share their chain's ease, for a system with a memory and one without.
import type { StreamsEntry } from "../../src/analysis/streams/compute.js";
import { normalCdf, normalQuantile } from "../../src/stats/libraries.js";
import { normal } from "../../src/stats/random.js";
import { concludes, covers, naive, rejects, type Scenario } from "./judge.js";
import { average, times } from "./simulation.js";
import { analyzeStudy, episode, standing, streamScenario } from "./stream-studies.js";

const STEPS = 3;
const GRID_POINTS = 200;

const DEFAULT_WORLD = {
  chains: 40,
  runs: 3,
  /** The SD of what moves a whole run. */
  luck: 0,
  /** The SD of how well a system suits a chain. */
  fit: 0,
  meanEase: 0.8,
  /** What the memory adds to the ease. */
  gain: 0,
};
type World = typeof DEFAULT_WORLD;

/** The baseline's chance of passing this many steps of a chain, averaged over a grid of normal quantiles. */
function trueAccuracy({ meanEase, fit }: World, steps: number) {
  const chances = times(GRID_POINTS, (point) => {
    const deviation = Math.hypot(1, fit) * normalQuantile((point + 0.5) / GRID_POINTS);
    return normalCdf(meanEase + deviation) ** steps;
  });
  return average(chances);
}

function simulateSystem(system: string, chainEase: number[], world: World, random) {
  const gain = system === "memory" ? world.gain : 0;
  const systemEase = chainEase.map((ease) => ease + world.fit * normal(random) + gain);
  const runs = times(world.runs, (run) => {
    const runLuck = world.luck * normal(random);
    return systemEase.flatMap((ease, chain) =>
      times(STEPS, (step) => {
        const keys = { system, run: `${run}`, task: STEPS * chain + step, chain: `${chain}`, step };
        return episode(random, ease + runLuck, keys);
      }),
    );
  });
  return runs.flat();
}

function judgeComparisons({ chainComparisons }: StreamsEntry, world: World) {
  const [byChain, , byStep] = chainComparisons;
  const trueAnswers = world.gain > 0 ? ["yes" as const] : [];
  const verdicts = [
    concludes("Chain accuracy", byChain.verdict, trueAnswers),
    concludes("Step accuracy", byStep.verdict, trueAnswers),
  ];
  if (world.gain > 0) return verdicts;
  return [
    ...verdicts,
    covers("Difference in chain accuracy", standing(byChain, byChain.interval), 0),
    covers("Difference in step accuracy", standing(byStep, byStep.interval), 0),
    naive(rejects("Step accuracy: chains alone, ignoring runs", byStep.p)),
  ];
}

function scenario(name: string, changes: Partial<World>): Scenario {
  const world = { ...DEFAULT_WORLD, ...changes };
  const trueByChain = trueAccuracy(world, STEPS);
  const trueByStep = trueAccuracy(world, 1);
  return streamScenario("Chains", name, async (random, seed) => {
    const chainEase = times(world.chains, () => world.meanEase + normal(random));
    const episodes = ["memory", "none"].flatMap((system) =>
      simulateSystem(system, chainEase, world, random),
    );
    const result = await analyzeStudy({ episodes }, { baseline: "none" }, seed);
    const comparisons = judgeComparisons(result, world);
    // A rate's interval is stated to hold for its own runs, so it is checked where runs are alike.
    if (world.luck > 0) return comparisons;
    const { chainAccuracy, stepAccuracy } = result.chains[1];
    return [
      ...comparisons,
      covers("Chain accuracy's interval", chainAccuracy!.interval, trueByChain),
      covers("Step accuracy's interval", stepAccuracy!.interval, trueByStep),
    ];
  });
}

export const CHAINS: Scenario[] = [
  scenario("25 chains, 1 lucky run", { chains: 25, runs: 1, luck: 0.3 }),
  scenario("12 chains, 1 run", { chains: 12, runs: 1 }),
  scenario("40 chains, few solved, 1 run", { runs: 1, meanEase: -0.7 }),
  scenario("8 chains, few solved, 3 runs", { chains: 8, meanEase: -0.7, fit: 0.7 }),
  scenario("12 chains, 3 runs", { chains: 12 }),
  scenario("12 chains, 3 lucky runs", { chains: 12, luck: 0.3 }),
  scenario("12 chains that suit one system, 3 lucky runs", { chains: 12, luck: 0.2, fit: 0.7 }),
  scenario("10 chains that suit one system, 6 lucky runs", {
    chains: 10,
    runs: 6,
    luck: 0.5,
    fit: 0.7,
  }),
  {
    ...scenario("16 chains, 4 runs, a real gain", { chains: 16, runs: 4, gain: 1.5 }),
    leastPower: { "Chain accuracy": 0.6, "Step accuracy": 0.6 },
  },
];
