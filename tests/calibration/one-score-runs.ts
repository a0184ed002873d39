// Runs with one score an agent. The truths are the best's level less the seed's, and an edit's mean effect.
import { computeGain } from "../../src/analysis/gain/compute.js";
import { computeNetChange } from "../../src/analysis/net-change/compute.js";
import { Dataset } from "../../src/engine/dataset.js";
import { WarningLog } from "../../src/model/warning-log.js";
import { normal, randomStream, type Random } from "../../src/stats/random.js";
import { claims, concludes, covers, estimates, naive, type Scenario } from "./judge.js";
import {
  heavyTailed,
  ONE_SCORE_WORLD,
  simulateOneScore,
  type OneScoreWorld,
} from "./one-score-loop.js";

const SECTION = "One score an agent";
const GAIN = "Gain";
const NET_CHANGE = "Net change";
const STUDIES = 500;
const ALLOWED_MISSES = 0.1;
/** Two standard errors of the difference of two evaluations. */
const PLAIN_LEAD = 1.96 * Math.SQRT2;

interface Edits extends Partial<OneScoreWorld> {
  /** The mean of `effect`. */
  mean?: number;
}

function trueAnswers(truth: number): ("yes" | "harm")[] {
  if (truth === 0) return [];
  return [truth > 0 ? "yes" : "harm"];
}

function judgeGain(data: Dataset, truthOf: (agent: string) => number, { log }: OneScoreWorld) {
  const gain = computeGain({ id: "gain", kind: "gain" }, data).pooled;
  const truth = truthOf(gain.best) - truthOf(gain.seed);
  const hasMoved = gain.best !== gain.seed;
  const isGiven = hasMoved && gain.verdict.answer !== "cant-tell";
  const { estimate, interval } =
    gain.basis === "held-out" ? { ...gain.heldOut, estimate: gain.heldOut.difference } : gain;
  return [
    concludes(GAIN, gain.verdict, trueAnswers(truth)),
    covers(GAIN, isGiven ? interval : undefined, truth),
    // Where the log lacks attempts, the tool says that its estimate errs low.
    log !== "all"
      ? naive(estimates("The low estimate", isGiven ? estimate : undefined, truth))
      : estimates("Expected gain", isGiven ? estimate : undefined, truth),
    naive(estimates("Logged gain", hasMoved ? gain.observed : undefined, truth)),
    naive(claims("Lead over two standard errors", gain.observed > PLAIN_LEAD, truth > 0)),
  ];
}

function judgeNetChange(data: Dataset, truth: number) {
  const request = { id: "net", kind: "net-change" } as const;
  const { verdict, scores, biases } = computeNetChange(request, data, {
    place: "",
  } as never).pooled;
  // Beside a verdict that stands against a bias, the tool says that the interval doesn't hold.
  const holds = verdict && verdict.answer !== "cant-tell" && !biases;
  return [
    concludes(NET_CHANGE, verdict, trueAnswers(truth)),
    covers(NET_CHANGE, holds ? scores.interval : undefined, truth),
  ];
}

function scenario(name: string, edits: Edits, more: Partial<Scenario> = {}): Scenario {
  const world = { ...ONE_SCORE_WORLD, ...edits };
  async function study(seed: number) {
    const { run, truthOf } = simulateOneScore(world, randomStream(seed, "calibration.one-score"));
    const input = { noise: world.given, lowerIsBetter: world.lowerIsBetter };
    const data = new Dataset({ runs: [{ run, input }] }, { seed }, new WarningLog());
    const meanEffect = (edits.mean ?? 0) * (1 - world.copies);
    return [
      ...judgeGain(data, truthOf, world),
      ...(world.heldOut ? [] : judgeNetChange(data, meanEffect)),
    ];
  }
  return {
    section: SECTION,
    name,
    study,
    mostStudies: STUDIES,
    allowedMisses: ALLOWED_MISSES,
    ...more,
  };
}

function effects(mean: number, sd: number): Edits {
  return { mean, effect: (random) => mean + sd * normal(random) };
}

const UNKNOWN = { given: undefined };
const EXACT = { noise: () => 0, given: 0 };
const HEAVY = { noise: heavyTailed };
const TREE = { parent: "top" } as const;
const DISASTERS: Edits = {
  mean: 0,
  effect: (random) => (random.uniform() < 0.1 ? -27 : 3) + normal(random),
};
/** Most evaluations give the very same score, so a few repeats often agree. */
const coarse = (random: Random) => Math.round(0.35 * normal(random));

export const ONE_SCORE: Scenario[] = [
  scenario("Hill climber, no effect, noise given", {}, { quickStudies: 200 }),
  scenario("Hill climber, no effect, 2 repeats of the seed", { ...UNKNOWN, repeats: 2 }),
  scenario("Hill climber, no effect, noise unknown", UNKNOWN),
  scenario("Hill climber, no effect, heavy-tailed noise given", HEAVY),
  scenario("Hill climber, no effect, heavy-tailed noise, 9 repeats", {
    ...HEAVY,
    ...UNKNOWN,
    repeats: 9,
  }),
  scenario("Hill climber, no effect, coarse scores, 5 repeats", {
    ...UNKNOWN,
    noise: coarse,
    repeats: 5,
  }),
  scenario("Hill climber, small effects, lower is better", {
    ...effects(0, 1),
    lowerIsBetter: true,
  }),
  scenario("Hill climber, large effects that mostly harm", effects(-10, 10), {
    leastPower: { [GAIN]: 0.7, [NET_CHANGE]: 0.4 },
  }),
  scenario("Hill climber, a tenth of edits are disasters", DISASTERS),
  scenario("Hill climber, no noise, given as 0", { ...EXACT, ...effects(0, 1) }),
  scenario("Hill climber, no noise, a tenth are disasters", { ...EXACT, ...DISASTERS }),
  scenario("Hill climber, small effects, one held-out score", { ...effects(0, 1), heldOut: true }),
  scenario("Only the kept logged, no effect, 300 attempts", { log: "kept", attempts: 300 }),
  scenario("Only the kept logged, large effects", { log: "kept", ...effects(0, 4) }),
  scenario("Tree search, no effect, noise from copies", { ...TREE, ...UNKNOWN, copies: 0.3 }),
  scenario(
    "Tree search, steady progress, noise from copies",
    { ...TREE, ...UNKNOWN, ...effects(2, 2), copies: 0.3 },
    { leastPower: { [GAIN]: 0.8 } },
  ),
  scenario(
    "Tree search, no noise, shown by copies",
    { ...TREE, ...EXACT, ...UNKNOWN, ...effects(-1, 1), copies: 0.3 },
    { quickStudies: 200, leastPower: { [NET_CHANGE]: 0.7 } },
  ),
  scenario("Worse half evicted, no effect, 200 attempts", {
    ...TREE,
    log: "evicted",
    attempts: 200,
  }),
  scenario("Worse half evicted, no effect, noise from copies", {
    ...TREE,
    ...UNKNOWN,
    log: "evicted",
    attempts: 60,
    copies: 0.3,
  }),
  scenario("Worse half evicted, large effects", { ...TREE, log: "evicted", ...effects(0, 4) }),
  scenario("Every child from the seed, no effect, noise unknown", { ...UNKNOWN, parent: "seed" }),
  scenario("Every child from the seed, no effect, heavy-tailed noise", {
    ...HEAVY,
    parent: "seed",
  }),
  scenario("Every child kept, steady progress, noise unknown", {
    ...UNKNOWN,
    ...effects(1, 1),
    parent: "latest",
  }),
];
