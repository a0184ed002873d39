// A goal that names a failure mode, and the noise in a child's change of score.
import { resultsOf } from "../../src/analysis/run-analyses.js";
import { Dataset } from "../../src/engine/dataset.js";
import { RunBuilder } from "../../src/model/run-builder.js";
import type { FullRun } from "../../src/model/run.js";
import { WarningLog } from "../../src/model/warning-log.js";
import { normal, randomStream, type Random } from "../../src/stats/random.js";
import { claims, concludes, covers, naive, rejects, type Scenario } from "./judge.js";
import { addTasks, average, RUN_HEADER, shuffled, times } from "./simulation.js";

const SECTION = "Children and modes";
const VERDICT = "Verdict on a mode";

function analyzeRuns(runs: FullRun[], plan: object) {
  const data = { runs: runs.map((run) => ({ run, input: {} })) };
  return resultsOf(plan, new Dataset(data, plan, new WarningLog()));
}

interface ModeWorld {
  runs: number;
  /** The number of modes. The goal of the first multiplies its chance by `factor`, and no other acts. */
  modes: number;
  factor: number;
  /** The chance that an attempt gets a goal, given its parent's rate of the first mode. */
  goalChance: (parentRate: number, run: number) => number;
  viableChance: (run: number) => number;
}

const PLAIN: ModeWorld = {
  runs: 1,
  modes: 1,
  factor: 1,
  goalChance: () => 0.4,
  viableChance: () => 0.7,
};

const MODE_TASKS = 20;
const MODE_CHANCE = 0.3;

/** The runs share twenty parents, with five attempts each. Every agent shows each mode with the same chance. */
function simulateModes(world: ModeWorld, run: number, random: Random): FullRun {
  const builder = new RunBuilder();
  const tasks = addTasks(builder, MODE_TASKS);
  function evaluate(agent: string, factor: number): number {
    const firstModeShown = tasks.map((task) => {
      const shown = times(world.modes, (mode) => mode).filter(
        (mode) => random.uniform() < MODE_CHANCE * (mode === 0 ? factor : 1),
      );
      const mode = builder.label(shown.map((index) => `mode${index}`).join("|"));
      builder.agent(agent).outcomes.push({ task, score: 0, mode });
      return Number(shown.includes(0));
    });
    return average(firstModeShown);
  }

  for (let family = 0; family < 20 / world.runs; family++) {
    const parent = `p${family}`;
    const parentRate = evaluate(parent, 1);
    for (let sibling = 0; sibling < 5; sibling++) {
      const child = `${parent}.${sibling}`;
      const hasGoal = random.uniform() < world.goalChance(parentRate, run);
      const goal = hasGoal ? `goal${Math.floor(random.uniform() * world.modes)}` : undefined;
      const viable = random.uniform() < world.viableChance(run);
      if (viable) evaluate(child, goal === "goal0" ? world.factor : 1);
      builder.revisions.push({
        step: 5 * family + sibling,
        parent,
        child,
        targets: [],
        goal,
        viable,
      });
    }
  }
  return builder.build({ ...RUN_HEADER, name: `r${run}`, draw: "none" });
}

async function modesOf(world: ModeWorld, seed: number) {
  const random = randomStream(seed, "calibration.modes");
  const runs = times(world.runs, (run) => simulateModes(world, run, random));
  const modes = times(world.modes, (index) => ({ mode: `mode${index}`, goal: `goal${index}` }));
  const { analyses } = analyzeRuns(runs, { analyses: [{ id: "m", kind: "modes", modes }] });
  return analyses[0];
}

function modeScenario(name: string, changes: Partial<ModeWorld>, gate = {}): Scenario {
  const world = { ...PLAIN, ...changes };
  const hasEffect = world.factor < 1;
  async function study(seed: number) {
    const [mode] = (await modesOf(world, seed)).pooled;
    return [
      concludes(VERDICT, mode.verdict, hasEffect ? ["yes"] : []),
      naive(rejects("The test over all attempts alone", mode.p, hasEffect)),
    ];
  }
  return { section: SECTION, name, study, ...gate };
}

const SEVERAL_MODES: Scenario = {
  section: SECTION,
  name: "No goal acts; three modes in two runs",
  async study(seed: number) {
    const world = { ...PLAIN, runs: 2, modes: 3, goalChance: () => 0.75 };
    const { runs, pooled } = await modesOf(world, seed);
    const byRun = runs.flatMap(({ result }) => result);
    const anyYes = (results) => results.some(({ verdict }) => verdict?.answer === "yes");
    const anySmallP = byRun.some(({ p }) => p <= 0.05);
    return [
      claims("Any yes among the pooled modes", anyYes(pooled), false),
      claims("Any yes among the runs' modes", anyYes(byRun), false),
      naive(claims("Any unadjusted p among the runs' modes", anySmallP, false)),
    ];
  },
};

interface NoiseWorld {
  /** One evaluation of a task of this difficulty, between 0 and 1, and its variance. */
  score: (difficulty: number, random: Random) => number;
  variance: (difficulty: number) => number;
  graded?: boolean;
  sameTasks: boolean;
  proposals: number;
}

