import { distinct, groupBy, sumBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { count, describeLevels, listOf } from "../../model/text.js";
import type { Interval } from "../../stats/conventions.js";
import { mean, sampleSkewness, sum } from "../../stats/libraries.js";
import { isSignificant } from "../../stats/power.js";
import { randomStream } from "../../stats/random.js";
import { signFlipTest, type Alternative } from "../../stats/sign-flip.js";
import { levelOf, type Selector, type Where } from "../../engine/filter.js";
import { partition, type Group } from "../../engine/groups.js";
import {
  absences,
  clusterInterval,
  tooSkewed,
  type Absent,
  type OrReason,
  type Scope,
} from "../../engine/quantity.js";
import {
  measureAll,
  type Measure,
  type Measured,
  type NonViable,
  type Observation,
} from "../../engine/measures.js";

export interface Term {
  weight: number;
  where: Where;
}

/** A weighted sum of means, taken within each paired unit. */
export interface ContrastRequest extends Measure {
  id: string;
  contrast: Term[];
  pairedBy: string[];
  /** The units themselves, if absent. */
  clusterBy?: string[];
  /** `none` asks for the estimate alone. Two-sided, if absent. */
  alternative?: Alternative | "none";
}

export interface ContrastEstimate {
  /** Units that have every term, and those left out for lack of one. */
  units: number;
  dropped: number;
  clusters: number;
  /** The mean over units, in points. */
  estimate: number;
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

export interface PairedUnit {
  unit: Group;
  /** Each term's mean, in points. */
  values: number[];
}

export interface ContrastScope extends Scope {
  /** One for each term. */
  selectors: readonly Selector[];
  nonViable: NonViable;
  place: string;
}

interface Unit extends PairedUnit {
  cluster: string;
}

export function estimateContrast(
  request: ContrastRequest,
  observations: readonly Observation[],
  scope: ContrastScope,
): { result: Contrast; pairs: PairedUnit[] } {
  const { id, contrast, alternative = "two-sided" } = request;
  const { options, warn, selectors } = scope;
  const empty = contrast.find(
    (_, t) => !observations.some((o) => selectors[t]!(o.run, o.revision)),
  );
  const { units, dropped } = pairUp(request, observations, scope, !empty);
  if (empty) {
    const reason = `No attempt has ${describeLevels(empty.where)}.`;
    warn(
      "missing-cell",
      `${id} has a missing cell. ${reason} Add those revisions, or correct the contrast.`,
    );
    return { result: { units: 0, dropped, reason }, pairs: [] };
  }
  if (units.length === 0) {
    return {
      result: { units: 0, dropped, reason: "No unit has a value for every term." },
      pairs: [],
    };
  }

  const contrastOf = ({ values }: Unit): number => {
    const parts = values.map((value, t) => contrast[t]!.weight * value);
    // Terms that cancel must give 0, and not a rounding error with a sign to flip.
    return Math.abs(sum(parts)) <= 1e-12 * sum(parts.map(Math.abs)) ? 0 : sum(parts);
  };
  const clusters = [...groupBy(units, (unit) => unit.cluster).values()].map((own) => ({
    sum: sum(own.map(contrastOf)),
    size: own.length,
  }));
  const sums = clusters.map((cluster) => cluster.sum);
  const test =
    alternative === "none"
      ? undefined
      : signFlipTest(
          sums,
          alternative,
          options.resamples,
          randomStream(options.seed, `contrast.${id}.p`),
        );
  if (test) warnOfClusters(id, sums, alternative === "two-sided" ? 2 : 1, scope);

  const result = {
    units: units.length,
    dropped,
    clusters: clusters.length,
    estimate: mean(units.map(contrastOf)),
    interval: clusterInterval(clusters, `contrast.${id}.interval`, id, scope),
    termMeans: contrast.map((_, t) => mean(units.map((unit) => unit.values[t]!))),
    ...test,
    significant: test && isSignificant(test.p, options.alpha),
    ...absences({ interval: clusters.length < 2 && "One cluster can't show how clusters vary." }),
  };
  return { result, pairs: units.map(({ unit, values }) => ({ unit, values })) };
}

function pairUp(
  request: ContrastRequest,
  observations: readonly Observation[],
  scope: ContrastScope,
  report: boolean,
): { units: Unit[]; dropped: number } {
  const { id, pairedBy } = request;
  const { selectors, warn } = scope;
  const relevant = observations.filter((o) =>
    selectors.some((selects) => selects(o.run, o.revision)),
  );
  const measured = new Map(
    measureAll(request, relevant, scope.nonViable, id, warn).map((m) => [m.revision, m]),
  );
  const units: Unit[] = [];
  const lacking: string[] = [];
  const shapes = new Set<string>();
  for (const { group, members } of partition(relevant, pairedBy, id, warn)) {
    const valued = members.flatMap(({ revision }) => measured.get(revision) ?? []);
    const terms = selectors.map((selects) => valued.filter((m) => selects(m.run, m.revision)));
    if (terms.some((term) => term.length === 0)) lacking.push(describeLevels(group));
    else {
      shapes.add(terms.map((term) => term.length).join(" + "));
      const values = terms.map((term) => sumBy(term, (m) => m.value) / term.length);
      units.push({ unit: group, values, cluster: clusterOf(group, valued, request, scope.place) });
    }
  }

  if (lacking.length > 0 && report) {
    warn(
      "missing-cell",
      `${id} drops ${count(lacking.length, "unit")} for lack of a term (${listOf(lacking, 3)}). ` +
        "That biases it if the gaps depend on the outcome: fill them in if you can.",
    );
  }
  if (shapes.size > 1) {
    warn(
      "unbalanced-units",
      `The units of ${id} are unbalanced: their terms have ${listOf([...shapes].sort())} revisions. ` +
        "Each term is the mean of what its unit has, so check for missing or repeated rows.",
    );
  }
  return { units, dropped: lacking.length };
}

function clusterOf(
  unit: Group,
  members: Measured[],
  { clusterBy, pairedBy }: ContrastRequest,
  place: string,
): string {
  const levels = (clusterBy ?? pairedBy).map((key) => {
    const own = members.map(({ run, revision }) => levelOf(key, run, revision));
    if (own.every((level) => level !== undefined && level === own[0])) return own[0];
    throw new InputError(
      place,
      `the unit with ${describeLevels(unit)} has no single ${key} (${listOf(distinct(own.map((l) => l ?? "empty")))}), so it lies in no one cluster.`,
      `Add ${key} to pairedBy, take it out of clusterBy, or correct the rows.`,
    );
  });
  return JSON.stringify(levels);
}

function warnOfClusters(id: string, sums: number[], sides: number, { options, warn }: Scope): void {
  const varying = sums.filter((value) => value !== 0).length;
  if (!isSignificant(sides / 2 ** varying, options.alpha)) {
    warn(
      "few-clusters",
      `In ${id}, only ${count(varying, "cluster")} showed any difference, too few for any result ` +
        "to be significant. Its p says nothing against an effect.",
    );
  } else if (Math.abs(sampleSkewness(sums)) > 1 && (sums.length < 30 || tooSkewed(sums))) {
    warn(
      "skewed-clusters",
      `The clusters of ${id} are few, and their sums are skewed. The sign-flip test assumes ` +
        "symmetry, so treat its p as approximate.",
    );
  }
}
