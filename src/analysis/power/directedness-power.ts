// The exact power of the test of directedness.
import { InputError } from "../../model/problems.js";
import { bernoulli, tiltedMean, type Discrete } from "../../stats/discrete.js";
import { powerByAttempts, powerByCount } from "../../stats/power-curve.js";
import { solveIncreasing } from "../../stats/roots.js";
import { oddsRatioInPoints } from "../directedness/revision-null.js";
import type { Question } from "./request.js";
import {
  curveAround,
  noEffectSuffices,
  sizeReaching,
  solvedFor,
  type Power,
  type PowerBySize,
} from "./study-size.js";

/** The revisions that a study's will be like: their nulls, and their targets in all. */
interface Pilot {
  nulls: Discrete[];
  targets: number;
}

/** The power by the number of attempts, for the logarithm of an odds ratio. */
type PowerByEffect = (logOddsRatio: number) => PowerBySize;

const GOLDEN_RATIO_STEP = (Math.sqrt(5) - 1) / 2;
const CURVE_STEPS = 200;

/** A base rate stands for revisions with one target and a large pool that is repaired at that rate. */
export function directednessPower(
  baseRateOrPilot: number | Pilot,
  eligibleRate: number,
  question: Question,
): Power {
  const pilot =
    typeof baseRateOrPilot === "number"
      ? { nulls: [bernoulli(baseRateOrPilot)], targets: 1 }
      : baseRateOrPilot;
  checkEffect(question, pilot);
  const powerByEffect = powerByEffectOf(pilot, eligibleRate, question.alpha);
  const logOddsRatio = logOddsRatioFor(question, pilot, powerByEffect);
  if (!Number.isFinite(logOddsRatio)) throw noEffectSuffices();
  const powerAt = powerByEffect(logOddsRatio);
  const size = question.size ?? sizeAfterLastDip(question.power, powerAt, eligibleRate);
  return {
    schemaVersion: 1,
    design: "directedness",
    solvedFor: solvedFor(question),
    alpha: question.alpha,
    alternative: "greater",
    size,
    points: pointsAt(logOddsRatio, pilot),
    power: powerAt(size),
    monteCarloError: 0,
    oddsRatio: Math.exp(logOddsRatio),
    eligibleRate,
    revisions: size * eligibleRate,
    baseRate: tiltedMean(pilot.nulls, 0) / pilot.targets,
    curve: curveAround(size, CURVE_STEPS, powerAt),
  };
}

function pointsAt(logOddsRatio: number, { nulls, targets }: Pilot): number {
  return oddsRatioInPoints(Math.exp(logOddsRatio), nulls, targets);
}

/** Refuses an effect that no odds ratio gives. */
function checkEffect({ points }: Question, pilot: Pilot): void {
  if (points === undefined) return;
  const mostPoints = pointsAt(Infinity, pilot);
  if (points < mostPoints - 1e-9) return;
  throw new InputError(
    "power",
    `target repair can rise by less than ${mostPoints.toFixed(1)} points here.`,
    "Ask about a smaller effect.",
  );
}

function powerByEffectOf({ nulls }: Pilot, eligibleRate: number, alpha: number): PowerByEffect {
  const sorted = nulls.toSorted((a, b) => tiltedMean([a], 0) - tiltedMean([b], 0));
  // Steps of the golden ratio spread any number of revisions evenly over the pilot's.
  const nullAt = (revision: number): Discrete => {
    const quantile = (0.5 + revision * GOLDEN_RATIO_STEP) % 1;
    return sorted[Math.floor(quantile * sorted.length)]!;
  };
  return (logOddsRatio) => {
    const byRevisions = powerByCount(nullAt, logOddsRatio, alpha);
    return (size) => powerByAttempts(byRevisions, size, eligibleRate);
  };
}

/** The effect that the question states, or else the smallest that has the power wanted. */
function logOddsRatioFor(
  { oddsRatio, points, size, power }: Question,
  pilot: Pilot,
  powerByEffect: PowerByEffect,
): number {
  if (oddsRatio !== undefined) return Math.log(oddsRatio);
  if (points !== undefined) {
    return solveIncreasing((logOddsRatio) => pointsAt(logOddsRatio, pilot) - points);
  }
  return solveIncreasing((logOddsRatio) => powerByEffect(logOddsRatio)(size!) - power);
}

/** An exact test's power is a saw-tooth, so the size needed is the one after its last dip nearby. */
function sizeAfterLastDip(wanted: number, powerAt: PowerBySize, eligibleRate: number): number {
  const crossing = sizeReaching(wanted, powerAt);
  const reachOfDips = Math.ceil(6 * Math.sqrt(crossing / eligibleRate)) + 10;
  let size = crossing + reachOfDips;
  while (size > 1 && powerAt(size - 1) >= wanted) size--;
  return size;
}
