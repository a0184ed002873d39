// The exact power of the test of directedness.
import { sumBy } from "../../model/collections.js";
import type { RevisionCounts } from "../../model/counts.js";
import { InputError } from "../../model/problems.js";
import { bernoulli, tiltedMean, type Discrete } from "../../stats/discrete.js";
import { powerByAttempts, powerByCount } from "../../stats/power-curve.js";
import { solveIncreasing } from "../../stats/roots.js";
import { gapFunction } from "../directedness/gap.js";
import { nullOf } from "../directedness/revision-null.js";
import type { Question } from "./request.js";
import {
  curveAround,
  noEffectSuffices,
  sizeReaching,
  solvedFor,
  type Power,
  type PowerBySize,
} from "./study-size.js";

/** The revisions that a study's will be like. */
interface Pilot {
  nulls: Discrete[];
  targets: number;
  /** The targets' repair rate minus the other failures', at an odds ratio. */
  gap: (oddsRatio: number) => number;
}

/** The power by the number of attempts, for the logarithm of an odds ratio. */
type PowerByEffect = (logOddsRatio: number) => PowerBySize;

const GOLDEN_RATIO_STEP = (Math.sqrt(5) - 1) / 2;
const CURVE_STEPS = 200;

export function directednessPower(
  baseRateOrTables: number | readonly RevisionCounts[],
  eligibleRate: number,
  question: Question,
): Power {
  const pilot =
    typeof baseRateOrTables === "number" ? largePool(baseRateOrTables) : pilotOf(baseRateOrTables);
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

/** Revisions with one target, in a pool so large that the other failures stay at the base rate. */
function largePool(baseRate: number): Pilot {
  const targetRate = (oddsRatio: number): number => 1 / (1 + (1 - baseRate) / baseRate / oddsRatio);
  return {
    nulls: [bernoulli(baseRate)],
    targets: 1,
    gap: (oddsRatio) => targetRate(oddsRatio) - baseRate,
  };
}

function pilotOf(tables: readonly RevisionCounts[]): Pilot {
  return {
    nulls: tables.map(nullOf),
    targets: sumBy(tables, (table) => table.targets),
    gap: gapFunction(tables),
  };
}

function pointsAt(logOddsRatio: number, { gap }: Pilot): number {
  return 100 * gap(Math.exp(logOddsRatio));
}

/** Refuses an effect that no odds ratio gives. */
function checkEffect({ points }: Question, pilot: Pilot): void {
  if (points === undefined) return;
  const mostPoints = pointsAt(Infinity, pilot);
  if (points < mostPoints - 1e-9) return;
  throw new InputError(
    "power",
    `the targets can lead the other failures by less than ${mostPoints.toFixed(1)} points here.`,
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
