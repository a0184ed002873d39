// How far another seed, or another resampler, could move a value of the results.
import { resamplingAt } from "../analysis/resampled-results.js";
import type { Results } from "../analysis/results.js";
import type { OpenInterval } from "../analysis/shared/open-interval.js";
import type { JsonObject } from "../io/json.js";
import type { Interval } from "../stats/conventions.js";
import type { Step } from "./result-paths.js";
import { isAt, siteOf, type Site } from "./result-site.js";

/** Two independent estimates differ by more than this many of one's standard errors once in 15,000 times. */
const STANDARD_ERRORS = 4 * Math.SQRT2;

/** By kind of analysis: the intervals that come from a formula, unless a bootstrap is asked for. */
const FROM_FORMULA = new Map([
  ["directedness", ["otherInterval", "differenceInterval"]],
  ["spread", ["interval", "rates"]],
  ["net-change", ["interval", "bySplit.interval"]],
  ["cells", ["means.interval"]],
]);

/** It is 0 for a value that no analysis declares as resampled. `steps` start at the results. */
export function monteCarloSlack(steps: readonly Step[], results: Results): number {
  const { resamples, bootstrap } = results.options;
  const objectSteps = steps.filter(({ owner }) => !Array.isArray(owner));
  const keys = objectSteps.map(({ key }) => key);
  const owners = objectSteps.map(({ owner }) => owner as JsonObject);
  const key = keys.at(-1)!;
  const owner = owners.at(-1)!;
  switch (resamplingAt(keys, owners[1]?.kind)) {
    case "intervals":
      if (bootstrap === "none" && isFromFormula(siteOf(steps, results))) return 0;
      return percentileSlack(owner[key] as OpenInterval, resamples);
    case "shares":
      return shareSlack(owner, key, resamples);
    case "simulated":
      return simulationSlack(owner.band as Interval);
    case undefined:
      return 0;
  }
}

function isFromFormula(site: Site): boolean {
  return isAt(site, FROM_FORMULA.get(site.kind) ?? []);
}

/** The last term is there because a percentile of resampled counts moves in whole steps. */
function percentileSlack([low, high]: OpenInterval, resamples: number): number {
  if (low === null || high === null) return 0;
  return Math.abs(high - low) * (4 / Math.sqrt(resamples) + 0.05);
}

function shareSlack(test: JsonObject, key: string, resamples: number): number {
  // A test that enumerated its outcomes drew nothing.
  if (typeof test.monteCarloError !== "number" || test.enumerated === true) return 0;
  const slack = STANDARD_ERRORS * Math.max(test.monteCarloError, 1 / resamples);
  if (key !== "pAdjusted") return slack;
  // Holm's method multiplies a p by at most the size of its family.
  const { familySize, family } = test;
  return slack * (typeof familySize === "number" ? familySize : (family as unknown[]).length);
}

function simulationSlack([low, high]: Interval): number {
  return 0.1 * (high - low) + 0.02;
}
