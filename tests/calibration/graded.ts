// Directedness and spread where scores are graded, on any scale and in either direction.
import { RunBuilder } from "../../src/model/run-builder.js";
import { drawWeighted, normal, randomStream } from "../../src/stats/random.js";
import { analyzeRun } from "../support/engine.js";
import { claims, concludes, covers, naive, rejects, type Scenario } from "./judge.js";
import { addTasks, RUN_HEADER, shuffled } from "./simulation.js";

const DEFAULT_WORLD = {
  revisions: 30,
  targets: 1,
  /** What an edit adds to the target's score, and to the rest of its category. */
  effect: 0,
  spread: 0,
  /** Whether a task's change is mostly small, and now and then a large gain. */
  skewed: false,
  /** If above 0, scores stand still but for this chance of a gain of 1, to which the effect adds. */
  jumpChance: 0,
  /** The weight of every eighth task in the draw. The rest have 1. */
  weight: 1,
  /** Scores are multiplied by this. Where it is negative, lower is better. */
  scale: 1,
};
type World = typeof DEFAULT_WORLD;

const TASKS = 32;
const CATEGORIES = 4;
const NOISE = 0.1;
const PASS_MARK = 0.7;
const RESAMPLES = 199;

function noiseOf(world: World, random): number {
  return NOISE * (world.skewed ? -Math.log1p(-random.uniform()) - 1 : normal(random));
}

function changeOf(effect: number, world: World, random): number {
  if (world.jumpChance === 0) return effect + noiseOf(world, random);
  return Number(random.uniform() < world.jumpChance + effect);
}

function effectOn(task: number, targets: number[], world: World): number {
  if (targets.includes(task)) return world.effect;
  return task % CATEGORIES === targets[0] % CATEGORIES ? world.spread : 0;
}

function simulateRun(world: World, random) {
  const builder = new RunBuilder();
  const tasks = addTasks(builder, TASKS);
  const skills = tasks.map(() => 0.2 + 0.5 * random.uniform());
  const weightOf = (task: number) => (task % 8 === 0 ? world.weight : 1);
  const evaluate = (agent: string, effectAt: (task: number) => number) =>
    tasks.map((task) => {
      const score = skills[task] + changeOf(effectAt(task), world, random);
      builder
        .agent(agent)
        .outcomes.push({ task, score: world.scale * score, weight: weightOf(task) });
      return score;
    });
  for (const task of tasks) builder.tasks[task].category = `c${task % CATEGORIES}`;
  const parentScores = evaluate("parent", () => 0);
  const pool = tasks.filter((task) => parentScores[task] < PASS_MARK);
  for (let step = 0; step < world.revisions; step++) {
    const targets =
      world.targets === 1
        ? [pool[drawWeighted(pool.map(weightOf), random)]]
        : shuffled(pool, random).slice(0, world.targets);
    evaluate(`c${step}`, (task) => effectOn(task, targets, world));
    builder.revisions.push({ step, parent: "parent", child: `c${step}`, targets, viable: true });
  }
  return builder.build({ ...RUN_HEADER, draw: "random" });
}

async function study(world: World, seed: number) {
  const run = simulateRun(world, randomStream(seed, "calibration.graded"));
  const unit = Math.abs(world.scale);
  const scoreMargin = unit * (world.effect - world.spread / 2 || 0.1);
  const analyses = [
    { id: "d", kind: "directedness", scoreMargin },
    { id: "s", kind: "spread" },
  ];
  const input = { passAt: world.scale * PASS_MARK, lowerIsBetter: world.scale < 0 };
  const { pooled } = await analyzeRun(run, { seed, resamples: RESAMPLES, analyses }, input);
  const { verdict, scores, amongSiblings, p } = pooled.directedness;
  const isDirected = world.effect > 0;
  const judgements = [
    concludes("Directedness", verdict, isDirected ? ["yes"] : ["ruled-out"]),
    rejects("Among siblings", amongSiblings?.p, isDirected),
    naive(rejects("Pass or fail", p, isDirected)),
  ];
  if (world.spread === 0) {
    judgements.push(
      covers("Difference", scores?.interval, unit * world.effect),
      claims("Margin ruled out", scores.equivalence?.ruledOut, !isDirected),
    );
  }
  if (world.targets > 1) return judgements;
  return [
    ...judgements,
    concludes("Spread", pooled.spread.verdict, world.spread > 0 ? ["yes"] : []),
    covers("Spread", pooled.spread.scores?.interval, unit * world.spread),
  ];
}

function scenario(name: string, changes: Partial<World>, gates: Partial<Scenario> = {}): Scenario {
  const world = { ...DEFAULT_WORLD, ...changes };
  return { section: "Graded scores", name, study: (seed) => study(world, seed), ...gates };
}

export const GRADED = [
  scenario("A blind editor", {}, { quickStudies: 250 }),
  scenario("A blind editor, skewed changes, 10 revisions", { skewed: true, revisions: 10 }),
  scenario("A blind editor, 5 targets a revision", { targets: 5, revisions: 15 }),
  scenario("A blind editor, unequal weights", { weight: 20 }),
  scenario("The target gains 0.06, unequal weights", { weight: 20, effect: 0.06 }),
  scenario("The target gains 0.06, where others hardly ever gain", {
    jumpChance: 0.002,
    effect: 0.06,
  }),
  scenario("The target gains 0.06", { effect: 0.06 }, { leastPower: { Directedness: 0.7 } }),
  scenario("The target gains 0.06, skewed changes, 10 revisions", {
    effect: 0.06,
    skewed: true,
    revisions: 10,
  }),
  scenario("A blind editor, rare large gains", { jumpChance: 0.05, revisions: 20 }),
  scenario("The target gains 0.06, by rare large gains", {
    jumpChance: 0.05,
    effect: 0.06,
    revisions: 20,
  }),
  scenario("The same with 4 targets a revision", {
    jumpChance: 0.03,
    effect: 0.03,
    targets: 4,
    revisions: 8,
  }),
  scenario(
    "A gain in thousands, where lower is better",
    { effect: 0.06, scale: -5000 },
    { leastPower: { Directedness: 0.7 } },
  ),
  scenario(
    "The whole category gains 0.05",
    { effect: 0.05, spread: 0.05 },
    { leastPower: { Spread: 0.9 } },
  ),
];
