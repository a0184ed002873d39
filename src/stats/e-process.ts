import type { Interval } from "./conventions.js";
import { logMoment, type Discrete } from "./discrete.js";
import { solveIncreasing } from "./roots.js";

/** A count, its null, and whether the evidence is looked at once it is in. */
export interface Trial {
  observed: number;
  null: Discrete;
  look: boolean;
}

/** The alternatives θ = 2^(j/2), j = 1…10, as logs. */
const STEPS = Array.from({ length: 10 }, (_, j) => ((j + 1) / 2) * Math.LN2);
const BOTH_WAYS = [...STEPS, ...STEPS.map((step) => -step)];

/** 1/0.05: by Ville's inequality, a true θ₀ reaches it at most 5% of the time, ever. */
const E_THRESHOLD = 20;

/**
 * The log e-value after each trial: the likelihood ratio of θ against 1, averaged over the
 * alternatives. Under the null it is a martingale, however each trial was chosen from the past.
 */
export function runningLogEValue(trials: readonly Trial[]): number[] {
  const path: number[] = [];
  followRatios(trials, 0, STEPS, (_trial, logRatios) => {
    path.push(logSum(logRatios, 0, STEPS.length) - Math.log(STEPS.length));
  });
  return path;
}

/**
 * The odds ratios θ₀ that no look has rejected: a 95% interval that holds at all looks at once.
 * Undefined if every θ₀ has been rejected.
 */
export function confidenceSequence(trials: readonly Trial[]): Interval | undefined {
  const lower = solveIncreasing((t) => -worstExcess(trials, t, "larger"));
  const upper = solveIncreasing((t) => worstExcess(trials, t, "smaller"));
  return lower > upper ? undefined : [Math.exp(lower), Math.exp(upper)];
}

/**
 * How far, in logs, the evidence against θ₀ and for `side` ever rose above the threshold. Where
 * one side's ratios are large, each of the other side's is below 1. Capping their sum there
 * therefore moves no crossing, and leaves a monotone function with a single root.
 */
function worstExcess(
  trials: readonly Trial[],
  logTheta0: number,
  side: "larger" | "smaller",
): number {
  const half = STEPS.length;
  const [thisSide, otherSide] = side === "larger" ? [0, half] : [half, 0];
  const both = new Float64Array(2);
  let worst = -Infinity;
  followRatios(trials, logTheta0, BOTH_WAYS, (trial, logRatios) => {
    if (!trial.look) return;
    both[0] = logSum(logRatios, thisSide, thisSide + half);
    both[1] = Math.min(Math.log(half), logSum(logRatios, otherSide, otherSide + half));
    worst = Math.max(worst, logSum(both, 0, 2));
  });
  return worst - Math.log(BOTH_WAYS.length * E_THRESHOLD);
}

/** Visits, after each trial, the log likelihood ratios of θ₀·e^step against θ₀. */
function followRatios(
  trials: readonly Trial[],
  logTheta0: number,
  steps: readonly number[],
  visit: (trial: Trial, logRatios: Float64Array) => void,
): void {
  const logRatios = new Float64Array(steps.length);
  const factors = steps.map(Math.exp);
  for (const trial of trials) {
    const { min, logP } = trial.null;
    if (logP.length === 2) {
      // The usual single target: f(cθ₀)/f(θ₀) is 1 − q + qc, with q its repair chance at θ₀.
      const odds = Math.exp(logP[1]! - logP[0]! + logTheta0);
      for (let j = 0; j < steps.length; j++) {
        const ratio = (1 + odds * factors[j]!) / (1 + odds);
        logRatios[j]! += (trial.observed - min) * steps[j]! - Math.log(ratio);
      }
    } else if (logP.length > 2) {
      const base = logMoment(trial.null, logTheta0);
      for (let j = 0; j < steps.length; j++) {
        const step = steps[j]!;
        logRatios[j]! += trial.observed * step - logMoment(trial.null, logTheta0 + step) + base;
      }
    }
    visit(trial, logRatios);
  }
}

function logSum(logs: Float64Array, from: number, end: number): number {
  return logMoment({ min: 0, logP: logs }, 0, from, end - 1);
}
