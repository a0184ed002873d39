// The difference of two paired proportions, from the pairs that changed one way and the other.
import { normalQuantile } from "./libraries.js";

const HALVINGS = 50;

/**
 * The upper limit for (up − down)/pairs that leaves `tail` above it, by Tango's (1998) score method.
 * Its continuity correction keeps it in step with McNemar's exact test. Swap `up` and `down`, and
 * negate, for the lower limit.
 *
 * @example pairedUpperLimit(0, 0, 50, 0.025) // 0.105
 */
export function pairedUpperLimit(up: number, down: number, pairs: number, tail: number): number {
  const z = normalQuantile(1 - tail);
  let inside = (up - down) / pairs;
  let outside = 1;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const difference = (inside + outside) / 2;
    const shortfall = pairs * difference - (up - down) - 1;
    if (shortfall > z * Math.sqrt(varianceAt(difference, up, down, pairs))) outside = difference;
    else inside = difference;
  }
  return outside;
}

/** Of up − down, at the likeliest chance of a downward pair given the difference. */
function varianceAt(difference: number, up: number, down: number, pairs: number): number {
  const linear = (2 * pairs - up + down) * difference - up - down;
  const constant = -down * difference * (1 - difference);
  const discriminant = Math.max(0, linear ** 2 - 8 * pairs * constant);
  const downChance = (Math.sqrt(discriminant) - linear) / (4 * pairs);
  return Math.max(0, pairs * (2 * downChance + difference * (1 - difference)));
}
