// Two agents task by task, and two configurations of a loop. The truth is always that on fresh tasks.
import { splitRun } from "../../src/analysis/compare/aligned-scores.js";
import { pickAgent } from "../../src/analysis/compare/pick-agent.js";
import { compareAgents } from "../../src/analysis/compare/two-agents.js";
import { compareConfigurations } from "../../src/analysis/compare/two-configurations.js";
import type { Verdict } from "../../src/analysis/shared/verdict.js";
import { subjectOf } from "../../src/engine/subject.js";
import { PASS_RULES, withDefaults } from "../../src/model/options.js";
import { RunBuilder } from "../../src/model/run-builder.js";
import type { FullRun } from "../../src/model/run.js";
import { normalCdf } from "../../src/stats/libraries.js";
import { normal, randomStream, type Random } from "../../src/stats/random.js";
import { coversUnlessRough } from "./arm-studies.js";
import {
  ALPHA,
  claims,
  concludes,
  covers,
  naive,
  rejects,
  type Judgement,
  type Scenario,
} from "./judge.js";
import { addTasks, average, RUN_HEADER, times } from "./simulation.js";

const SECTION = "Compare";
const VERDICT = "Verdict";
const MARGIN_VERDICT = "Verdict against a margin";

const split = (run: FullRun) => splitRun(subjectOf(run, withDefaults({}, PASS_RULES)), ["test"]);

/** A margin is judged where it is hardest to keep: just at the true difference, or else at 10 points. */
function marginFor(truth: number): number {
  return truth > 0 ? truth : 0.1;
}

function judgeVerdict(verdict: Verdict, truth: number): Judgement {
  const trueAnswer = truth > 0 ? "yes" : "harm";
  return concludes(VERDICT, verdict, truth === 0 ? [] : [trueAnswer]);
}

function judgeMargin({ answer }: Verdict, truth: number): Judgement {
  const ruledOut = answer === "cant-tell" ? undefined : answer === "ruled-out";
  return claims(MARGIN_VERDICT, ruledOut, truth <= 0);
}

// Two agents. A score is a function of the agent's ability, the task's ease, how the two suit each
// other, and the noise of one evaluation.

const AGENTS = {
  tasks: 100,
  repeats: 1,
  /** A's ability, and what B has more. */
  ability: 0,
  effect: 0,
  suiting: 0.7,
  graded: false,
  /** The chance that one of B's failures errors, and has no score. */
  lostFailures: 0,
};
type Agents = typeof AGENTS;
const NOISE = 0.5;

function simulateAgents(world: Agents, random: Random) {
  const builder = new RunBuilder();
  const abilities = { a: world.ability, b: world.ability + world.effect };
  for (const task of addTasks(builder, world.tasks)) {
    const ease = normal(random);
    for (const [agent, ability] of Object.entries(abilities)) {
      const level = ability + ease + world.suiting * normal(random);
      for (let repeat = 1; repeat <= world.repeats; repeat++) {
        const margin = level + NOISE * normal(random);
        const score = world.graded ? normalCdf(margin) : Number(margin > 0);
        if (agent === "b" && score === 0 && random.uniform() < world.lostFailures) continue;
        builder.agent(agent).outcomes.push({ task, score, repeat: builder.label(`${repeat}`) });
      }
    }
  }
  const spread = Math.sqrt(1 + world.suiting ** 2 + NOISE ** 2 + Number(world.graded));
  const truth = normalCdf(abilities.b / spread) - normalCdf(abilities.a / spread);
  return { run: builder.build(RUN_HEADER), truth };
}

/** B is a little worse on most tasks, and makes that up on one in ten. */
function simulateJumps(tasks: number, random: Random) {
  const builder = new RunBuilder();
  for (const task of addTasks(builder, tasks)) {
    const score = 0.3 + 0.05 * normal(random);
    const change = (random.uniform() < 0.1 ? 0.45 : -0.05) + 0.05 * normal(random);
    builder.agent("a").outcomes.push({ task, score });
    builder.agent("b").outcomes.push({ task, score: score + change });
  }
  return { run: builder.build(RUN_HEADER), truth: 0 };
}

