// How far another seed, or another resampler, could move a value of the results.
import { resamplingAt } from "../analysis/resampled-results.js";
import type { JsonObject } from "../io/json.js";
import type { Interval } from "../stats/conventions.js";
import type { Step } from "./result-paths.js";

/** Two independent estimates differ by more than this many of one's standard errors once in 15,000 times. */
const STANDARD_ERRORS = 4 * Math.SQRT2;

/** It is 0 for a value that no analysis declares as resampled. `steps` start at the results. */
export function monteCarloSlack(steps: readonly Step[], resamples: number): number {
  const objectSteps = steps.filter(({ owner }) => !Array.isArray(owner));
  const keys = objectSteps.map(({ key }) => key);
  const owners = objectSteps.map(({ owner }) => owner as JsonObject);
  const key = keys.at(-1)!;
  const owner = owners.at(-1)!;
  switch (resamplingAt(keys, owners[1]?.kind)) {
    case "intervals":
      return percentileSlack(owner[key] as Interval, resamples);
    case "shares":
      return shareSlack(owner, key, resamples);
    case "simulated":
      return simulationSlack(owner.band as Interval);
    case undefined:
      return 0;
  }
}

/** The last term is there because a percentile of resampled counts moves in whole steps. */
function percentileSlack([low, high]: Interval, resamples: number): number {
  return Math.abs(high - low) * (4 / Math.sqrt(resamples) + 0.05);
}

function shareSlack(test: JsonObject, key: string, resamples: number): number {
  // A test that enumerated its outcomes drew nothing.
  if (typeof test.monteCarloError !== "number" || test.enumerated === true) return 0;
  const slack = STANDARD_ERRORS * Math.max(test.monteCarloError, 1 / resamples);
  // Holm's method multiplies a p by at most the size of its family.
  return key === "pAdjusted" ? slack * (test.family as unknown[]).length : slack;
}

function simulationSlack([low, high]: Interval): number {
  return 0.1 * (high - low) + 0.02;
}
