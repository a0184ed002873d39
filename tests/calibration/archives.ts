// Archives whose targets are drawn at random.
import { RunBuilder } from "../../src/model/run-builder.js";
import { hypergeometric } from "../../src/stats/discrete.js";
import { exactTest } from "../../src/stats/exact-test.js";
import { drawWeighted, normal, randomStream } from "../../src/stats/random.js";
import { analyzeRun } from "../support/engine.js";
import { concludes, covers, naive, rejects, type Scenario } from "./judge.js";
import { addTasks, average, RESAMPLES, RUN_HEADER, sum, times, withOdds } from "./simulation.js";

const DEFAULT_WORLD = {
  revisions: 60,
  tasks: 40,
  repair: 0.15,
  breakage: 0.15,
  oddsRatio: 1,
  spreadOddsRatio: 1,
  /** The SD of the log odds of repair, between tasks. */
  difficulty: 0,
  /** The same, between children. */
  quality: 0,
  /** The chance that an evaluation gives the wrong verdict. */
  noise: 0,
  /** Whether a child that does badly on the first tasks is evaluated no further. */
  staged: false,
  /** Whether parents are chosen by their scores, as DGM chooses them. */
  adaptive: false,
};
type World = typeof DEFAULT_WORLD;

const CATEGORIES = 4;
const FIRST_STAGE = { tasks: 10, passMark: 0.4 };
const SEED_PASS_RATE = 0.45;

/** An agent's skills are what it can truly do, and its scores are what the evaluation saw. */
function simulateAgent(id, chances, staged, world: World, random) {
  const skills = chances.map((chance) => random.uniform() < chance);
  const fullScores = skills.map((skill) => {
    const misjudged = random.uniform() < world.noise;
    return Number(skill !== misjudged);
  });
  const firstScores = fullScores.slice(0, FIRST_STAGE.tasks);
  const stopped = staged && average(firstScores) < FIRST_STAGE.passMark;
  return { id, skills, scores: stopped ? firstScores : fullScores, children: 0 };
}

/** DGM's weight for a parent: it grows with the score, and shrinks with the number of children. */
function appealOf({ scores, children }) {
  return 1 / (1 + Math.exp(5 - 10 * average(scores))) / (1 + children);
}

/** The factor by which showing the target multiplies the odds of repairing this task. */
function boostOf(task, target, world: World) {
  if (task === target) return world.oddsRatio;
  return task % CATEGORIES === target % CATEGORIES ? world.spreadOddsRatio : 1;
}

/** Grows an archive. Each attempt also records the truth that the analysis is to recover. */
function simulateArchive(world: World, random) {
  const ease = times(world.tasks, () => Math.exp(world.difficulty * normal(random)));
  const seedChances = times(world.tasks, () => SEED_PASS_RATE);
  const agents = [simulateAgent("a0", seedChances, false, world, random)];

  const attempts = times(world.revisions, (step) => {
    const parent = world.adaptive ? agents[drawWeighted(agents.map(appealOf), random)] : agents[0];
    const pool = parent.scores.flatMap((score, task) => (score ? [] : task));
    const target = pool[Math.floor(random.uniform() * pool.length)];
    const quality = Math.exp(world.quality * normal(random));
    const chances = parent.skills.map((skill, task) => {
      if (skill) return 1 - world.breakage;
      return withOdds(world.repair, ease[task] * quality * boostOf(task, target, world));
    });
    const child = simulateAgent(`a${step + 1}`, chances, world.staged, world, random);
    agents.push(child);
    parent.children++;
    const passChances = chances.map((chance) => chance + world.noise * (1 - 2 * chance));
    return { parent, child, pool, target, passChances };
  });
  return { agents, attempts };
}

function runOf({ agents, attempts }, world: World) {
  const builder = new RunBuilder();
  for (const task of addTasks(builder, world.tasks)) {
    builder.tasks[task].category = `c${task % CATEGORIES}`;
  }
  for (const { id, scores } of agents) {
    scores.forEach((score, task) => builder.agent(id).outcomes.push({ task, score }));
  }
  attempts.forEach(({ parent, child, target }, step) => {
    const targets = target === undefined ? [] : [target];
    builder.revisions.push({ step, parent: parent.id, child: child.id, targets, viable: true });
  });
  return builder.build({ ...RUN_HEADER, draw: "random" });
}

const hasTarget = (attempt) => attempt.target !== undefined;

function truthOf(attempts) {
  const targeted = attempts.filter(hasTarget);
  const otherRates = targeted.map(({ pool, target, passChances }) =>
    average(pool.filter((task) => task !== target).map((task) => passChances[task])),
  );
  return {
    targetRate: average(targeted.map(({ target, passChances }) => passChances[target])),
    otherRate: average(otherRates),
  };
}

/** Fisher's test of all targets against all other failures. An unevaluated task is not repaired. */
function pooledFisherP(attempts) {
  const targeted = attempts.filter(hasTarget);
  const repairs = targeted.flatMap(({ pool, child }) =>
    pool.map((task) => child.scores[task] ?? 0),
  );
  const targetsRepaired = targeted.filter(({ target, child }) => child.scores[target]).length;
  const byChance = hypergeometric(repairs.length, sum(repairs), targeted.length);
  return exactTest([byChance], targetsRepaired).p;
}

