// The power of a contrast, by simulating studies of independent units and testing each by sign flips.
import { InputError } from "../../model/problems.js";
import type { Progress } from "../../model/progress.js";
import { isSignificant } from "../../stats/power.js";
import { normal, randomStream, type Random } from "../../stats/random.js";
import { signFlipTest } from "../../stats/sign-flip.js";
import { chanceOfYes } from "./chance-of-yes.js";
import { powerOfLargeStudy } from "./large-studies.js";
import type { ContrastDesign, Question } from "./request.js";
import {
  curveAround,
  noEffectSuffices,
  sizeReaching,
  solvedFor,
  type Power,
  type PowerBySize,
} from "./study-size.js";

type PowerAt = (size: number, points: number) => number;

const STEP_NAME = "Simulating studies";
/** A search doesn't know its length, so progress is shown against this many trials. */
const USUAL_TRIALS = 25;
const CURVE_STEPS = 8;
const EFFECT_BISECTIONS = 9;
/** The difference of two outcomes that are each 0 or 100 points has an SD of about this, at most. */
const BINARY_SD = 70;
/** A larger study is simulated from its totals, which gives the same power within Monte Carlo error. */
const MOST_UNITS_TO_FLIP = 256;

export function contrastPower(
  design: ContrastDesign,
  question: Question,
  progress: Progress,
): Power {
  const { sd, baseRate, alternative, simulations } = design;
  const { alpha, power: wanted } = question;
  checkEffect(question, design);

  let trials = 0;
  const powerAt: PowerAt = (size, points) => {
    const simulate = size > MOST_UNITS_TO_FLIP ? powerOfLargeStudy : powerBySignFlips;
    const power = simulate(design, size, points, alpha);
    trials++;
    progress(STEP_NAME, trials, Math.max(USUAL_TRIALS, trials + 1));
    return power;
  };
  const size = question.size ?? sizeNeeded(wanted, (units) => powerAt(units, question.points!));
  const points = question.points ?? smallestEffect(design, size, wanted, powerAt);
  const curve = curveAround(size, CURVE_STEPS, (units) => powerAt(units, points));
  const { power } = curve.find((point) => point.size === size)!;
  const yes = chanceOfYes(design, question, size, points);
  progress(STEP_NAME, 1, 1);
  return {
    schemaVersion: 1,
    design: "contrast",
    solvedFor: solvedFor(question),
    alpha,
    alternative,
    size,
    points,
    power,
    monteCarloError: Math.sqrt((power * (1 - power)) / simulations),
    baseRate,
    sd,
    yes,
    curve,
  };
}

/** Sign flips cost far more than totals, so small studies are tried only if a large one has the power. */
function sizeNeeded(wanted: number, powerAt: PowerBySize): number {
  const large = 2 * MOST_UNITS_TO_FLIP;
  return sizeReaching(wanted, powerAt, powerAt(large) < wanted ? large : undefined);
}

function mostPointsOf({ baseRate }: ContrastDesign): number {
  return baseRate === undefined ? Infinity : 100 * (1 - baseRate);
}

function checkEffect({ points = 0 }: Question, design: ContrastDesign): void {
  const mostPoints = mostPointsOf(design);
  if (points <= mostPoints) return;
  throw new InputError(
    "power",
    `the rate can rise by ${mostPoints.toFixed(1)} points at most.`,
    "Ask about a smaller effect.",
  );
}

/** Every call starts the same random streams, so that a search compares like with like. */
function powerBySignFlips(
  design: ContrastDesign,
  size: number,
  points: number,
  alpha: number,
): number {
  const { alternative, simulations, seed } = design;
  // With this many resamples, alpha is one of the values that p can take.
  const resamples = Math.max(999, Math.ceil(50 / alpha) - 1);
  const unitRandom = randomStream(seed, "power.units");
  const flipRandom = randomStream(seed, "power.flips");
  let significant = 0;
  for (let study = 0; study < simulations; study++) {
    const units = Array.from({ length: size }, () => drawUnit(design, points, unitRandom));
    const { p } = signFlipTest(units, alternative, resamples, flipRandom);
    if (isSignificant(p, alpha)) significant++;
  }
  return significant / simulations;
}

function drawUnit({ sd, baseRate }: ContrastDesign, points: number, random: Random): number {
  if (baseRate === undefined) return points + sd! * normal(random);
  const treatedRepairs = random.uniform() < baseRate + points / 100;
  const controlRepairs = random.uniform() < baseRate;
  return Number(treatedRepairs) - Number(controlRepairs);
}

/** It bisects between no effect and one of 12 standard errors. */
function smallestEffect(
  design: ContrastDesign,
  size: number,
  wanted: number,
  powerAt: PowerAt,
): number {
  let tooSmall = 0;
  let enough = Math.min(mostPointsOf(design), (12 * (design.sd ?? BINARY_SD)) / Math.sqrt(size));
  if (powerAt(size, enough) < wanted) throw noEffectSuffices();
  for (let bisection = 0; bisection < EFFECT_BISECTIONS; bisection++) {
    const middle = (tooSmall + enough) / 2;
    if (powerAt(size, middle) >= wanted) enough = middle;
    else tooSmall = middle;
  }
  return enough;
}
