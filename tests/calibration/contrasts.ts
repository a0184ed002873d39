// Paired contrasts between arms, and the means of their cells.
import { normal, randomStream, type Random } from "../../src/stats/random.js";
import {
  analysesOn,
  apartFromMargin,
  coversUnlessRough,
  passesWithChance,
  simulateArms,
} from "./arm-studies.js";
import { claims, concludes, covers, naive, rejects, type Scenario } from "./judge.js";
import { times } from "./simulation.js";

const SECTION = "Contrasts";
const TEST = "Sign-flip verdict";
const INTERVAL = "Sign-flip interval";
const MARGIN_TEST = "Verdict against a margin";
const CELL_MEAN = "Cell mean";
const TWO_ARMS = ["control", "a"];

const equalSizes = (clusters: number, size: number) => times(clusters, () => size);
/** One cluster in five is four times as large as the rest. */
const unequalSizes = (clusters: number) => times(clusters, (index) => (index % 5 === 0 ? 4 : 1));

function againstControl(measure: string, more = {}, arm = "a") {
  const contrast = [
    { weight: 1, where: { arm } },
    { weight: -1, where: { arm: "control" } },
  ];
  return { id: arm, measure, alternative: "greater", pairedBy: ["unit"], contrast, ...more };
}

function cellsOf(measure: string, more = {}) {
  const measures = [{ measure }];
  return { id: "cells", kind: "cells", where: { arm: "a" }, pairedBy: ["unit"], measures, ...more };
}

/** The null of a margin is an effect of just that size, so ruling it out is wrong. */
function judgeContrast(result, effect: number, margin?: number) {
  const judgements = [
    concludes(TEST, apartFromMargin(result.verdict), effect > 0 ? ["yes"] : []),
    coversUnlessRough(INTERVAL, result, effect),
  ];
  if (margin === undefined) return judgements;
  const ruledOut = result.interpretation === "test" ? result.withinMargin === true : undefined;
  return [...judgements, claims(MARGIN_TEST, ruledOut, effect < margin)];
}

// Each draws an arm's rate of breakage in a cluster. Both have the mean 0.2.
const even = (random: Random) => 0.2 + 0.06 * normal(random);
const skewed = (random: Random) => (random.uniform() < 0.2 ? 0.6 : 0.1);

const BREAKAGE_WORLD = {
  sizes: equalSizes(40, 1),
  control: even,
  treated: even,
  effectPoints: 0,
  margin: undefined as number | undefined,
};
type BreakageWorld = typeof BREAKAGE_WORLD;

function simulateBreakage(world: BreakageWorld, arms: string[], seed: number) {
  const { sizes, control, treated, effectPoints } = world;
  const random = randomStream(seed, "calibration.contrast");
  const breakageOf = (arm: string) =>
    arm === "control" ? control(random) : treated(random) + effectPoints / 100;
  const armIn = (arm: string) => passesWithChance(1 - breakageOf(arm), random);
  return simulateArms({ sizes, arms, tasks: 50, parentScore: () => 1, armIn });
}

function breakage(name: string, changes: Partial<BreakageWorld>, more = {}): Scenario {
  const world = { ...BREAKAGE_WORLD, ...changes };
  const { effectPoints, margin } = world;
  const hypothesis = againstControl("breakage", { clusterBy: ["cluster"], margin });
  async function study(seed: number) {
    const run = simulateBreakage(world, TWO_ARMS, seed);
    const [result] = analysesOn(run, { seed }).hypotheses([hypothesis]);
    return [
      ...judgeContrast(result, effectPoints, margin),
      naive(rejects("The bare p", result.p, effectPoints > 0)),
      naive(covers("The interval, even where rough", result.interval, effectPoints)),
    ];
  }
  return { section: SECTION, name, study, ...more };
}

