// A system with a memory against a baseline without one, over several runs of each.
import { normalQuantile } from "../../src/stats/libraries.js";
import { normal } from "../../src/stats/random.js";
import { twoSidedP, welch } from "../../src/stats/t-test.js";
import { concludes, covers, naive, rejects, type Scenario } from "./judge.js";
import { times } from "./simulation.js";
import { analyzeStudy, episode, standing, streamScenario } from "./stream-studies.js";
import { WHOLE_REPORTS } from "./whole-reports.js";

const VERDICT = "Verdict over runs";

const DEFAULT_WORLD = {
  runs: { memory: 3, none: 3 },
  templates: 25,
  tasksPerTemplate: 1,
  /** The SD of what moves a whole run. */
  luck: { memory: 0, none: 0 },
  /**
   * The SD of how well a system suits a template. It makes the truth for these tasks differ from
   * the truth for tasks of their kind.
   */
  fit: 0,
  gainPoints: 0,
};
type World = typeof DEFAULT_WORLD;

function simulateSystem(system: "memory" | "none", templateEase: number[], world: World, random) {
  const luck = world.luck[system];
  const gainPoints = system === "memory" ? world.gainPoints : 0;
  const lift = normalQuantile(0.5 + gainPoints / 100) * Math.hypot(1, 1, luck, world.fit);
  const systemEase = templateEase.map((ease) => ease + lift + world.fit * normal(random));
  const runs = times(world.runs[system], (run) => {
    const runLuck = luck * normal(random);
    return times(world.templates * world.tasksPerTemplate, (task) => {
      const template = Math.floor(task / world.tasksPerTemplate);
      const keys = { system, run: `${run}`, task, template: `${template}` };
      return episode(random, systemEase[template] + runLuck, keys);
    });
  });
  return runs.flat();
}

async function study(world: World, random, seed: number) {
  const templateEase = times(world.templates, () => normal(random));
  const memoryEpisodes = simulateSystem("memory", templateEase, world, random);
  const baselineEpisodes = simulateSystem("none", templateEase, world, random);
  const episodes = [...memoryEpisodes, ...baselineEpisodes];
  const result = await analyzeStudy({ episodes }, { baseline: "none" }, seed, 100);
  const [comparison] = result.comparisons;
  const { gainPoints } = world;
  const withTasks = covers("Interval over runs and tasks", comparison.interval, gainPoints);
  // The tests over runs are about these tasks, on which a fit makes the null false.
  if (world.fit > 0) return [withTasks];
  // A gain's size on these tasks is not its size on tasks of their kind.
  if (gainPoints > 0) return [concludes(VERDICT, comparison.verdict, ["yes"]), withTasks];

  const scoresOf = (side) => side.map(({ score }) => score);
  const pooled = welch(scoresOf(memoryEpisodes), scoresOf(baselineEpisodes));
  return [
    concludes(VERDICT, comparison.verdict),
    covers("Interval over runs", standing(comparison, comparison.cautiousInterval), 0),
    withTasks,
    naive(rejects("Welch's test over runs", comparison.p)),
    naive(rejects("Student's test over runs", comparison.studentP)),
    naive(rejects("Episodes taken as independent", pooled && twoSidedP(pooled))),
  ];
}

function scenario(name: string, changes: Partial<World>): Scenario {
  const world = { ...DEFAULT_WORLD, ...changes };
  return streamScenario("Streams against a baseline", name, (random, seed) =>
    study(world, random, seed),
  );
}

export const BASELINES: Scenario[] = [
  ...WHOLE_REPORTS,
  scenario("3 runs, 25 tasks, unequal difficulty", {}),
  scenario("3 runs, 25 tasks, lucky runs", { luck: { memory: 0.4, none: 0.4 } }),
  scenario("3 runs, 25 tasks, only the memory's runs lucky", { luck: { memory: 0.25, none: 0 } }),
  scenario("3 runs, 25 tasks, the memory's runs far more variable", {
    luck: { memory: 0.8, none: 0 },
  }),
  scenario("2 runs, 20 tasks", { runs: { memory: 2, none: 2 }, templates: 20 }),
  scenario("2 runs against 6, lucky runs", {
    runs: { memory: 2, none: 6 },
    luck: { memory: 0.4, none: 0.2 },
  }),
  scenario("3 runs, 20 templates that suit one system", {
    templates: 20,
    tasksPerTemplate: 3,
    fit: 0.7,
    luck: { memory: 0.2, none: 0.2 },
  }),
  scenario("3 runs, 6 templates that suit one system", {
    templates: 6,
    tasksPerTemplate: 6,
    fit: 1,
  }),
  {
    ...scenario("5 runs, 40 tasks, a gain of 16 points", {
      runs: { memory: 5, none: 5 },
      templates: 40,
      gainPoints: 16,
    }),
    leastPower: { [VERDICT]: 0.75 },
  },
];
