// The gains of kinds of loop against those of a reference loop.
import { RunBuilder } from "../../src/model/run-builder.js";
import { normal, randomStream, type Random } from "../../src/stats/random.js";
import { analysesOn, apartFromMargin, coversUnlessRough } from "./arm-studies.js";
import { ALPHA, claims, concludes, covers, naive, rejects, type Scenario } from "./judge.js";
import { addTasks, RUN_HEADER, times } from "./simulation.js";

const TEST = "Welch's verdict";
const MARGIN_TEST = "Verdict against a margin";

// All are in the unit of a score that runs from 0 to 100.
const START = 40;
const MARGIN = 3;
const LOOP_SD = 3;
const REFERENCE_SD = 2;

// Each draws a loop's gain about its mean. Gains are whole tasks out of a hundred.
const steady = (random: Random) => Math.round(LOOP_SD * normal(random));
const rareJumps = (random: Random) =>
  (random.uniform() < 0.2 ? 12 : -3) + Math.round(2 * normal(random));

const WORLD = { trajectories: 10, effect: 0, noise: steady, methods: ["ours"], sharesStart: true };
type World = typeof WORLD;

function simulateLoops(
  { trajectories, effect, noise, methods, sharesStart }: World,
  random: Random,
) {
  const builder = new RunBuilder();
  const [task] = addTasks(builder, 1);
  const evaluate = (agent: string, score: number) =>
    builder.agent(agent).outcomes.push({ task, score });

  if (sharesStart) evaluate("start", START + normal(random));
  for (const method of ["reference", ...methods]) {
    for (const child of times(trajectories, (index) => `${method}${index}`)) {
      const parent = sharesStart ? "start" : `start of ${child}`;
      if (!sharesStart) evaluate(parent, START + normal(random));
      const gain =
        method === "reference" ? Math.round(REFERENCE_SD * normal(random)) : effect + noise(random);
      evaluate(child, START + gain);
      const factors = new Map(Object.entries({ method, loop: child }));
      builder.revisions.push({
        step: 1,
        parent,
        child,
        targets: [],
        viable: true,
        kept: true,
        factors,
      });
    }
  }
  return builder.build({ ...RUN_HEADER, draw: "none" });
}

const REQUEST = {
  id: "loops",
  kind: "loops",
  measure: "score-change",
  factor: "method",
  reference: "reference",
  trajectory: ["loop"],
  margin: MARGIN,
};

function analyzeLoops(world: World, seed: number) {
  const run = simulateLoops(world, randomStream(seed, "calibration.loops"));
  return analysesOn(run, { seed }).loops(REQUEST);
}

function scenario(name: string, changes: Partial<World>, more = {}): Scenario {
  const world = { ...WORLD, ...changes };
  const { effect } = world;
  const isSimilar = Math.abs(effect) < MARGIN;
  async function study(seed: number) {
    const { methods, comparisons } = analyzeLoops(world, seed);
    const [difference] = comparisons;
    const { conclusion, interpretation, withinMargin, p } = difference;
    return [
      concludes(TEST, apartFromMargin(conclusion), effect > 0 ? ["yes"] : []),
      claims(MARGIN_TEST, interpretation === "test" ? withinMargin : undefined, isSimilar),
      coversUnlessRough("Welch's interval", difference, effect),
      coversUnlessRough("Mean gain", methods[0], effect),
      naive(rejects("The bare p", p, effect !== 0)),
      naive(claims("Similar if not significant", p > ALPHA, isSimilar)),
      naive(covers("Welch's interval, even where rough", difference.interval, effect)),
    ];
  }
  return { section: "Loops", name, study, ...more };
}

const SEVERAL_METHODS: Scenario = {
  section: "Loops",
  name: "5 methods like the reference, 20 trajectories each",
  async study(seed) {
    const world = { ...WORLD, trajectories: 20, methods: [..."abcde"] };
    const { comparisons } = analyzeLoops(world, seed);
    const differs = comparisons.some(({ conclusion }) =>
      ["yes", "harm"].includes(conclusion.answer),
    );
    return [
      claims("Any of five, by Holm", differs, false),
      naive(rejects("Any of five, unadjusted", Math.min(...comparisons.map(({ p }) => p)))),
    ];
  },
};

export const LOOPS: Scenario[] = [
  scenario("3 trajectories each", { trajectories: 3 }),
  scenario("10 trajectories each", {}, { leastPower: { [MARGIN_TEST]: 0.1 } }),
  scenario("10 trajectories each, 3 points apart", { effect: 3 }, { leastPower: { [TEST]: 0.2 } }),
  scenario(
    "8 trajectories each, 6 points apart",
    { trajectories: 8, effect: 6 },
    { leastPower: { [TEST]: 0.6 } },
  ),
  scenario("5 trajectories each, one method with rare jumps", {
    trajectories: 5,
    noise: rareJumps,
  }),
  scenario(
    "8 trajectories each, one method with rare jumps",
    { trajectories: 8, noise: rareJumps },
    { quickStudies: 250 },
  ),
  scenario("8 trajectories each, rare jumps, 3 points apart", {
    trajectories: 8,
    effect: 3,
    noise: rareJumps,
  }),
  scenario("15 trajectories each, rare jumps, 3 points apart", {
    trajectories: 15,
    effect: 3,
    noise: rareJumps,
  }),
  scenario("30 trajectories each from their own starts, rare jumps", {
    trajectories: 30,
    noise: rareJumps,
    sharesStart: false,
  }),
  SEVERAL_METHODS,
];
