// How large a study must be: the answer's form, and the searches that both designs share.
import { InputError } from "../../model/problems.js";
import type { Alternative } from "../../stats/sign-flip.js";
import { LARGEST_STUDY, type Question } from "./request.js";

export interface Power {
  schemaVersion: 1;
  design: "directedness" | "contrast";
  solvedFor: "size" | "effect" | "power";
  alpha: number;
  alternative: Alternative;
  /** Attempts for directedness, and paired units for a contrast. */
  size: number;
  /** The effect. For directedness, it is the targets' repair rate minus the other failures'. */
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
  /** The SD of a unit's contrast, in points. */
  sd?: number;
  /** The revisions or units of the pilot, if there was one. */
  pilot?: { size: number; simulated: boolean };
  /** Where the pilot's own verdict doesn't come from this test: what the result is for, and is not. */
  cautions?: string[];
  /** For a contrast of so few normal units that a yes is harder to get than a significant p. */
  yes?: ChanceOfYes;
  /** At this effect. */
  curve: { size: number; power: number }[];
}

export interface ChanceOfYes {
  /** With fewer independent units, no result gets a yes. */
  fewest: number;
  /** At the result's size and effect. */
  power: number;
  /** The size at which a yes has the power wanted. Absent unless the size was solved for. */
  size?: number;
}

export type PowerBySize = (size: number) => number;

export function solvedFor({ size, points, oddsRatio }: Question): Power["solvedFor"] {
  if (size === undefined) return "size";
  return points === undefined && oddsRatio === undefined ? "effect" : "power";
}

/**
 * A size that has the power wanted, where the one below has not. It doubles from `firstTry`, and
 * then bisects.
 */
export function sizeReaching(wanted: number, powerAt: PowerBySize, firstTry = 8): number {
  let tooSmall = 0;
  let enough = firstTry;
  while (powerAt(enough) < wanted) {
    if (enough >= LARGEST_STUDY) throw pastLargestStudy();
    tooSmall = enough;
    enough = Math.min(2 * enough, LARGEST_STUDY);
  }
  while (enough - tooSmall > 1) {
    const middle = Math.floor((tooSmall + enough) / 2);
    if (powerAt(middle) >= wanted) enough = middle;
    else tooSmall = middle;
  }
  return enough;
}

/** The power at even steps up to twice `size`. With an even number of steps, `size` is one of them. */
export function curveAround(size: number, steps: number, powerAt: PowerBySize): Power["curve"] {
  const sizes = Array.from({ length: steps }, (_, step) =>
    Math.ceil((2 * size * (step + 1)) / steps),
  );
  return [...new Set(sizes)].map((curveSize) => ({ size: curveSize, power: powerAt(curveSize) }));
}

function pastLargestStudy(): InputError {
  return new InputError(
    "power",
    `even ${LARGEST_STUDY} would not reach that power, and that is the limit on a study's attempts or units.`,
    "Ask about a larger effect, or give --size to see the smallest effect that a study would find.",
  );
}

export function noEffectSuffices(): InputError {
  return new InputError(
    "power",
    "no effect, however large, would reach that power with so few.",
    "Give a larger size.",
  );
}
