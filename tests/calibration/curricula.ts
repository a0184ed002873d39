// Whether tasks get harder along the stream, when tasks of one template are alike.
import { normal } from "../../src/stats/random.js";
import { concludes, naive, rejects, type Scenario } from "./judge.js";
import { times } from "./simulation.js";
import { analyzeStudy, episode, streamScenario } from "./stream-studies.js";

const RUNS = 2;
const TREND = "Trend along the stream";

const DEFAULT_WORLD = {
  templateSizes: times(20, () => 5),
  /** Whether the tasks come in a random order, and not template by template. */
  shuffled: false,
  /** Whether the analysis is told each task's template. */
  templatesGiven: true,
  easeSd: 1,
  /** The change in ease from the start of the stream to its end. */
  slope: 0,
};
type World = typeof DEFAULT_WORLD;

function simulateEpisodes(world: World, random) {
  const { templateSizes } = world;
  const tasks = templateSizes.flatMap((size, template) => {
    const trend = world.slope * (template / templateSizes.length - 0.5);
    const ease = world.easeSd * normal(random) + trend;
    return times(size, () => ({
      template: world.templatesGiven ? `${template}` : undefined,
      ease,
      sortKey: world.shuffled ? random.uniform() : template,
    }));
  });
  tasks.sort((a, b) => a.sortKey - b.sortKey);
  const runs = times(RUNS, (run) =>
    tasks.map(({ template, ease }, position) => {
      const keys = { system: "none", run: `${run}`, task: position, position, template };
      return episode(random, ease, keys);
    }),
  );
  return runs.flat();
}

function scenario(name: string, changes: Partial<World>): Scenario {
  const world = { ...DEFAULT_WORLD, ...changes };
  return streamScenario("Curricula", name, async (random, seed) => {
    const episodes = simulateEpisodes(world, random);
    const [curriculum] = (await analyzeStudy({ episodes }, { baseline: "none" }, seed)).curricula;
    const judgement = concludes(TREND, curriculum.verdict, world.slope === 0 ? [] : ["yes"]);
    if (world.templatesGiven) return [judgement];
    return [judgement, naive(rejects("Tasks taken as independent", curriculum.p))];
  });
}

export const CURRICULA: Scenario[] = [
  scenario("60 tasks, each its own template", { templateSizes: times(60, () => 1) }),
  scenario("6 templates of 5 tasks", { templateSizes: times(6, () => 5) }),
  scenario("20 templates of 5 tasks, in blocks", {}),
  scenario("20 templates of 5 tasks, not given", { templatesGiven: false }),
  scenario("Templates of 1 and 8 tasks, shuffled", {
    templateSizes: times(24, (template) => (template % 2 ? 1 : 8)),
    shuffled: true,
    easeSd: 0.2,
  }),
  { ...scenario("20 templates that get harder", { slope: -2.5 }), leastPower: { [TREND]: 0.6 } },
];
