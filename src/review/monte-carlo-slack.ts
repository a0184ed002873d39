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

/** The gain's 1,000 posterior draws are correlated, and are taken to be worth this many independent ones. */
const EFFECTIVE_DRAWS = 100;

/** The standard errors of a normal's mean and its 2.5% point from one draw, in widths of its 95% interval. */
const MEAN_ERROR = 0.255;
const END_ERROR = 0.682;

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
    case "posterior":
      return posteriorSlack(owners, key, results.runs.length);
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
  return key === "pAdjusted" ? slack * holmFactor(test) : slack;
}

/** Holm's method multiplies a p by at most the size of its family. Some results don't state theirs. */
function holmFactor({ familySize, family, p, pAdjusted }: JsonObject): number {
  if (typeof familySize === "number") return familySize;
  if (Array.isArray(family)) return family.length;
  return Math.max(2, Math.ceil((pAdjusted as number) / (p as number)));
}

/** `owners` hold the value, the outermost first. The nearest interval gives the posterior's width. */
function posteriorSlack(owners: readonly JsonObject[], key: string, runs: number): number {
  const owner = owners.at(-1)!;
  const value = owner[key] as number;
  switch (key) {
    case "chance":
      return posteriorShareSlack(value);
    case "p":
      return 2 * posteriorShareSlack(value / 2);
    case "pAdjusted":
      // A held-out test draws nothing from the posterior. Holm's method multiplies by at most the runs.
      if (owner.basis !== "model" || typeof owner.p !== "number") return 0;
      return runs * 2 * posteriorShareSlack(owner.p / 2);
  }
  const interval = owners.findLast((holder) => holder.interval !== undefined)?.interval;
  if (interval === undefined) return 0;
  const [low, high] = interval as Interval;
  const error = key === "interval" ? END_ERROR : MEAN_ERROR;
  return (STANDARD_ERRORS * error * (high - low)) / Math.sqrt(EFFECTIVE_DRAWS);
}

function posteriorShareSlack(share: number): number {
  const error = Math.sqrt((share * (1 - share)) / EFFECTIVE_DRAWS);
  return STANDARD_ERRORS * Math.max(error, 1 / EFFECTIVE_DRAWS);
}

function simulationSlack([low, high]: Interval): number {
  return 0.1 * (high - low) + 0.02;
}
