import { TAIL, type Interval } from "./conventions.js";
import { betaQuantile } from "./libraries.js";

/**
 * The exact 95% interval for a binomial proportion, as R's `binom.test` gives it.
 *
 * @example clopperPearson(0, 23) // [0, 0.148]
 */
export function clopperPearson(successes: number, trials: number, tail = TAIL): Interval {
  const failures = trials - successes;
  return [
    successes === 0 ? 0 : betaQuantile(tail, successes, failures + 1),
    failures === 0 ? 1 : betaQuantile(1 - tail, successes + 1, failures),
  ];
}