function family(name: string, changes: Partial<BreakageWorld>): Scenario {
  const ids = ["a", "b", "c"];
  const hypotheses = ids.map((arm) => againstControl("breakage", { clusterBy: ["cluster"] }, arm));
  async function study(seed: number) {
    const run = simulateBreakage({ ...BREAKAGE_WORLD, ...changes }, ["control", ...ids], seed);
    const results = analysesOn(run, { seed }).hypotheses(hypotheses, [{ hypotheses: ids }]);
    const answers = results.map(({ verdict }) => verdict.answer);
    const isAnswered = answers.some((answer) => answer !== "cant-tell");
    return [
      claims("Any of three, by Holm", isAnswered ? answers.includes("yes") : undefined, false),
      naive(rejects("Any of three, unadjusted", Math.min(...results.map(({ p }) => p)))),
    ];
  }
  return { section: SECTION, name, study };
}

const BOOTSTRAPS: Scenario = {
  section: SECTION,
  name: "8 clusters, the paper's bootstraps",
  async study(seed) {
    const run = simulateBreakage({ ...BREAKAGE_WORLD, sizes: equalSizes(8, 1) }, TWO_ARMS, seed);
    const hypothesis = againstControl("breakage", { clusterBy: ["cluster"] });
    const judge = (method: string, bootstrap: string) => {
      const hypotheses = analysesOn(run, { seed, bootstrap }).hypotheses([hypothesis]);
      return naive(covers(method, hypotheses[0].interval, 0));
    };
    return [judge("Percentile bootstrap", "percentile"), judge("BCa bootstrap", "bca")];
  },
};

interface RepairWorld {
  sizes: number[];
  /** Each arm's mean chance of repairing the target. */
  control: number;
  treated: number;
  /** A target's chance in an arm is that mean plus or minus this. */
  spread?: number;
  margin?: number;
}

/** The plan names no clusters, so the tool has to find the units that share a target. */
function repair(name: string, world: RepairWorld, more = {}): Scenario {
  const { sizes, control, treated, spread = 0, margin } = world;
  const effectPoints = 100 * treated - 100 * control;
  async function study(seed: number) {
    const random = randomStream(seed, "calibration.repair");
    const armIn = (arm: string) => {
      const shift = random.uniform() < 0.5 ? spread : -spread;
      return passesWithChance((arm === "control" ? control : treated) + shift, random);
    };
    const parentScore = () => 0;
    const run = simulateArms({
      sizes,
      arms: TWO_ARMS,
      tasks: 1,
      parentScore,
      armIn,
      targeted: true,
    });
    const analyses = analysesOn(run, { seed });
    const [result] = analyses.hypotheses([againstControl("target-repair", { margin })]);
    return [
      ...judgeContrast(result, effectPoints, margin),
      naive(rejects("The bare p", result.p, effectPoints > 0)),
      coversUnlessRough(CELL_MEAN, analyses.cellMean(cellsOf("target-repair")), 100 * treated),
    ];
  }
  return { section: SECTION, name, study, ...more };
}

const MEAN_SCORE = 0.4;
const SCORE_SD = 0.05;
/** Its mean is 0 and its SD is 1, with a long lower tail. */
const longLowerTail = (random: Random) => 1 + Math.log1p(-random.uniform());

/** No score reaches the threshold, so a count of passes sees nothing. */
function graded(
  name: string,
  sizes: number[],
  effect: number,
  noise = normal,
  more = {},
): Scenario {
  async function study(seed: number) {
    const random = randomStream(seed, "calibration.graded-contrast");
    const armIn = (arm: string) => {
      const score = arm === "control" ? MEAN_SCORE : MEAN_SCORE + effect + SCORE_SD * noise(random);
      return () => score + 0.01 * normal(random);
    };
    const parentScore = () => MEAN_SCORE + SCORE_SD * normal(random);
    const run = simulateArms({ sizes, arms: TWO_ARMS, tasks: 1, parentScore, armIn });
    const clusterBy = ["cluster"];
    const analyses = analysesOn(run, { seed });
    const [result] = analyses.hypotheses([againstControl("score-change", { clusterBy })]);
    return [
      ...judgeContrast(result, effect),
      naive(rejects("The bare p", result.p, effect > 0)),
      coversUnlessRough(
        CELL_MEAN,
        analyses.cellMean(cellsOf("score", { clusterBy })),
        MEAN_SCORE + effect,
      ),
    ];
  }
  return { section: SECTION, name, study, ...more };
}

