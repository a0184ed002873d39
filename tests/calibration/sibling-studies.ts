// Studies in which one parent has many children, with the ways in which their design can go wrong.
import { RunBuilder } from "../../src/model/run-builder.js";
import { drawWeighted, normal } from "../../src/stats/random.js";
import { addTasks, average, RUN_HEADER, shuffled, times, withOdds } from "./simulation.js";

export const DEFAULT_WORLD = {
  /** The odds ratio of each run. */
  oddsRatios: [1],
  /** The SD of the runs' log odds ratios around those. */
  betweenRuns: 0,
  draws: 30,
  failures: 40,
  targets: 1,
  repair: 0.15,
  /** The SD of the log odds of repair, between tasks. */
  difficulty: 0,
  /** Whether all runs work through one sheet of targets. */
  oneSheet: false,
  /** Whether each run gives the parent a name of its own. */
  renamed: false,
  /** How often a child is run on its target. Every other task is run once. */
  targetRepeats: 1,
  /** The children that each draw serves within a run, and the order in which they come. */
  arms: 1,
  order: "by draw" as "by draw" | "by arm" | "shuffled",
  /** A target's weight in the draw is its odds of repair, to this power. */
  liking: 0,
  /** What becomes of a child that repairs no target: it is evaluated no further, or never logged. */
  onFailure: "evaluate" as "evaluate" | "stop" | "drop",
  draw: "random",
};
export type World = typeof DEFAULT_WORLD;

const PASSES = 10;
const CATEGORIES = 4;

function sheetOf(world: World, ease: number[], random): number[][] {
  const weights = ease.map((odds) => odds ** world.liking);
  const draws = times(world.draws, () =>
    world.targets === 1
      ? [drawWeighted(weights, random)]
      : shuffled([...ease.keys()], random).slice(0, world.targets),
  );
  if (world.order === "by arm") return times(world.arms, () => draws).flat();
  const byDraw = draws.flatMap((targets) => times(world.arms, () => targets));
  return world.order === "shuffled" ? shuffled(byDraw, random) : byDraw;
}

function runOf(name: string, sheet: number[][], chanceOf, world: World, random) {
  const builder = new RunBuilder();
  const parent = world.renamed ? `seed-${name}` : "parent";
  const tasks = addTasks(builder, world.failures + PASSES);
  for (const task of tasks) {
    builder.tasks[task].category = `c${task % CATEGORIES}`;
    builder.agent(parent).outcomes.push({ task, score: Number(task >= world.failures) });
  }
  for (const [step, targets] of sheet.entries()) {
    const scores = tasks.map((task) => {
      const chance = task < world.failures ? chanceOf(task, targets.includes(task)) : 0.85;
      return Number(random.uniform() < chance);
    });
    const fate = targets.some((task) => scores[task] === 1) ? "evaluate" : world.onFailure;
    if (fate === "drop") continue;
    const child = `c${step}`;
    for (const task of fate === "stop" ? targets : tasks) {
      builder.agent(child).outcomes.push({ task, score: scores[task] });
    }
    for (let again = 1; again < world.targetRepeats; again++) {
      const [task] = targets;
      const score = Number(random.uniform() < chanceOf(task, true));
      builder.agent(child).outcomes.push({ task, score, repeat: builder.label(String(again)) });
    }
    builder.revisions.push({ step, parent, child, targets, viable: true });
  }
  return builder.build({ ...RUN_HEADER, name, draw: world.draw });
}

/** The runs, and for each the mean chance of repair as a target minus that as another failure. */
export function simulateStudy(world: World, random) {
  const ease = times(world.failures, () => Math.exp(world.difficulty * normal(random)));
  const commonSheet = sheetOf(world, ease, random);
  const runs = [];
  const gaps: number[] = [];
  for (const [index, typical] of world.oddsRatios.entries()) {
    const oddsRatio = typical * Math.exp(world.betweenRuns * normal(random));
    const chanceOf = (task: number, isTarget: boolean) =>
      withOdds(world.repair, ease[task] * (isTarget ? oddsRatio : 1));
    const sheet = world.oneSheet ? commonSheet : sheetOf(world, ease, random);
    runs.push(runOf(`r${index}`, sheet, chanceOf, world, random));
    gaps.push(average(ease.map((_, task) => chanceOf(task, true) - chanceOf(task, false))));
  }
  return { runs, gaps };
}
