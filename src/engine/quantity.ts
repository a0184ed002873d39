// What the analyses have in common: their context, their shape, and how they say "can't tell".
import type { StatisticalOptions } from "../model/options.js";
import type { Warn } from "../model/problems.js";
import type { WarningLog } from "../model/warning-log.js";
import {
  bootstrapClusters,
  bootstrapMean,
  type BootstrapInterval,
  type BootstrapMethod,
  type Cluster,
} from "../stats/bootstrap.js";
import type { Interval } from "../stats/conventions.js";
import { sampleSkewness } from "../stats/libraries.js";
import { randomStream, type Random } from "../stats/random.js";
import type { Selector } from "./filter.js";

/** `null` is an unbounded end. */
export type OpenInterval = [low: number, high: number | null];

/** For each key that the data can't give, the reason. */
export type Absent = Record<string, string>;

/** An estimate, or else the reason that there is none, with any of the `Kept` counts. */
export type OrReason<Estimate, Kept extends keyof Estimate> =
  | (Estimate & { reason?: undefined })
  | ({ reason: string } & { [K in keyof Estimate]?: K extends Kept ? Estimate[K] : undefined });

export interface QuantityContext {
  options: StatisticalOptions;
  selects: Selector;
  log: WarningLog;
  /** Set for one group of attempts, which gets only a pooled result. It takes the warnings. */
  group?: Warn;
}

/** Where one result is being computed: for a run, or pooled. */
export interface Scope {
  options: StatisticalOptions;
  warn: Warn;
}

export interface Analysed<Result> {
  runs: { run: string; result: Result }[];
  pooled: Result;
}

/** Summarizes each run, then all together. With one run, the pooled result is that run's. */
export function perRunAndPooled<Part extends { name: string }, Result>(
  parts: readonly Part[],
  { options, log, group }: QuantityContext,
  summarize: (parts: readonly Part[], scope: Scope) => Result,
): Analysed<Result> {
  if (group) return { runs: [], pooled: summarize(parts, { options, warn: group }) };
  const runs = parts.map((part) => ({
    run: part.name,
    result: summarize([part], { options, warn: log.about(part.name) }),
  }));
  const pooled =
    runs.length === 1 ? runs[0]!.result : summarize(parts, { options, warn: log.pooled });
  return { runs, pooled };
}

/** JSON has no Infinity. */
export function orNull(value: number): number | null {
  return value === Infinity ? null : value;
}

export function openInterval([low, high]: Interval): OpenInterval {
  return [low, orNull(high)];
}

/** The `absent` key, from the reasons that apply. */
export function absences(reasons: Record<string, string | false>): { absent?: Absent } {
  const entries = Object.entries(reasons).filter(([, reason]) => reason !== false);
  return entries.length > 0 ? { absent: Object.fromEntries(entries) as Absent } : {};
}

export const ONE_REVISION = "One revision can't show how revisions vary.";

/**
 * A bootstrap interval for a mean over revisions, or undefined for a single one. The stream is
 * named by the statistic alone, so a run gives the same interval whatever it is called.
 */
export function meanInterval(
  values: readonly number[],
  statistic: string,
  subject: string,
  scope: Scope,
): Interval | undefined {
  return checkedInterval(values, values, bootstrapMean, statistic, subject, scope);
}

export function clusterInterval(
  clusters: readonly Cluster[],
  statistic: string,
  subject: string,
  scope: Scope,
): Interval | undefined {
  const means = clusters.map(({ sum, size }) => sum / size);
  return checkedInterval(clusters, means, bootstrapClusters, statistic, subject, scope);
}

/** With fewer, a 95% bootstrap interval covers less than 93% even of normal values. */
const ENOUGH_UNITS = 30;

/** Cochran's rule: the mean of n values is near normal if n is over 25 times their squared skewness. */
export function tooSkewed(values: readonly number[]): boolean {
  return values.length > 2 && values.length < 25 * sampleSkewness([...values]) ** 2;
}

function checkedInterval<Unit>(
  units: readonly Unit[],
  values: readonly number[],
  bootstrap: (
    units: readonly Unit[],
    method: BootstrapMethod,
    resamples: number,
    random: Random,
  ) => BootstrapInterval,
  statistic: string,
  subject: string,
  { options, warn }: Scope,
): Interval | undefined {
  if (units.length < 2) return undefined;
  const random = randomStream(options.seed, statistic);
  const { interval, method, constant } = bootstrap(
    units,
    options.bootstrap,
    options.resamples,
    random,
  );
  if (units.length < ENOUGH_UNITS) {
    warn(
      "few-units",
      `A bootstrap interval for ${subject} rests on fewer than ${ENOUGH_UNITS} units, and is probably too ` +
        "narrow. Treat it as a rough guide.",
    );
  } else if (!constant && tooSkewed(values)) {
    warn(
      "few-units",
      `A bootstrap interval for ${subject} rests on too few units for values so skewed, and is probably too ` +
        "narrow. Treat it as a rough guide.",
    );
  }
  if (constant) {
    warn(
      "constant-resamples",
      `A bootstrap interval for ${subject} has no width, because all units gave the same value. ` +
        "Don't read that as certainty.",
    );
  }
  if (method !== options.bootstrap) {
    warn(
      "bca-unavailable",
      `BCa is not defined for ${subject}, so the percentile interval is given.`,
    );
  }
  return interval;
}
