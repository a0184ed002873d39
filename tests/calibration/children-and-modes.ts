// A single child against its parent, and a goal that names a failure mode.
import { RunBuilder } from "../../src/model/run-builder.js";
import { mcnemar } from "../../src/stats/mcnemar.js";
import { randomStream } from "../../src/stats/random.js";
import { analyzeRun } from "../support/engine.js";
import { rejects, type Scenario } from "./judge.js";
import { addTasks, RESAMPLES, RUN_HEADER, times } from "./simulation.js";

const MODE = "slow";
const GOAL = "hurry";
const PLAN = {
  resamples: RESAMPLES,
  analyses: [{ id: "m", kind: "modes", modes: [{ mode: MODE, goal: GOAL }] }],
};

/** Tasks differ in difficulty, and the child passes each with `gain` more chance. */
function judgeChild(gain: number, seed: number) {
  const random = randomStream(seed, "calibration.child");
  const changes = times(100, () => {
    const chance = 0.85 * random.uniform();
    const childPasses = random.uniform() < chance + gain;
    const parentPasses = random.uniform() < chance;
    return Number(childPasses) - Number(parentPasses);
  });
  const repaired = changes.filter((change) => change === 1).length;
  const broken = changes.filter((change) => change === -1).length;
  return rejects("McNemar's test", mcnemar(repaired, broken));
}

/** A third of the attempts have the goal, which multiplies the chance of the mode by `factor`. */
function simulateModes(factor: number, random) {
  const builder = new RunBuilder();
  const tasks = addTasks(builder, 20);
  function evaluate(agent, showsMode) {
    for (const task of tasks) {
      const mode = builder.label(showsMode(task) ? MODE : "");
      builder.agent(agent).outcomes.push({ task, score: 0, mode });
    }
  }

  evaluate("parent", (task) => task < 6);
  for (let step = 0; step < 90; step++) {
    const child = `a${step}`;
    const goal = random.uniform() < 1 / 3 ? GOAL : undefined;
    const viable = random.uniform() < 0.6;
    if (viable) evaluate(child, () => random.uniform() < 0.3 * (goal ? factor : 1));
    builder.revisions.push({ step, parent: "parent", child, targets: [], goal, viable });
  }
  return builder.build({ ...RUN_HEADER, draw: "none" });
}

function scenario(name: string, { gain = 0, modeFactor = 1 }): Scenario {
  async function study(seed: number) {
    const run = simulateModes(modeFactor, randomStream(seed, "calibration.modes"));
    const results = await analyzeRun(run, { ...PLAN, seed });
    const [mode] = results.analyses[0].pooled;
    return [
      judgeChild(gain, seed),
      rejects("Test of a mode", mode.p),
      rejects("Fisher's test of a mode", mode.fisherP),
    ];
  }
  return { section: "Children and modes", name, truth: gain === 0 ? "null" : "effect", study };
}

export const CHILDREN_AND_MODES = [
  scenario("100 tasks; 90 attempts", {}),
  scenario("15 points; the mode a third rarer", { gain: 0.15, modeFactor: 2 / 3 }),
];
