// Chains of three steps that share their chain's ease, for a system with a memory and one without.
import { normalCdf, normalQuantile } from "../../src/stats/libraries.js";
import { normal } from "../../src/stats/random.js";
import { covers, rejects, standingOf } from "./judge.js";
import { average, times } from "./simulation.js";
import { analyzeStudy, episode, streamScenario } from "./stream-studies.js";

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

/** The baseline's chance of solving a whole chain, averaged over a grid of normal quantiles. */
function trueChainAccuracy({ meanEase, fit }: World) {
  const chances = times(GRID_POINTS, (point) => {
    const deviation = Math.hypot(1, fit) * normalQuantile((point + 0.5) / GRID_POINTS);
    return normalCdf(meanEase + deviation) ** STEPS;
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
        const keys = { system, run: `${run}`, task: `${chain}.${step}`, chain: `${chain}`, step };
        return episode(random, ease + runLuck, keys);
      }),
    );
  });
  return runs.flat();
}

function judge(result, world: World, trueAccuracy: number) {
  const [byChain, , byStep] = result.chainComparisons;
  function judgeTest(method, comparison) {
    // With several runs the verdict rests on more than the p over chains.
    if (world.runs > 1) return rejects(method, comparison.significant ? 0 : 1);
    return rejects(method, comparison.p, standingOf(result, ["single-run"]));
  }

  const answers = [judgeTest("Chain accuracy", byChain), judgeTest("Step accuracy", byStep)];
  if (world.runs > 1 && world.luck > 0) {
    answers.push(rejects("Step accuracy: chains alone, ignoring runs", byStep.p, "naive"));
  }
  if (world.gain === 0) {
    const standing = standingOf(result, ["few-chains", "single-run"]);
    answers.push(covers("Difference in chain accuracy", byChain.interval, 0, standing));
  }
  // A rate's interval is stated to hold for its own runs, so it is checked where runs are alike.
  if (world.luck === 0) {
    const { interval } = result.chains[1].chainAccuracy;
    const standing = standingOf(result, ["few-chains"]);
    answers.push(covers("Chain accuracy's interval", interval, trueAccuracy, standing));
  }
  return answers;
}

function scenario(name: string, changes: Partial<World>) {
  const world = { ...DEFAULT_WORLD, ...changes };
  const trueAccuracy = trueChainAccuracy(world);
  const truth = world.gain === 0 ? "null" : "effect";
  return streamScenario("Chains", name, truth, async (random, seed) => {
    const chainEase = times(world.chains, () => world.meanEase + normal(random));
    const episodes = ["memory", "none"].flatMap((system) =>
      simulateSystem(system, chainEase, world, random),
    );
    const result = await analyzeStudy({ episodes }, { baseline: "none" }, seed);
    return judge(result, world, trueAccuracy);
  });
}

export const CHAINS = [
  scenario("50 chains, 1 run", { chains: 50, runs: 1 }),
  scenario("50 chains, 1 lucky run", { chains: 50, runs: 1, luck: 0.3 }),
  scenario("12 chains, 1 run", { chains: 12, runs: 1 }),
  scenario("40 chains, few solved, 1 run", { runs: 1, meanEase: -0.7 }),
  scenario("40 chains, 3 runs", {}),
  scenario("40 chains, 3 lucky runs", { luck: 0.3 }),
  scenario("40 chains that suit one system, 3 lucky runs", { luck: 0.2, fit: 0.7 }),
  scenario("40 chains, 3 runs, a real gain", { gain: 0.6 }),
];
