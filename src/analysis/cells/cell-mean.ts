// One measure's mean over the units of one cell, with its interval.
import { absences, type Absent, type OrReason } from "../../engine/absence.js";
import type { SliceData } from "../../engine/dataset.js";
import { partition, type Group } from "../../engine/groups.js";
import {
  gradedMeasureFor,
  measureAll,
  rangeOf,
  subtractsParent,
  type Measure,
  type Measured,
} from "../../engine/measures.js";
import type { Observation } from "../../engine/observations.js";
import { sumBy } from "../../model/collections.js";
import { isScoreMeasure } from "../../model/score-measures.js";
import type { Cluster } from "../../stats/bootstrap.js";
import { clusteredMeanInterval } from "../../stats/clustered-mean.js";
import type { Interval } from "../../stats/conventions.js";
import { mean } from "../../stats/libraries.js";
import {
  bootstrapInterval,
  clusterInterval,
  usesBootstrap,
} from "../shared/bootstrap-intervals.js";
import { clusterOf, naturalClusterOf, parentKeyOf, sumClusters } from "../shared/paired-units.js";
import { tooFewClustersForInterval } from "../shared/skew-allowance.js";
import type { CellsRequest } from "./request.js";

export interface CellEstimate {
  units: number;
  /** How many independent groups the units lie in. */
  clusters?: number;
  /** It has this or, for a measure of scores, `meanScore`. */
  meanPoints?: number;
  meanScore?: number;
  /** Student's over clusters, lengthened for skew, or else the plan's bootstrap. */
  interval?: Interval;
  /** Why the interval may cover less often than 95%, where it may. */
  roughInterval?: string;
  /** Where the measure cuts graded scores at a threshold, the one that doesn't. */
  gradedMeasure?: Measure["measure"];
  absent?: Absent;
}

export type CellMean = OrReason<CellEstimate, "units">;

interface Unit {
  members: Measured[];
  value: number;
  cluster: string;
}

const SHARED_PARENT =
  "It takes the parent's scores as exact. To ask whether edits help, use the kind net-change.";

const UNCLUSTERED_BOOTSTRAP =
  "It takes units of one parent and target to be independent. Add clusterBy: [parent, target].";

export function cellMeanOf(
  measure: Measure,
  observations: readonly Observation[],
  request: CellsRequest,
  scope: SliceData["scope"],
  place: string,
): CellMean {
  const measured = measureAll(measure, observations, scope.nonViable, request.id, scope.warn);
  const units = unitsOf(measured, request, scope, place);
  if (units.length === 0) {
    return { units: 0, reason: `No revision has a value of ${measure.measure}.` };
  }
  const values = units.map(({ value }) => value);
  const clusters = sumClusters(
    values,
    units.map(({ cluster }) => cluster),
  );
  const interval = intervalOf(measure, values, clusters, request, scope);
  const ignoresClusters = usesBootstrap(scope) && !request.clusterBy;
  return {
    units: units.length,
    clusters: clusters.length,
    meanPoints: isScoreMeasure(measure) ? undefined : mean(values),
    meanScore: isScoreMeasure(measure) ? mean(values) : undefined,
    interval,
    roughInterval: interval && whyRough(measure, units, clusters, ignoresClusters),
    gradedMeasure: gradedMeasureFor(measure, measured),
    ...absences({ interval: !interval && whyNoInterval(units.length, clusters.length) }),
  };
}

function unitsOf(
  measured: readonly Measured[],
  { id, pairedBy, clusterBy }: CellsRequest,
  { warn }: SliceData["scope"],
  place: string,
): Unit[] {
  const groups = pairedBy ? partition(measured, pairedBy, id, warn) : measured.map(unitOfRevision);
  return groups.map(({ group, members }, index) => ({
    members,
    value: sumBy(members, ({ value }) => value) / members.length,
    cluster: clusterBy
      ? clusterOf(group, members, clusterBy, place)
      : naturalClusterOf(members, index),
  }));
}

function unitOfRevision(measured: Measured): { group: Group; members: Measured[] } {
  const { parent, child = "none" } = measured.revision;
  return { group: { parent, child }, members: [measured] };
}

function intervalOf(
  measure: Measure,
  values: readonly number[],
  clusters: readonly Cluster[],
  { id, clusterBy }: CellsRequest,
  scope: SliceData["scope"],
): Interval | undefined {
  if (usesBootstrap(scope)) {
    const statistic = `cells.${measure.measure}`;
    return clusterBy
      ? clusterInterval(clusters, statistic, id, scope)
      : bootstrapInterval(values, statistic, id, scope);
  }
  const interval = clusteredMeanInterval(clusters);
  const [least, most] = rangeOf(measure);
  return interval && [Math.max(least, interval[0]), Math.min(most, interval[1])];
}

function whyRough(
  measure: Measure,
  units: readonly Unit[],
  clusters: readonly Cluster[],
  ignoresClusters: boolean,
): string | undefined {
  if (subtractsParent(measure) && clustersShareParent(units)) return SHARED_PARENT;
  if (ignoresClusters && clusters.length < units.length) return UNCLUSTERED_BOOTSTRAP;
  return tooFewClustersForInterval(clusters);
}

function clustersShareParent(units: readonly Unit[]): boolean {
  const clusterByParent = new Map<string, string>();
  for (const { members, cluster } of units) {
    for (const parent of members.map(parentKeyOf)) {
      if ((clusterByParent.get(parent) ?? cluster) !== cluster) return true;
      clusterByParent.set(parent, cluster);
    }
  }
  return false;
}

function whyNoInterval(units: number, clusters: number): string {
  if (units < 2) return "One unit can't show how units vary.";
  if (clusters < 2) return "The units lie in one cluster, which can't show how clusters vary.";
  return "Every cluster gave the same value, which can't show how much they might vary.";
}