const NOISY_PARENT: Scenario = {
  section: SECTION,
  name: "Edits do nothing, and one arm is compared with its noisy parent",
  async study(seed) {
    const score = passesWithChance(0.5, randomStream(seed, "calibration.noisy-parent"));
    const sizes = equalSizes(40, 1);
    const run = simulateArms({
      sizes,
      arms: ["a"],
      tasks: 25,
      parentScore: score,
      armIn: () => score,
    });
    const contrast = [{ weight: 1, where: { arm: "a" } }];
    const hypothesis = againstControl("net-change", { contrast, alternative: "two-sided" });
    const analyses = analysesOn(run, { seed });
    const [result] = analyses.hypotheses([hypothesis]);
    return [
      ...judgeContrast(result, 0),
      naive(rejects("The bare p", result.p)),
      coversUnlessRough(CELL_MEAN, analyses.cellMean(cellsOf("net-change")), 0),
    ];
  },
};

const singles = (clusters: number) => equalSizes(clusters, 1);

export const CONTRASTS: Scenario[] = [
  breakage("8 clusters", { sizes: singles(8) }),
  breakage("20 clusters", { sizes: singles(20) }),
  breakage(
    "40 clusters, and a margin of 5 points",
    { margin: 5 },
    { leastPower: { [MARGIN_TEST]: 0.6 } },
  ),
  breakage("20 clusters, both arms skewed", {
    sizes: singles(20),
    control: skewed,
    treated: skewed,
  }),
  breakage("8 clusters, only the control skewed", { sizes: singles(8), control: skewed }),
  breakage(
    "12 clusters, only the control skewed",
    { sizes: singles(12), control: skewed },
    { quickStudies: 250 },
  ),
  breakage("20 clusters, only the control skewed", { sizes: singles(20), control: skewed }),
  breakage("40 clusters, only the control skewed", { control: skewed }),
  breakage("100 clusters, only the control skewed", { sizes: singles(100), control: skewed }),
  breakage("30 unequal clusters, only the control skewed", {
    sizes: unequalSizes(30),
    control: skewed,
  }),
  breakage(
    "40 clusters, 5 points, and a margin of 5",
    { effectPoints: 5, margin: 5 },
    { leastPower: { [TEST]: 0.6 } },
  ),
  breakage(
    "12 clusters, 15 points",
    { sizes: singles(12), effectPoints: 15 },
    { leastPower: { [TEST]: 0.5 } },
  ),
  breakage("30 skewed clusters, 5 points, and a margin of 5", {
    sizes: singles(30),
    treated: skewed,
    effectPoints: 5,
    margin: 5,
  }),
  family("A family of three, 20 clusters", { sizes: singles(20) }),
  family("A family of three, 20 clusters, only the control skewed", {
    sizes: singles(20),
    control: skewed,
  }),
  BOOTSTRAPS,
  repair(
    "30 targets of 3 units, and the plan names no clusters",
    { sizes: equalSizes(30, 3), control: 0.4, treated: 0.4, spread: 0.35 },
    { quickStudies: 250 },
  ),
  repair("12 targets of one unit", { sizes: singles(12), control: 0.4, treated: 0.4 }),
  repair("40 targets, 5% repaired against none, and a margin of 5", {
    sizes: singles(40),
    control: 0,
    treated: 0.05,
    margin: 5,
  }),
  repair("80 targets, 10% repaired against 2%, and a margin of 8", {
    sizes: singles(80),
    control: 0.02,
    treated: 0.1,
    margin: 8,
  }),
  graded("Graded scores, 50 unequal clusters", unequalSizes(50), 0),
  graded("Graded scores with a long lower tail, 15 clusters", singles(15), 0, longLowerTail),
  graded("Graded scores with a long lower tail, 40 clusters", singles(40), 0, longLowerTail),
  graded("Graded scores rise by 0.03, 40 clusters", singles(40), 0.03, normal, {
    leastPower: { [TEST]: 0.9 },
  }),
  NOISY_PARENT,
];
