// The best agent against the seed. The truth is the difference between the two on all tasks of this kind.
import { computeGain } from "../../src/analysis/gain/compute.js";
import { Dataset } from "../../src/engine/dataset.js";
import { WarningLog } from "../../src/model/warning-log.js";
import { normal, randomStream, type Random } from "../../src/stats/random.js";
import { GAIN_WORLD, simulateGain, type GainWorld } from "./gain-loop.js";
import { ALPHA, claims, concludes, covers, estimates, naive, type Scenario } from "./judge.js";

const SECTION = "Gain";
const VERDICT = "Verdict";
const EXPECTED = "Expected gain";
const POINTS = 100;
/** The interval is a posterior's, and no prior suits every loop. */
const ALLOWED_MISSES = 0.1;

function gain(name: string, changes: Partial<GainWorld>, more: Partial<Scenario> = {}): Scenario {
  async function study(seed: number) {
    const world = { ...GAIN_WORLD, ...changes };
    const { run, truthOf } = simulateGain(world, randomStream(seed, "calibration.gain"));
    const data = new Dataset({ runs: [{ run, input: {} }] }, { seed }, new WarningLog());
    const result = computeGain({ id: "gain", kind: "gain" }, data).pooled;
    const truth = truthOf(result.best) - truthOf(result.seed);
    const trueAnswers = { 1: ["yes"], 0: [], "-1": ["harm"] }[Math.sign(truth) + 0];
    const isHeldOut = result.basis === "held-out";
    // Where the seed is still the best, there is nothing to estimate.
    const isEstimated =
      result.best !== result.seed && (isHeldOut || result.interpretation === "test");
    const { interval, estimate } = isHeldOut
      ? { interval: result.heldOut.interval, estimate: result.heldOut.difference }
      : result;
    // The tool calls its estimate an upper one where the editor saw some of the tasks.
    const isUpper = !isHeldOut && result.shown !== undefined;
    const estimated = (method: string, isGiven: boolean, value: number) =>
      estimates(method, isGiven ? POINTS * value : undefined, POINTS * truth);
    return [
      concludes(VERDICT, result.verdict, trueAnswers as never),
      covers(EXPECTED, isEstimated ? interval : undefined, truth),
      (world.targeted || world.screen === "same") && world.heldOut === 0
        ? naive(estimated("The upper estimate", isEstimated && isUpper, estimate))
        : estimated(EXPECTED, isEstimated, estimate),
      naive(estimated("Logged gain", result.best !== result.seed, result.observed)),
      naive(claims("Paired test", result.plainP <= ALPHA && result.observed > 0, truth > 0)),
    ];
  }
  return { section: SECTION, name, study, allowedMisses: ALLOWED_MISSES, ...more };
}

const oneOf = (effect: number) => (edit: number) => (edit === 4 ? effect : 0);

/** Near the start, 0.1 of ability is 2.5 points. */
const EFFECTS = {
  "No effect": () => 0,
  "Small effects": (_edit: number, random: Random) => 0.1 * normal(random),
  "A few large effects": (_edit: number, random: Random) =>
    random.uniform() < 0.15 ? 0.4 * normal(random) : 0,
  "One large effect": oneOf(0.8),
};

const SIZES = [
  { tasks: 50, edits: 10 },
  { tasks: 50, edits: 60 },
  { tasks: 150, edits: 30 },
];

const GRID = Object.entries(EFFECTS).flatMap(([name, effect]) =>
  SIZES.flatMap(({ tasks, edits }) =>
    [0.5, 0].map((noise) =>
      gain(`${name}, ${tasks} tasks, ${edits} edits, ${noise ? "noisy" : "repeatable"}`, {
        effect,
        tasks,
        edits,
        noise,
      }),
    ),
  ),
);

const steady = (_edit: number, random: Random) => 0.1 + 0.1 * normal(random);
const breaking = (_edit: number, random: Random) => (random.uniform() < 0.2 ? -2 : 0);
const GEPA = { screen: "separate", merges: 0.15, edits: 100 } as const;

export const GAIN: Scenario[] = [
  ...GRID,
  gain("No effect, always editing the best", { parent: "best" }, { quickStudies: 200 }),
  gain("No effect, a chain", { parent: "latest" }),
  gain("No effect, every child from the seed", { parent: "seed" }),
  gain("No effect, and most edits change nothing", { active: 0.3, noise: 0 }),
  gain("No effect, small edits and rewrites", { persistence: 0.97, rewrites: 0.3, noise: 0.2 }),
  gain("No effect, graded scores", { graded: true }),
  gain("A fifth of edits break the agent, and the rest do nothing", { effect: breaking }),
  gain("Most edits harm", { effect: (_edit, random) => -0.1 + 0.1 * normal(random) }),
  gain("One large effect among tiny edits", { effect: oneOf(0.55), persistence: 0.995, noise: 0 }),
  gain("One large effect among small edits", { effect: oneOf(0.75), persistence: 0.95, noise: 0 }),
  gain("Steady progress", { effect: steady }, { leastPower: { [VERDICT]: 0.85 } }),
  gain("Steady progress, 150 tasks", { effect: steady, tasks: 150 }),
  gain("GEPA-like, no effect", GEPA),
  gain("GEPA-like, no effect, repeatable", { ...GEPA, noise: 0 }),
  gain("GEPA-like, no effect, graded scores", { ...GEPA, graded: true }),
  gain("GEPA-like, small effects", { ...GEPA, effect: EFFECTS["Small effects"] }),
  gain(
    "GEPA-like, a few large effects",
    { ...GEPA, effect: EFFECTS["A few large effects"] },
    { leastPower: { [VERDICT]: 0.6 } },
  ),
  gain("GEPA-like, steady progress, 150 tasks", { ...GEPA, effect: steady, tasks: 150 }),
  gain("GEPA-like, no effect, screened on the scored tasks", { ...GEPA, screen: "same" }),
  gain("GEPA-like, memorising the scored tasks", { ...GEPA, screen: "same", memorising: 2 }),
  gain("DGM-like, memorising each target", { targeted: true, memorising: 3 }),
  gain("No effect, and a gate after ten tasks", { gate: 5 }),
  gain("No effect, and losers have no scores", { losers: "row", parent: "best" }),
  gain("No effect, and losers are not listed", { losers: "nothing", parent: "best" }),
  gain("Memorising, with 100 held-out tasks", { targeted: true, memorising: 3, heldOut: 100 }),
  gain("Steady progress, with 100 held-out tasks", { effect: steady, heldOut: 100 }),
];
