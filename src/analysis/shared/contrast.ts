// A contrast is a weighted sum of means, taken within each paired unit and averaged over units.
import { absences, type Absent, type OrReason } from "../../engine/absence.js";
import type { Selector } from "../../engine/filter.js";
import { gradedMeasureFor, type Measure } from "../../engine/measures.js";
import type { Observation } from "../../engine/observations.js";
import type { Scope } from "../../engine/scope.js";
import { describeLevels } from "../../model/text.js";
import type { Cluster } from "../../stats/bootstrap.js";
import { clusteredStandardError } from "../../stats/clustered-mean.js";
import type { Interval } from "../../stats/conventions.js";
import { mean, sum } from "../../stats/libraries.js";
import { randomStream } from "../../stats/random.js";
import { signFlipTest } from "../../stats/sign-flip.js";
import { FEWEST_FOR_INTERVAL, signFlipInterval } from "../../stats/subset-means.js";
import { clusterInterval, usesBootstrap } from "./bootstrap-intervals.js";
import type { ContrastRequest, Term } from "./comparison-keys.js";
import { designOf, whyIntervalIsRough } from "./contrast-design.js";
import { evidenceOf, type Evidence } from "./contrast-evidence.js";
import type { Interpretation } from "./interpretation.js";
import {
  pairUp,
  warnOfUnits,
  type ClusteredUnit,
  type ContrastScope,
  type ListedUnit,
  type PairedUnit,
} from "./paired-units.js";
import type { Limits } from "./skew-allowance.js";
import type { Verdict } from "./verdict.js";

/** Its values are in points or, for a measure of scores, in the score's unit. */
export interface ContrastEstimate {
  /** Units that have every term, and those left out for lack of one. */
  units: number;
  dropped: number;
  clusters: number;
  /** The mean over units. */
  estimate: number;
  /** Cluster-robust. Absent unless two clusters differ. */
  standardError?: number;
  /** The values that the sign-flip test accepts, or else the plan's bootstrap of whole clusters. */
  interval?: Interval;
  /** Why the interval may cover less often than 95%, where it may. */
  roughInterval?: string;
  /** Each term's mean over those units. */
  termMeans: number[];
  /** From flipping the signs of whole clusters. */
  p?: number;
  monteCarloError?: number;
  enumerated?: boolean;
  /** Holm's, within its family. Absent outside a family. */
  pAdjusted?: number;
  /** Whether `pAdjusted`, or else `p`, is at most alpha. */
  significant?: boolean;
  /** The two one-sided 95% limits, allowing for skew, which a margin is held against. */
  limits?: Limits;
  /** Whether they rule out an effect as large as the margin. It may be significant all the same. */
  withinMargin?: boolean;
  /** `yes` says that the contrast lies on the side that was stated. Absent for an estimate alone. */
  verdict?: Verdict;
  interpretation?: Interpretation;
  /** Where the measure cuts graded scores at a threshold, the one that doesn't. */
  gradedMeasure?: Measure["measure"];
  absent?: Absent;
}

export type Contrast = OrReason<ContrastEstimate, "units" | "dropped">;

/** Its verdict waits for the rest of its family: see `concludeAlone` and `concludeFamily`. */
export interface EstimatedContrast {
  result: Contrast;
  pairs: PairedUnit[];
  roster: ListedUnit[];
  /** Absent where nothing was tested. */
  evidence?: Evidence;
}

export function estimateContrast(
  request: ContrastRequest,
  observations: readonly Observation[],
  scope: ContrastScope,
): EstimatedContrast {
  const { id, contrast } = request;
  const { units, dropped, roster } = pairUp(request, observations, scope);
  const emptyTerm = firstEmptyTerm(contrast, scope.termSelectors, observations);
  if (emptyTerm) {
    const reason = `No attempt has ${describeLevels(emptyTerm.where)}.`;
    scope.warn(
      "missing-cell",
      "A contrast has a missing cell. Add those revisions, or correct the contrast.",
      `${id} (no attempt has ${describeLevels(emptyTerm.where)})`,
    );
    return { result: { units: 0, dropped: dropped.length, reason }, pairs: [], roster };
  }
  warnOfUnits(id, units, dropped, scope.warn);
  if (units.length === 0) {
    const reason = "No unit has a value for every term.";
    return { result: { units: 0, dropped: dropped.length, reason }, pairs: [], roster };
  }
  return {
    ...estimateOverUnits(request, units, dropped.length, scope),
    pairs: units.map(({ unit, values }) => ({ unit, values })),
    roster,
  };
}

/** The first term that none of the observations is in. */
export function firstEmptyTerm(
  terms: readonly Term[],
  termSelectors: readonly Selector[],
  observations: readonly Observation[],
): Term | undefined {
  const index = termSelectors.findIndex(
    (selects) => !observations.some(({ run, revision }) => selects(run, revision)),
  );
  return terms[index];
}

function estimateOverUnits(
  request: ContrastRequest,
  units: readonly ClusteredUnit[],
  dropped: number,
  scope: Scope,
): Omit<EstimatedContrast, "pairs" | "roster"> {
  const { id, contrast, alternative = "two-sided" } = request;
  const values = units.map((unit) => weightedSum(contrast, unit.values));
  const design = designOf(request, units, values);
  const { clusters } = design;
  const interval = intervalOf(id, clusters, scope);
  const revisions = units.flatMap(({ terms }) => terms.flat());
  const result: ContrastEstimate = {
    units: units.length,
    dropped,
    clusters: clusters.length,
    estimate: mean(values),
    standardError: clusteredStandardError(clusters),
    interval,
    roughInterval: interval && whyIntervalIsRough(design),
    termMeans: contrast.map((_, term) => mean(units.map((unit) => unit.values[term]!))),
    interpretation: "descriptive",
    gradedMeasure: gradedMeasureFor(request, revisions),
    ...absences({ interval: !interval && whyNoInterval(clusters.length) }),
  };
  if (alternative === "none") return { result };

  const { resamples, seed } = scope.options;
  const clusterSums = clusters.map((cluster) => cluster.sum);
  const test = signFlipTest(
    clusterSums,
    alternative,
    resamples,
    randomStream(seed, `contrast.${id}.p`),
  );
  const evidence = evidenceOf(request, alternative, design, scope.options);
  return { result: { ...result, ...test, limits: evidence.limits }, evidence };
}

export function weightedSum(terms: readonly Term[], termMeans: readonly number[]): number {
  const weighted = termMeans.map((termMean, term) => terms[term]!.weight * termMean);
  const total = sum(weighted);
  // Terms that cancel must give 0, and not a rounding error with a sign to flip.
  return Math.abs(total) <= 1e-12 * sum(weighted.map(Math.abs)) ? 0 : total;
}

function intervalOf(id: string, clusters: readonly Cluster[], scope: Scope): Interval | undefined {
  const statistic = `contrast.${id}.interval`;
  if (usesBootstrap(scope)) return clusterInterval(clusters, statistic, id, scope);
  if (clusteredStandardError(clusters) === undefined) return undefined;
  const { resamples, seed } = scope.options;
  return signFlipInterval(clusters, resamples, randomStream(seed, statistic));
}

function whyNoInterval(clusters: number): string {
  if (clusters < 2) return "One cluster can't show how clusters vary.";
  if (clusters < FEWEST_FOR_INTERVAL) {
    return `A 95% interval takes at least ${FEWEST_FOR_INTERVAL} clusters.`;
  }
  return "Every cluster gave the same value, which can't show how much they might vary.";
}
