// How large a study must be. Of the size, the effect and the power, any two give the third.
import { InputError } from "../../model/problems.js";
import type { Progress } from "../../model/progress.js";
import { bernoulli, tiltedMean, type Discrete } from "../../stats/discrete.js";
import { powerByAttempts, powerByCount } from "../../stats/power-curve.js";
import { isSignificant, meanShift } from "../../stats/power.js";
import { normal, randomStream } from "../../stats/random.js";
import { solveIncreasing } from "../../stats/roots.js";
import { signFlipTest, type Alternative } from "../../stats/sign-flip.js";

export interface Power {
  schemaVersion: 1;
  design: "directedness" | "contrast";
  solvedFor: "size" | "effect" | "power";
  alpha: number;
  alternative: Alternative;
  /** Attempts for directedness, and paired units for a contrast. */
  size: number;
  /** The effect. */
  points: number;
  power: number;
  /** 0 where the calculation is exact. */
  monteCarloError: number;
  /** Directedness: the effect again, the share of attempts that are eligible, and how many that makes. */
  oddsRatio?: number;
  eligibleRate?: number;
  revisions?: number;
  /** The repair rate without any effect. */
  baseRate?: number;
  /** Of a unit's contrast, in points. */
  sd?: number;
  /** The revisions or units of the pilot, if there was one. */
  pilot?: { size: number; simulated: boolean };
  /** At this effect. */
  curve: { size: number; power: number }[];
}

export interface Question {
  size?: number;
  points?: number;
  oddsRatio?: number;
  power: number;
  alpha: number;
}

export const LARGEST_STUDY = 20_000;

function refuse(problem: string, cure: string): never {
  throw new InputError("power", problem, cure);
}

const solvedFor = ({ size, points, oddsRatio }: Question): Power["solvedFor"] =>
  size === undefined ? "size" : (points ?? oddsRatio) === undefined ? "effect" : "power";
const tooSmall = (): never =>
  refuse(`even ${LARGEST_STUDY} would not reach that power.`, "Ask about a larger effect.");
const tooFew = (): never =>
  refuse("no effect, however large, would reach that power with so few.", "Give a larger size.");

function curveOf(size: number, steps: number, powerAt: (size: number) => number): Power["curve"] {
  const sizes = Array.from({ length: steps }, (_, i) => Math.ceil((2 * size * (i + 1)) / steps));
  return [...new Set(sizes)].map((own) => ({ size: own, power: powerAt(own) }));
}

/** A size at which `reaches` holds and the one below fails. */
function bisect(reaches: (size: number) => boolean): number {
  let low = 0;
  let high = 8;
  while (!reaches(high))
    [low, high] = high >= LARGEST_STUDY ? tooSmall() : [high, Math.min(2 * high, LARGEST_STUDY)];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (reaches(middle)) high = middle;
    else low = middle;
  }
  return high;
}

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Exact, for revisions like the pilot's, or with one target and a large pool that is repaired at a base rate. */
export function directednessPower(
  like: number | { nulls: Discrete[]; targets: number },
  eligibleRate: number,
  question: Question,
): Power {
  const { alpha, power: wanted } = question;
  const { nulls, targets } =
    typeof like === "number" ? { nulls: [bernoulli(like)], targets: 1 } : like;
  const sorted = nulls.toSorted((a, b) => tiltedMean([a], 0) - tiltedMean([b], 0));
  // Steps of the golden ratio spread any number of revisions evenly over the pilot's.
  const nullAt = (index: number): Discrete =>
    sorted[Math.floor(((0.5 + index * GOLDEN) % 1) * sorted.length)]!;
  const pointsOf = (logTheta: number): number =>
    (100 * meanShift(nulls, Math.exp(logTheta))) / targets;
  const powerAt = (logTheta: number): ((size: number) => number) => {
    const byCount = powerByCount(nullAt, logTheta, alpha);
    return (size) => powerByAttempts(byCount, size, eligibleRate);
  };
  if (question.points !== undefined && question.points >= pointsOf(Infinity) - 1e-9) {
    refuse(
      `target repair can rise by less than ${pointsOf(Infinity).toFixed(1)} points here.`,
      "Ask about a smaller effect.",
    );
  }
  const { oddsRatio, points } = question;
  const logTheta =
    oddsRatio !== undefined
      ? Math.log(oddsRatio)
      : solveIncreasing((t) =>
          points === undefined ? powerAt(t)(question.size!) - wanted : pointsOf(t) - points,
        );
  if (!Number.isFinite(logTheta)) tooFew();
  const power = powerAt(logTheta);
  let size = question.size ?? bisect((own) => power(own) >= wanted);
  if (question.size === undefined) {
    // An exact test's power is a saw-tooth, so this is the size after its last dip nearby.
    const reach = Math.ceil(6 * Math.sqrt(size / eligibleRate)) + 10;
    size += reach;
    while (size > 1 && power(size - 1) >= wanted) size--;
  }
  return {
    schemaVersion: 1,
    design: "directedness",
    solvedFor: solvedFor(question),
    alpha,
    alternative: "greater",
    size,
    points: pointsOf(logTheta),
    power: power(size),
    monteCarloError: 0,
    oddsRatio: Math.exp(logTheta),
    eligibleRate,
    revisions: size * eligibleRate,
    baseRate: tiltedMean(nulls, 0) / targets,
    curve: curveOf(size, 200, power),
  };
}

export interface ContrastDesign {
  /** One of these: units are normal, or are one child a side that repairs its target or doesn't. */
  sd?: number;
  baseRate?: number;
  alternative: Alternative;
  simulations: number;
  seed: number;
}

/** By simulating studies of independent units, and testing each by sign flips. */
export function contrastPower(
  { sd, baseRate, alternative, simulations, seed }: ContrastDesign,
  question: Question,
  progress: Progress,
): Power {
  const { alpha, power: wanted } = question;
  const most = baseRate === undefined ? Infinity : 100 * (1 - baseRate);
  if ((question.points ?? 0) > most)
    refuse(
      `the rate can rise by ${most.toFixed(1)} points at most.`,
      "Ask about a smaller effect.",
    );
  // With these, the level is one of the values that p can take.
  const resamples = Math.max(999, Math.ceil(50 / alpha) - 1);
  let trials = 0;
  const powerAt = (size: number, points: number): number => {
    const random = randomStream(seed, "power.units");
    const flips = randomStream(seed, "power.flips");
    const unit = (): number =>
      baseRate === undefined
        ? points + sd! * normal(random)
        : Number(random.uniform() < baseRate + points / 100) - Number(random.uniform() < baseRate);
    let found = 0;
    for (let s = 0; s < simulations; s++)
      found += Number(
        isSignificant(
          signFlipTest(Array.from({ length: size }, unit), alternative, resamples, flips).p,
          alpha,
        ),
      );
    progress("Simulating studies", ++trials, Math.max(25, trials + 1));
    return found / simulations;
  };
  const size = question.size ?? bisect((own) => powerAt(own, question.points!) >= wanted);
  let { points } = question;
  if (points === undefined) {
    let low = 0;
    let high = Math.min(most, (12 * (sd ?? 70)) / Math.sqrt(size));
    if (powerAt(size, high) < wanted) tooFew();
    for (let i = 0; i < 9; i++)
      [low, high] =
        powerAt(size, (low + high) / 2) >= wanted
          ? [low, (low + high) / 2]
          : [(low + high) / 2, high];
    points = high;
  }
  const curve = curveOf(size, 8, (own) => powerAt(own, points));
  const { power } = curve.find((own) => own.size === size)!;
  progress("Simulating studies", 1, 1);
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
    curve,
  };
}
