// The gains of one kind of loop against those of a reference loop.
import { normal, randomStream } from "../../src/stats/random.js";
import { equivalenceP, meanOf, tInterval, twoSidedP, welch } from "../../src/stats/t-test.js";
import { ALPHA, covers, rejects, type Scenario } from "./judge.js";
import { times } from "./simulation.js";

// All in points.
const MARGIN = 3;
const LOOP_SD = 3;
const REFERENCE_SD = 2;

async function study(trajectories: number, effect: number, seed: number) {
  const random = randomStream(seed, "calibration.loops");
  // Gains are whole tasks out of a hundred.
  const drawGains = (mean, sd) => times(trajectories, () => Math.round(mean + sd * normal(random)));
  const loopGains = drawGains(effect, LOOP_SD);
  const referenceGains = drawGains(0, REFERENCE_SD);
  const difference = welch(loopGains, referenceGains);
  const meanGain = meanOf(loopGains);

  // The null of equivalence is a difference of the margin, and its alternative is no difference.
  const equivalence = welch(drawGains(effect ? 0 : MARGIN, LOOP_SD), referenceGains);
  // The naive rule declares equivalence, here a p of 0, whenever a difference is not significant.
  const naiveP = equivalence && Number(twoSidedP(equivalence) <= ALPHA);
  return [
    rejects("Welch's test", difference && twoSidedP(difference)),
    rejects("Equivalence test", equivalence && equivalenceP(equivalence, MARGIN)),
    rejects("Equivalent if not significant", naiveP, "naive"),
    covers("Welch's interval", difference && tInterval(difference), effect),
    covers("Mean gain", meanGain && tInterval(meanGain), effect),
  ];
}

function scenario(name: string, { trajectories, effect = 0 }): Scenario {
  const truth = effect === 0 ? "null" : "effect";
  return { section: "Loops", name, truth, study: (seed) => study(trajectories, effect, seed) };
}

export const LOOPS = [
  scenario("3 trajectories each", { trajectories: 3 }),
  scenario("10 trajectories each", { trajectories: 10 }),
  scenario("10 trajectories each, 3 points from the null", { trajectories: 10, effect: 3 }),
];