/** The smallest exact p that someone would see who looked after every revision. */
function smallestRunningP(attemptRecords) {
  let chanceOfCount = [1];
  let targetsRepaired = 0;
  let smallestP = 1;
  for (const { counts } of attemptRecords.filter((record) => record.counts)) {
    const rate = (counts.targetsRepaired + counts.othersRepaired) / (1 + counts.others);
    const before = chanceOfCount;
    chanceOfCount = times(
      before.length + 1,
      (count) => (before[count] ?? 0) * (1 - rate) + (before[count - 1] ?? 0) * rate,
    );
    targetsRepaired += counts.targetsRepaired;
    smallestP = Math.min(smallestP, sum(chanceOfCount.slice(targetsRepaired)));
  }
  return smallestP;
}

function judgeTests(results, attempts, world: World) {
  const { directedness, spread } = results.pooled;
  const isDirected = world.oddsRatio > 1 || world.spreadOddsRatio > 1;
  const isTest = directedness.interpretation === "test";
  const runningP = smallestRunningP(results.analyses[0].attempts);
  return [
    concludes("Directedness", directedness.verdict, isDirected ? ["yes"] : []),
    rejects("Anytime p", directedness.anytimeValid ? directedness.anytimeP : undefined, isDirected),
    rejects(
      "Within the category",
      isTest ? directedness.withinCategory?.p : undefined,
      world.oddsRatio > world.spreadOddsRatio,
    ),
    rejects("Among siblings", directedness.amongSiblings?.p, isDirected),
    concludes("Spread", spread.verdict, world.spreadOddsRatio > 1 ? ["yes"] : []),
    naive(rejects("Exact test, at every step", runningP, isDirected)),
    naive(rejects("Fisher's test, pooled", pooledFisherP(attempts), isDirected)),
  ];
}

function judgeIntervals(results, truth, world: World) {
  const { directedness, spread } = results.pooled;
  const judgements = [];
  // With spread the other failures gain too, so the target has no one odds ratio against them.
  if (world.spreadOddsRatio === 1) {
    // A test without a confidence sequence has ruled out every odds ratio, which is a miss.
    const sequence = directedness.p ? (directedness.confidenceSequence ?? [0, 0]) : undefined;
    const difference = world.oddsRatio === 1 ? 0 : truth.targetRate - truth.otherRate;
    judgements.push(
      covers("Odds ratio", directedness.oddsRatioInterval, world.oddsRatio),
      covers("Confidence sequence", sequence, world.oddsRatio),
      covers("Difference", directedness.differenceInterval, difference),
      covers("Spread", spread.interval, 0),
    );
  }
  // Under staging the tasks compared depend on the outcome, so these have no fixed truth.
  if (!world.staged) {
    judgements.push(
      covers("Target rate", directedness.targetInterval, truth.targetRate),
      covers("Other rate", directedness.otherInterval, truth.otherRate),
    );
  }
  return judgements;
}

const ANALYSES = [
  { id: "d", kind: "directedness" },
  { id: "s", kind: "spread" },
];

function scenario(name: string, changes: Partial<World>, gates: Partial<Scenario> = {}): Scenario {
  const world = { ...DEFAULT_WORLD, ...changes };
  async function study(seed: number) {
    const archive = simulateArchive(world, randomStream(seed, "calibration.archive"));
    const plan = { seed, resamples: RESAMPLES, analyses: ANALYSES };
    const results = await analyzeRun(runOf(archive, world), plan);
    return [
      ...judgeTests(results, archive.attempts, world),
      ...judgeIntervals(results, truthOf(archive.attempts), world),
    ];
  }
  return { section: "Archives", name, study, ...gates };
}

export const ARCHIVES = [
  scenario("8 revisions", { revisions: 8 }),
  scenario("25 revisions", { revisions: 25 }, { quickStudies: 250 }),
  scenario("25 revisions, rare repairs", { revisions: 25, repair: 0.04 }),
  scenario("60 revisions", {}),
  scenario("Unequal tasks and children", { difficulty: 1.5, quality: 1.5 }),
  scenario("Noisy evaluation", { noise: 0.1 }),
  scenario("Staged evaluation", { staged: true, adaptive: true }),
  scenario("Adaptive archive", { adaptive: true, noise: 0.05, difficulty: 1 }),
  scenario("Odds ratio 2", { oddsRatio: 2 }, { leastPower: { Directedness: 0.55 } }),
  scenario(
    "Odds ratio 3 for the whole category",
    { oddsRatio: 3, spreadOddsRatio: 3 },
    { leastPower: { Spread: 0.9 } },
  ),
  scenario(
    "Odds ratio 4.5, and 1.5 in the category",
    { oddsRatio: 4.5, spreadOddsRatio: 1.5 },
    { leastPower: { "Within the category": 0.8, "Among siblings": 0.8 } },
  ),
];