/** Ten agents of one ability in one table, of which the user picks the highest against the first. */
function simulatePicking(random: Random) {
  const builder = new RunBuilder();
  const ids = times(10, (index) => `agent${index}`);
  const passes = ids.map(() => 0);
  for (const task of addTasks(builder, AGENTS.tasks)) {
    const ease = normal(random);
    for (const [index, id] of ids.entries()) {
      const score = Number(ease + normal(random) > 0);
      builder.agent(id).outcomes.push({ task, score });
      passes[index] += score;
    }
  }
  const highest = passes.indexOf(Math.max(...passes.slice(1)), 1);
  return { run: builder.build(RUN_HEADER), truth: 0, agents: [ids[0], ids[highest]] };
}

function agentsScenario(
  name: string,
  simulate: (random: Random) => { run: FullRun; truth: number; agents?: string[] },
  more = {},
): Scenario {
  async function study(seed: number) {
    const { run, truth, agents = ["a", "b"] } = simulate(randomStream(seed, "calibration.compare"));
    const runs = [split(run)];
    const [a, b] = agents.map((agent) => ({ ...pickAgent(runs, agent, "run"), input: "run" }));
    const compareAt = (scoreMargin?: number) => compareAgents(a, b, { alpha: ALPHA, scoreMargin });
    const comparison = compareAt();
    const { verdict, interpretation, p } = comparison;
    return [
      judgeVerdict(verdict, truth),
      judgeMargin(compareAt(marginFor(truth)).verdict, truth),
      coversUnlessRough("Difference", interpretation === "test" ? comparison : {}, truth),
      naive(rejects("The bare p", p, truth !== 0)),
    ];
  }
  return { section: SECTION, name: `Agents: ${name}`, study, ...more };
}

function agents(name: string, changes: Partial<Agents>, more = {}): Scenario {
  return agentsScenario(name, (random) => simulateAgents({ ...AGENTS, ...changes }, random), more);
}

// Two configurations. All runs start from one agent, and are scored on one sample of tasks.

const LOOP = {
  edits: 20,
  /** The share of how an agent suits a task that survives an edit. */
  persistence: 0.85,
  noise: 0.5,
  greedy: true,
  /** What an edit adds to ability: always, and with a chance of 1 in 100. */
  effect: 0,
  jump: 0,
  /** What every child of the seed, and so every later agent, has more. */
  firstStep: 0,
};
type Loop = typeof LOOP;

const STUDY = { runs: 8, tasks: 50, heldOut: 0, paired: false };
type Study = typeof STUDY;

const START = -0.3;
const JUMP_CHANCE = 0.01;

interface Candidate {
  id: string;
  ability: number;
  suiting: number[];
  score: number;
}

/** Returns the run, and its best's true gain. */
function simulateRun(
  loop: Loop,
  study: Study,
  ease: number[],
  seedSuiting: number[],
  random: Random,
) {
  const builder = new RunBuilder();
  const tasks = addTasks(builder, study.tasks + study.heldOut);
  const testTasks = tasks.slice(study.tasks);
  for (const task of testTasks) builder.tasks[task].split = "test";
  const evaluate = ({ id, ability, suiting }: Omit<Candidate, "score">, among: number[]) => {
    const { outcomes } = builder.agent(id);
    return average(
      among.map((task) => {
        const score = Number(
          ability + ease[task] + suiting[task] + loop.noise * normal(random) > 0,
        );
        outcomes.push({ task, score });
        return score;
      }),
    );
  };
  const scored = (agent: Omit<Candidate, "score">) => ({
    ...agent,
    score: evaluate(agent, tasks.slice(0, study.tasks)),
  });

  const seed = scored({ id: "seed", ability: START, suiting: seedSuiting });
  const renewal = Math.sqrt(1 - loop.persistence ** 2);
  let best = seed;
  for (let step = 1; step <= loop.edits; step++) {
    const parent = loop.greedy ? best : seed;
    const jump = random.uniform() < JUMP_CHANCE ? loop.jump : 0;
    const child = scored({
      id: `child${step}`,
      ability: parent.ability + loop.effect + jump + (parent === seed ? loop.firstStep : 0),
      suiting: parent.suiting.map((suits) => loop.persistence * suits + renewal * normal(random)),
    });
    builder.revisions.push({ step, parent: parent.id, child: child.id, targets: [], viable: true });
    if (child.score > best.score) best = child;
  }
  for (const agent of new Set([seed, best])) evaluate(agent, testTasks);
  const truthOf = ({ ability }: Candidate) => normalCdf(ability / Math.sqrt(2 + loop.noise ** 2));
  return {
    run: builder.build({ ...RUN_HEADER, draw: "none" }),
    gain: truthOf(best) - truthOf(seed),
  };
}