const NOISE_TASKS = 50;
const SHOWN = 3;

/** Most tasks are nearly always passed or failed, as in real logs, and some are a toss-up. */
const passChance = (difficulty: number) => 0.05 + 0.9 * (1 - difficulty) ** 3;

const PASS_OR_FAIL = {
  score: (difficulty, random) => Number(random.uniform() < passChance(difficulty)),
  variance: (difficulty) => passChance(difficulty) * (1 - passChance(difficulty)),
};

const GRADED = {
  score: (difficulty, random) => 500 * (1 - difficulty) + 80 * difficulty * normal(random),
  variance: (difficulty) => (80 * difficulty) ** 2,
  graded: true,
};

/**
 * Edits do nothing. A child is evaluated in full if it beats its parent on a minibatch, and the
 * parent is the better of two agents. The truth is the SD of a change on the evaluated tasks.
 */
function simulateScreen(world: NoiseWorld, random: Random): { run: FullRun; trueSd: number } {
  const builder = new RunBuilder();
  const tasks = addTasks(builder, world.sameTasks ? NOISE_TASKS : 2 * NOISE_TASKS);
  const difficulties = tasks.map(() => random.uniform());
  const evaluatedTasks = tasks.slice(0, NOISE_TASKS);
  function evaluate(agent: string, onTasks: number[], screened?: string): number {
    const scores = onTasks.map((task) => {
      const score = world.score(difficulties[task], random);
      builder.agent(agent).outcomes.push({ task, score, screening: builder.label(screened) });
      return score;
    });
    return average(scores);
  }

  const archive = [{ id: "seed", score: evaluate("seed", evaluatedTasks) }];
  const anyAgent = () => archive[Math.floor(random.uniform() * archive.length)];
  for (let step = 0; step < world.proposals; step++) {
    const [parent] = [anyAgent(), anyAgent()].sort((a, b) => b.score - a.score);
    const child = `a${step}`;
    const shown = shuffled(tasks.slice(-NOISE_TASKS), random).slice(0, SHOWN);
    const viable = evaluate(child, shown, child) > evaluate(parent.id, shown, child);
    if (viable) archive.push({ id: child, score: evaluate(child, evaluatedTasks) });
    builder.revisions.push({ step, parent: parent.id, child, targets: [], shown, viable });
  }
  const variance = average(evaluatedTasks.map((task) => world.variance(difficulties[task])));
  return {
    run: builder.build({ ...RUN_HEADER, draw: "screened", sameTasks: world.sameTasks }),
    trueSd: Math.sqrt((2 * variance) / NOISE_TASKS),
  };
}

const NEAR_TRUTH = "Measured noise is within a third of the truth";
const BOUND_HOLDS = "The bound on noise is at least two thirds of the truth";

/** The noise comes without an interval, so what is judged is the accuracy that the manual states. */
function noiseScenario(name: string, world: NoiseWorld): Scenario {
  async function study(seed: number) {
    const { run, trueSd } = simulateScreen(world, randomStream(seed, "calibration.noise"));
    const { analyses } = analyzeRuns([run], { analyses: [{ id: "g", kind: "growth" }] });
    const { scoreChanges, scores } = analyses[0].runs[0].result;
    // With no child accepted there is no change, and no noise is given.
    if (!scoreChanges) return [covers(BOUND_HOLDS, undefined, trueSd)];
    const { measured } = scoreChanges.noise;
    const sd = world.graded ? scores.scoreChanges.noise.sd : scoreChanges.noise.points / 100;
    const least = (2 * trueSd) / 3;
    if (!measured) return [covers(BOUND_HOLDS, [least, null], sd)];
    return [covers(NEAR_TRUTH, [least, 2 * least], sd)];
  }
  return { section: SECTION, name, study };
}

export const CHILDREN_AND_MODES = [
  modeScenario("The goal does nothing, and is given at random", {}),
  modeScenario(
    "The goal does nothing, and goes to parents with much of the mode",
    { goalChance: (parentRate) => (parentRate > MODE_CHANCE ? 0.75 : 0.15) },
    { quickStudies: 250 },
  ),
  modeScenario("The goal does nothing; one run has more goals and more working children", {
    runs: 2,
    goalChance: (_, run) => [0.15, 0.7][run],
    viableChance: (run) => [0.3, 0.9][run],
  }),
  SEVERAL_MODES,
  modeScenario("The goal halves the mode", { factor: 0.5 }, { leastPower: { [VERDICT]: 0.6 } }),
  noiseScenario("Noise, from 40 minibatches of the same tasks", {
    ...PASS_OR_FAIL,
    sameTasks: true,
    proposals: 40,
  }),
  noiseScenario("Noise, from 100 minibatches of other tasks", {
    ...PASS_OR_FAIL,
    sameTasks: false,
    proposals: 100,
  }),
  noiseScenario("Noise, with too few repeats to measure it", {
    ...PASS_OR_FAIL,
    sameTasks: false,
    proposals: 25,
  }),
  noiseScenario("Noise of graded scores, from 40 minibatches", {
    ...GRADED,
    sameTasks: true,
    proposals: 40,
  }),
];
