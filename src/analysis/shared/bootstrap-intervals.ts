// The intervals of a plan that asks for a bootstrap, with a warning wherever one can't be trusted.
import type { Scope } from "../../engine/scope.js";
import {
  bootstrapClusters,
  bootstrapMean,
  type BootstrapInterval,
  type BootstrapMethod,
  type Cluster,
} from "../../stats/bootstrap.js";
import type { Interval } from "../../stats/conventions.js";
import { sampleSkewness } from "../../stats/libraries.js";
import { randomStream } from "../../stats/random.js";

/** With fewer, a 95% bootstrap interval covers less than 93% even of normal values. */
const ENOUGH_UNITS = 30;

/** Whether the plan asks for bootstrap intervals, in place of the default ones. */
export function usesBootstrap({ options }: Pick<Scope, "options">): boolean {
  return options.bootstrap !== "none";
}

function methodOf({ options }: Scope): BootstrapMethod {
  return options.bootstrap === "bca" ? "bca" : "percentile";
}

/**
 * A bootstrap interval for a mean, or undefined for a single value. `statistic` alone names the
 * random stream, so a run gives the same interval whatever it is called. `label` is for warnings.
 */
export function bootstrapInterval(
  values: readonly number[],
  statistic: string,
  label: string,
  scope: Scope,
): Interval | undefined {
  if (values.length < 2) return undefined;
  const { resamples, seed } = scope.options;
  const resampled = bootstrapMean(
    values,
    methodOf(scope),
    resamples,
    randomStream(seed, statistic),
  );
  warnOfInterval(resampled, values, label, scope);
  return resampled.interval;
}

/** As `bootstrapInterval`, but it resamples whole clusters. */
export function clusterInterval(
  clusters: readonly Cluster[],
  statistic: string,
  label: string,
  scope: Scope,
): Interval | undefined {
  if (clusters.length < 2) return undefined;
  const { resamples, seed } = scope.options;
  const random = randomStream(seed, statistic);
  const resampled = bootstrapClusters(clusters, methodOf(scope), resamples, random);
  const clusterMeans = clusters.map(({ sum, size }) => sum / size);
  warnOfInterval(resampled, clusterMeans, label, scope);
  return resampled.interval;
}

/** By Cochran's rule, a mean of n values is near normal if n is over 25 times their squared skewness. */
function tooSkewed(values: readonly number[]): boolean {
  return values.length > 2 && values.length < 25 * sampleSkewness([...values]) ** 2;
}

function warnOfInterval(
  { method, constant }: BootstrapInterval,
  unitValues: readonly number[],
  label: string,
  scope: Scope,
): void {
  const { warn } = scope;
  if (unitValues.length < ENOUGH_UNITS || (!constant && tooSkewed(unitValues))) {
    warn(
      "few-units",
      `A bootstrap interval is probably too narrow, as its units are fewer than ${ENOUGH_UNITS}, or ` +
        "too few for their skew. For intervals that hold, set bootstrap to none.",
      label,
    );
  }
  if (constant) {
    warn(
      "constant-resamples",
      "A bootstrap interval has no width, because all units gave the same value. Don't read that " +
        "as certainty.",
      label,
    );
  }
  if (method !== methodOf(scope)) {
    warn("bca-unavailable", "BCa is not defined here, so the percentile interval is given.", label);
  }
}