function simulateConfiguration(loop: Loop, study: Study, seed: number, side: string) {
  const ofTasks = randomStream(seed, "calibration.compare.tasks");
  const [ease, suiting] = times(2, () => times(study.tasks + study.heldOut, () => normal(ofTasks)));
  const random = randomStream(seed, `calibration.compare.${side}`);
  return times(study.runs, () => simulateRun(loop, study, ease, suiting, random));
}

/** Over this many runs, each on tasks of its own, a mean true gain is known to a few tenths of a point. */
const RUNS_FOR_TRUTH = 3000;

function meanTrueGain(loop: Loop, { tasks }: Study): number {
  if (loop.effect === 0 && loop.jump === 0 && loop.firstStep === 0) return 0;
  const study = { ...STUDY, runs: 1, tasks };
  return average(
    times(RUNS_FOR_TRUTH, (seed) => simulateConfiguration(loop, study, seed, "truth")[0].gain),
  );
}

/** Nothing is ruled out below 30 runs. The scenario of 12 checks that, and saves the smaller ones the time. */
const FEWEST_FOR_MARGIN = 12;

function configurations(
  name: string,
  changes: Partial<Study>,
  ofA: Partial<Loop>,
  ofB: Partial<Loop>,
  more = {},
): Scenario {
  const world = { ...STUDY, ...changes };
  const loops = { a: { ...LOOP, ...ofA }, b: { ...LOOP, ...ofB } };
  let truth: number | undefined;
  async function study(seed: number) {
    truth ??= meanTrueGain(loops.b, world) - meanTrueGain(loops.a, world);
    const [a, b] = Object.entries(loops).map(([side, loop]) => {
      // Every run costs the same, however many candidates it scores.
      const runs = simulateConfiguration(loop, world, seed, side).map(({ run }) => priced(run));
      const names = runs.map((_, index) => `${world.paired ? "seed" : side}${index}`);
      return { input: side, runs: runs.map(split), names };
    });
    const compareAt = (scoreMargin?: number) =>
      compareConfigurations(a, b, { alpha: ALPHA, scoreMargin });
    const comparison = compareAt();
    const { verdict, interval, measure, tTest } = comparison;
    const heldOutIntervals = [
      coversUnlessRough("Difference", comparison, truth),
      naive(covers("The interval, even where rough", interval, truth)),
    ];
    return [
      judgeVerdict(verdict, truth),
      ...(world.runs < FEWEST_FOR_MARGIN
        ? []
        : [judgeMargin(compareAt(marginFor(truth)).verdict, truth)]),
      ...(measure === "best-score" ? [] : heldOutIntervals),
      naive(rejects("The t-test over runs", tTest?.p, truth !== 0)),
    ];
  }
  return { section: SECTION, name: `Runs: ${name}`, study, ...more };
}

function priced(run: FullRun): FullRun {
  for (const agent of run.agents.values()) agent.spent = 1;
  return { ...run, totalSpent: 1, costUnit: "dollars" };
}

