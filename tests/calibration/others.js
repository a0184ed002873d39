// Loops against a reference, single children, and named failure modes.
import { RunBuilder } from "../../dist/model/run-builder.js";
import { mcnemar } from "../../dist/stats/mcnemar.js";
import { normal, randomStream } from "../../dist/stats/random.js";
import { equivalenceP, meanOf, tInterval, twoSidedP, welch } from "../../dist/stats/t-test.js";
import { analyse, covers, HEADER, rejects, times } from "./judge.js";

const MARGIN = 3;

/** Gains are whole tasks of a hundred, with an SD of 2 points for the reference and 3 for the other. */
function loops(trajectories, effect, seed) {
  const random = randomStream(seed, "calibration.loops");
  const gains = (mean, sd) => times(trajectories, () => Math.round(mean + sd * normal(random)));
  const own = gains(effect, 3);
  const reference = gains(0, 2);
  const test = welch(own, reference);
  const mean = meanOf(own);
  // The null of equivalence is a difference of the margin; its alternative is none.
  const shifted = welch(gains(effect ? 0 : MARGIN, 3), reference);
  return [
    rejects("Welch's test", test && twoSidedP(test)),
    rejects("Equivalence test", shifted && equivalenceP(shifted, MARGIN)),
    rejects(
      "Equivalent if not significant",
      shifted && Number(twoSidedP(shifted) <= 0.05),
      "naive",
    ),
    covers("Welch's interval", test && tInterval(test), effect),
    covers("Mean gain", mean && tInterval(mean), effect),
  ];
}

/** Tasks differ in difficulty, and the child passes each with `effect` more chance. */
function child(effect, seed) {
  const random = randomStream(seed, "calibration.child");
  const changes = times(100, () => {
    const chance = 0.85 * random.uniform();
    return Number(random.uniform() < chance + effect) - Number(random.uniform() < chance);
  });
  const count = (change) => changes.filter((own) => own === change).length;
  return [rejects("McNemar's test", mcnemar(count(1), count(-1)))];
}

/** A third of the attempts have the goal, which multiplies the child's chance of the mode by `factor`. */
function modes(factor, seed) {
  const random = randomStream(seed, "calibration.modes");
  const builder = new RunBuilder();
  const tasks = times(20, (task) => builder.task(`t${100 + task}`));
  const evaluate = (id, isEmpty) =>
    tasks.forEach((task) =>
      builder
        .agent(id)
        .outcomes.push({ task, score: 0, mode: builder.label(isEmpty(task) ? "slow" : "") }),
    );
  evaluate("parent", (task) => task < 6);
  for (let step = 0; step < 90; step++) {
    const goal = random.uniform() < 1 / 3 ? "hurry" : undefined;
    const viable = random.uniform() < 0.6;
    if (viable) evaluate(`a${step}`, () => random.uniform() < 0.3 * (goal ? factor : 1));
    builder.revisions.push({
      step,
      parent: "parent",
      child: `a${step}`,
      targets: [],
      goal,
      viable,
    });
  }
  const plan = { analyses: [{ id: "m", kind: "modes", modes: [{ mode: "slow", goal: "hurry" }] }] };
  const [found] = analyse(builder.build({ ...HEADER, draw: "none" }), plan, seed).analyses[0]
    .pooled;
  return [rejects("Test of a mode", found.p), rejects("Fisher's test of a mode", found.fisherP)];
}

export const OTHERS = [
  ["Loops", "3 trajectories each", "null", (seed) => loops(3, 0, seed)],
  ["Loops", "10 trajectories each", "null", (seed) => loops(10, 0, seed)],
  ["Loops", "10 trajectories each, 3 points from the null", "effect", (seed) => loops(10, 3, seed)],
  [
    "Children and modes",
    "100 tasks; 90 attempts",
    "null",
    (seed) => [...child(0, seed), ...modes(1, seed)],
  ],
  [
    "Children and modes",
    "15 points; the mode a third rarer",
    "effect",
    (seed) => [...child(0.15, seed), ...modes(2 / 3, seed)],
  ],
].map(([section, scenario, truth, study]) => ({ section, scenario, truth, study }));
