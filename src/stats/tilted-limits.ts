import type { Interval } from "./conventions.js";
import { normalQuantile } from "./libraries.js";
import { solveIncreasing } from "./roots.js";

/** A unit whose value is the mean of `drawn` of these values, taken at random without replacement. */
export interface Urnful {
  choices: readonly { value: number; weight: number }[];
  drawn: number;
}

/**
 * Limits for the expected sum of independent units, given their observed sum. Each unit's chances
 * are tilted by e^(λ·value), and λ is moved until that sum lies `tail` into the tilted normal
 * approximation. For values of 0 and 1 this is Wilson's interval. Unlike Student's, it knows of the
 * rare large values that could have been drawn and were not.
 *
 * @example tiltedLimits(Array(10).fill({ choices: coin, drawn: 1 }), 0, 0.025) // [0, 2.78]
 */
export function tiltedLimits(units: readonly Urnful[], observed: number, tail: number): Interval {
  const z = normalQuantile(1 - tail);
  const nullSd = Math.sqrt(momentsOf(units, 0).variance);
  if (nullSd === 0) return [observed, observed];
  const unitSd = nullSd / Math.sqrt(units.length);

  const limitOn = (side: number): number => {
    const excess = (tilt: number): number => {
      const { mean, variance } = momentsOf(units, tilt / unitSd);
      return (mean - observed - side * z * Math.sqrt(variance)) / nullSd;
    };
    const tilt = solveIncreasing(excess);
    // Without a root, the observed sum is at the end of its range.
    return Number.isFinite(tilt) ? momentsOf(units, tilt / unitSd).mean : observed;
  };
  return [Math.min(observed, limitOn(-1)), Math.max(observed, limitOn(1))];
}

function momentsOf(units: readonly Urnful[], tilt: number): { mean: number; variance: number } {
  const total = { mean: 0, variance: 0 };
  for (const { choices, drawn } of units) {
    // Exponents are taken from the largest, so that none overflows.
    let pivot = choices[0]!.value;
    for (const { value } of choices) if (tilt * value > tilt * pivot) pivot = value;
    let mass = 0;
    let first = 0;
    let second = 0;
    for (const { value, weight } of choices) {
      const chance = weight * Math.exp((tilt * (value - pivot)) / drawn);
      mass += chance;
      first += chance * (value - pivot);
      second += chance * (value - pivot) ** 2;
    }
    const withoutReplacement = drawn === 1 ? 1 : (choices.length - drawn) / (choices.length - 1);
    total.mean += pivot + first / mass;
    total.variance +=
      (Math.max(0, second / mass - (first / mass) ** 2) * withoutReplacement) / drawn;
  }
  return total;
}