function seedAndBest(heldOut: number) {
  return (random: Random) => {
    const study = { ...STUDY, heldOut };
    const [ease, suiting] = times(2, () => times(study.tasks + heldOut, () => normal(random)));
    const { run, gain } = simulateRun(LOOP, study, ease, suiting, random);
    return { run, truth: gain, agents: ["seed", "best"] };
  };
}

const power = (least: number) => ({ leastPower: { [VERDICT]: least } });
const HELD_OUT = { heldOut: 100 };
const TIMID = { persistence: 0.999, noise: 0, greedy: false };

export const COMPARE: Scenario[] = [
  agents("100 tasks", {}),
  agents("100 tasks, 15 points apart", { effect: 0.5 }, power(0.65)),
  agents("30 tasks, 5 repeats", { tasks: 30, repeats: 5 }, { quickStudies: 250 }),
  agents(
    "30 tasks, 5 repeats, 15 points apart",
    { tasks: 30, repeats: 5, effect: 0.5 },
    power(0.4),
  ),
  agents("30 tasks, 3 repeats, nearly all passed, 4 points apart", {
    tasks: 30,
    repeats: 3,
    ability: 2,
    effect: 0.5,
  }),
  agents("40 graded tasks, 0.12 apart", { tasks: 40, graded: true, effect: 0.5 }, power(0.55)),
  agents("20 graded tasks, 0.12 apart", { tasks: 20, graded: true, effect: 0.5 }),
  agentsScenario("20 graded tasks, with rare jumps", (random) => simulateJumps(20, random)),
  agentsScenario("30 graded tasks, with rare jumps", (random) => simulateJumps(30, random)),
  agentsScenario("60 graded tasks, with rare jumps", (random) => simulateJumps(60, random)),
  agents("a third of B's failures have no score", { lostFailures: 1 / 3 }),
  agents("a twentieth of B's failures have no score", { lostFailures: 0.05 }),
  agentsScenario("the highest of 10 that are alike", simulatePicking),
  agentsScenario("the seed and the best of edits that do nothing", seedAndBest(0)),
  agentsScenario("the same, with held-out tasks", seedAndBest(100)),

  configurations("held out, 8 each, alike", HELD_OUT, {}, {}),
  configurations("held out, 30 each, A stays near the seed", { ...HELD_OUT, runs: 30 }, TIMID, {}),
  configurations("held out, 8 each, B's edits help", HELD_OUT, {}, { effect: 0.1 }, power(0.45)),
  configurations("held out, 5 each, B's edits help", { ...HELD_OUT, runs: 5 }, {}, { effect: 0.1 }),
  configurations(
    "held out, 8 pairs, B's edits help",
    { ...HELD_OUT, paired: true },
    {},
    { effect: 0.1 },
    power(0.27),
  ),
  configurations(
    "held out, 30 each, B has rare jumps",
    { ...HELD_OUT, runs: 30 },
    {},
    { jump: 1.5 },
  ),
  configurations(
    "held out, 12 each, B has rare jumps",
    { ...HELD_OUT, runs: 12 },
    {},
    { jump: 1.5 },
  ),
  configurations("held out, 6 each, B has rare jumps", { ...HELD_OUT, runs: 6 }, {}, { jump: 1.5 }),
  configurations(
    "held out, 8 each, A has rare jumps and B a smaller sure step",
    HELD_OUT,
    { jump: 1.5 },
    { firstStep: 0.15 },
  ),
  configurations("logged, 8 each, alike", {}, {}, {}),
  configurations("logged, B scores 10 times the candidates", {}, { edits: 5 }, { edits: 50 }),
  configurations("logged, B is noisier", {}, { noise: 0, persistence: 0.98 }, { noise: 1.5 }),
  configurations("logged, B overfits by small steps", {}, TIMID, {
    edits: 100,
    noise: 0,
    persistence: 0.98,
  }),
  configurations("logged, B's edits help", {}, {}, { effect: 0.15 }, power(0.22)),
  configurations(
    "logged, 200 tasks, B's first edit helps",
    { tasks: 200 },
    {},
    { firstStep: 0.7 },
    power(0.95),
  ),
];
