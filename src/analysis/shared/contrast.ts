// A contrast is a weighted sum of means, taken within each paired unit and averaged over units.
import { absences, type Absent, type OrReason } from "../../engine/absence.js";
import type { Selector } from "../../engine/filter.js";
import type { Observation } from "../../engine/observations.js";
import type { Scope } from "../../engine/scope.js";
import type { Where } from "../../engine/where.js";
import { groupBy } from "../../model/collections.js";
import { count, describeLevels } from "../../model/text.js";
import { clusteredStandardError } from "../../stats/clustered-mean.js";
import type { Interval } from "../../stats/conventions.js";
import { mean, sampleSkewness, sum } from "../../stats/libraries.js";
import { isSignificant } from "../../stats/power.js";
import { randomStream } from "../../stats/random.js";
import { signFlipTest, type SignFlipTest } from "../../stats/sign-flip.js";
import { clusterInterval, tooSkewed } from "./bootstrap-intervals.js";
import type { ComparisonRequest } from "./comparison-keys.js";
import {
  pairUp,
  warnOfUnits,
  type ClusteredUnit,
  type ContrastScope,
  type PairedUnit,
} from "./paired-units.js";

export interface Term {
  weight: number;
  where: Where;
}

export type ContrastRequest = ComparisonRequest & { contrast: Term[] };

export interface ContrastEstimate {
  /** Units that have every term, and those left out for lack of one. */
  units: number;
  dropped: number;
  clusters: number;
  /** The mean over units, in points. */
  estimate: number;
  /** Cluster-robust. Absent unless two clusters differ. */
  standardError?: number;
  /** Bootstrap of whole clusters. */
  interval?: Interval;
  /** Each term's mean over those units, in points. */
  termMeans: number[];
  /** From flipping the signs of whole clusters. */
  p?: number;
  monteCarloError?: number;
  enumerated?: boolean;
  /** Holm's, within its family and group. Absent outside a family. */
  pAdjusted?: number;
  /** Whether `pAdjusted`, or else `p`, is at most alpha. */
  significant?: boolean;
  absent?: Absent;
}

export type Contrast = OrReason<ContrastEstimate, "units" | "dropped">;

/** With fewer clusters, skewed sums put the sign-flip test in doubt. */
const ENOUGH_CLUSTERS = 30;

export function estimateContrast(
  request: ContrastRequest,
  observations: readonly Observation[],
  scope: ContrastScope,
): { result: Contrast; pairs: PairedUnit[] } {
  const { id, contrast } = request;
  const { units, dropped } = pairUp(request, observations, scope);
  const emptyTerm = firstEmptyTerm(contrast, scope.termSelectors, observations);
  if (emptyTerm) {
    const reason = `No attempt has ${describeLevels(emptyTerm.where)}.`;
    scope.warn(
      "missing-cell",
      `${id} has a missing cell. ${reason} Add those revisions, or correct the contrast.`,
    );
    return { result: { units: 0, dropped: dropped.length, reason }, pairs: [] };
  }
  warnOfUnits(id, units, dropped, scope.warn);
  if (units.length === 0) {
    const reason = "No unit has a value for every term.";
    return { result: { units: 0, dropped: dropped.length, reason }, pairs: [] };
  }
  return {
    result: estimateOverUnits(request, units, dropped.length, scope),
    pairs: units.map(({ unit, values }) => ({ unit, values })),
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
): ContrastEstimate {
  const { id, contrast } = request;
  const contrastIn = (unit: PairedUnit): number => weightedSum(contrast, unit.values);
  const clusters = [...groupBy(units, (unit) => unit.cluster).values()].map((members) => ({
    sum: sum(members.map(contrastIn)),
    size: members.length,
  }));
  const clusterSums = clusters.map((cluster) => cluster.sum);
  const test = testClusters(request, clusterSums, scope);
  return {
    units: units.length,
    dropped,
    clusters: clusters.length,
    estimate: mean(units.map(contrastIn)),
    standardError: clusteredStandardError(clusters),
    interval: clusterInterval(clusters, `contrast.${id}.interval`, id, scope),
    termMeans: contrast.map((_, term) => mean(units.map((unit) => unit.values[term]!))),
    ...test,
    significant: test && isSignificant(test.p, scope.options.alpha),
    ...absences({ interval: clusters.length < 2 && "One cluster can't show how clusters vary." }),
  };
}

function weightedSum(terms: readonly Term[], termMeans: readonly number[]): number {
  const weighted = termMeans.map((termMean, term) => terms[term]!.weight * termMean);
  const total = sum(weighted);
  // Terms that cancel must give 0, and not a rounding error with a sign to flip.
  return Math.abs(total) <= 1e-12 * sum(weighted.map(Math.abs)) ? 0 : total;
}

/** Undefined where the request asks for the estimate alone. */
function testClusters(
  { id, alternative = "two-sided" }: ContrastRequest,
  clusterSums: number[],
  scope: Scope,
): SignFlipTest | undefined {
  if (alternative === "none") return undefined;
  const { resamples, seed } = scope.options;
  const random = randomStream(seed, `contrast.${id}.p`);
  const test = signFlipTest(clusterSums, alternative, resamples, random);
  warnOfClusters(id, clusterSums, alternative === "two-sided" ? 2 : 1, scope);
  return test;
}

function warnOfClusters(
  id: string,
  clusterSums: number[],
  sides: number,
  { options, warn }: Scope,
): void {
  const differing = clusterSums.filter((clusterSum) => clusterSum !== 0).length;
  const smallestP = sides / 2 ** differing;
  if (!isSignificant(smallestP, options.alpha)) {
    warn(
      "few-clusters",
      `In ${id}, only ${count(differing, "cluster")} showed any difference, too few for any ` +
        "result to be significant. Its p says nothing against an effect.",
    );
    return;
  }
  const skewed = Math.abs(sampleSkewness(clusterSums)) > 1;
  if (skewed && (clusterSums.length < ENOUGH_CLUSTERS || tooSkewed(clusterSums))) {
    warn(
      "skewed-clusters",
      `The clusters of ${id} are few, and their sums are skewed. The sign-flip test assumes ` +
        "symmetry, so treat its p as approximate.",
    );
  }
}
