// Whether tasks get harder along the stream, when tasks of one template are alike.
import { normal } from "../../src/stats/random.js";
import { rejects, standingOf } from "./judge.js";
import { times } from "./simulation.js";
import { analyzeStudy, episode, streamScenario } from "./stream-studies.js";

const RUNS = 3;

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
      const keys = { system: "none", run: `${run}`, task: `${position}`, position, template };
      return episode(random, ease, keys);
    }),
  );
  return runs.flat();
}

function scenario(name: string, changes: Partial<World>) {
  const world = { ...DEFAULT_WORLD, ...changes };
  const truth = world.slope === 0 ? "null" : "effect";
  return streamScenario("Curricula", name, truth, async (random, seed) => {
    const episodes = simulateEpisodes(world, random);
    const result = await analyzeStudy({ episodes }, { baseline: "none" }, seed);
    const standing = standingOf(result, ["no-templates"]);
    return [rejects("Trend along the stream", result.curricula[0].p, standing)];
  });
}

export const CURRICULA = [
  scenario("60 independent tasks", { templateSizes: times(60, () => 1), templatesGiven: false }),
  scenario("6 templates of 5 tasks", { templateSizes: times(6, () => 5) }),
  scenario("20 templates of 5 tasks, in blocks", {}),
  scenario("20 templates of 5 tasks, not given", { templatesGiven: false }),
  scenario("Templates of 1 and 8 tasks, shuffled", {
    templateSizes: times(24, (template) => (template % 2 ? 1 : 8)),
    shuffled: true,
    easeSd: 0.2,
  }),
  scenario("20 templates that get harder", { slope: -2.5 }),
];
