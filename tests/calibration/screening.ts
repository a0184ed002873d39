// Loops that, like GEPA, evaluate a child in full only if it beat its parent on a minibatch.
import { RunBuilder } from "../../src/model/run-builder.js";
import { randomStream } from "../../src/stats/random.js";
import { analyzeRun } from "../support/engine.js";
import { covers, rejects, standingOf, type Scenario } from "./judge.js";
import { addTasks, average, RUN_HEADER, shuffled, withOdds } from "./simulation.js";

const DEFAULT_WORLD = {
  proposals: 120,
  tasks: 30,
  /** The chance that an evaluation gives the wrong verdict. */
  noise: 0,
  /** Whether the parent is the best agent so far, and not any that was kept. */
  bestParent: false,
  /** Whether a failure earns partial credit. */
  graded: false,
  oddsRatio: 1,
};
type World = typeof DEFAULT_WORLD;

const MINIBATCH = 3;
/** The chance that an edit gains or loses a skill. */
const CHANGE_RATE = 0.15;
const PLAN = { resamples: 100, analyses: [{ id: "d", kind: "directedness" }] };

function newAgent(id: string, skills: boolean[], world: World, random) {
  const partialCredit = skills.map(() => (world.graded ? 0.9 * random.uniform() : 0));
  return { id, skills, partialCredit };
}

function editedSkills(parent, targets: number[], world: World, random) {
  return parent.skills.map((skill, task) => {
    const isAimedAt = !skill && targets.includes(task);
    const chance = isAimedAt ? withOdds(CHANGE_RATE, world.oddsRatio) : CHANGE_RATE;
    return random.uniform() < chance ? !skill : skill;
  });
}

function chooseParent(keptAgents, world: World, random) {
  if (!world.bestParent) return keptAgents[Math.floor(random.uniform() * keptAgents.length)];
  return keptAgents.reduce((best, agent) => (agent.score > best.score ? agent : best));
}

function simulateLoop(world: World, random) {
  const builder = new RunBuilder();
  const tasks = addTasks(builder, world.tasks);
  const keptAgents = [];

  /** Records the agent's scores, as the screening of a child if one is named, and returns them. */
  function evaluate(agent, batch: number[], screenedChild?: string) {
    const screening = builder.label(screenedChild);
    return batch.map((task) => {
      const misjudged = random.uniform() < world.noise;
      const score = agent.skills[task] !== misjudged ? 1 : agent.partialCredit[task];
      builder.agent(agent.id).outcomes.push({ task, score, screening });
      return score;
    });
  }
  function keep(agent) {
    keptAgents.push({ ...agent, score: average(evaluate(agent, tasks)) });
  }

  const seedSkills = tasks.map(() => random.uniform() < 0.5);
  keep(newAgent("a0", seedSkills, world, random));
  for (let step = 0; step < world.proposals; step++) {
    const parent = chooseParent(keptAgents, world, random);
    const id = `a${step + 1}`;
    const shown = shuffled(tasks, random).slice(0, MINIBATCH);
    const parentScores = evaluate(parent, shown, id);
    const targets = shown.filter((_, index) => parentScores[index] < 1);
    if (targets.length === 0) continue;

    const child = newAgent(id, editedSkills(parent, targets, world, random), world, random);
    const kept = average(evaluate(child, shown, id)) > average(parentScores);
    if (kept) keep(child);
    builder.revisions.push({
      step,
      parent: parent.id,
      child: id,
      targets,
      shown,
      viable: true,
      kept,
    });
  }
  return builder.build({ ...RUN_HEADER, draw: "screened", sameTasks: true });
}

async function study(world: World, seed: number) {
  const run = simulateLoop(world, randomStream(seed, "calibration.screening"));
  const byFull = await analyzeRun(run, { ...PLAN, seed }, { parentScores: "full" });
  const byMinibatches = await analyzeRun(run, { ...PLAN, seed }, { parentScores: "minibatches" });
  const { directedness } = byFull.pooled;
  const standingIn = (results) => standingOf(results, ["screening-approximate"]);

  const answers = [
    rejects("Screened test", directedness.p, standingIn(byFull)),
    rejects(
      "Screened test, by minibatches",
      byMinibatches.pooled.directedness.p,
      standingIn(byMinibatches),
    ),
    rejects("Exact test, unadjusted", directedness.unadjusted?.p, "naive"),
  ];
  // Noise dilutes an effect, so the odds ratio of the verdicts is no longer that of the skills.
  if (world.noise === 0 || world.oddsRatio === 1) {
    answers.push(
      covers("Odds ratio", directedness.oddsRatioInterval, world.oddsRatio, standingIn(byFull)),
    );
  }
  return answers;
}

function scenario(name: string, changes: Partial<World>): Scenario {
  const world = { ...DEFAULT_WORLD, ...changes };
  const truth = world.oddsRatio === 1 ? "null" : "effect";
  return { section: "Screening", name, truth, study: (seed) => study(world, seed) };
}

export const SCREENING = [
  scenario("No noise, any parent", {}),
  scenario("No noise, best parent", { bestParent: true }),
  scenario("10% noise, any parent", { noise: 0.1 }),
  scenario("10% noise, best parent", { noise: 0.1, bestParent: true }),
  scenario("25% noise, best parent", { noise: 0.25, bestParent: true }),
  scenario("25% noise, best parent, 400 proposals", {
    noise: 0.25,
    bestParent: true,
    proposals: 400,
  }),
  scenario("Graded scores, best parent", { graded: true, bestParent: true }),
  scenario("Odds ratio 4, no noise", { oddsRatio: 4, bestParent: true }),
  scenario("Odds ratio 4, 10% noise", { oddsRatio: 4, bestParent: true, noise: 0.1 }),
];
