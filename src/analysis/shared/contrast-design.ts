// Which of a contrast's units are independent, whatever the plan says of that.
import { rangeOf, subtractsParent } from "../../engine/measures.js";
import { groupBy, sumBy } from "../../model/collections.js";
import type { Cluster } from "../../stats/bootstrap.js";
import type { ContrastRequest } from "./comparison-keys.js";
import { naturalClusterOf, parentKeyOf, sumClusters, type ClusteredUnit } from "./paired-units.js";
import { tooFewClustersForInterval } from "./skew-allowance.js";

export interface Design {
  /** As the plan states them. The p and the interval come from these. */
  clusters: Cluster[];
  /** The verdict rests on these: the plan's clusters, or else the units of each parent and target. */
  independent: Cluster[];
  /** Whether one evaluation of a parent enters several clusters, and doesn't cancel within them. */
  sharesParent: boolean;
  /** Whether each cluster is one pass or failure against another, so that a mean of 0 is symmetric. */
  isSignTest: boolean;
  /** The largest size that a unit's value can have. */
  reach: number;
}

/** One or two clusters with a difference say little of how large differences can be. */
const FEWEST_DIFFERING = 3;

/** `values` holds the contrast within each unit. */
export function designOf(
  request: ContrastRequest,
  units: readonly ClusteredUnit[],
  values: readonly number[],
): Design {
  const stated = units.map(({ cluster }) => cluster);
  const natural = request.clusterBy
    ? stated
    : units.map(({ terms }, index) => naturalClusterOf(terms.flat(), index));
  const independent = sumClusters(values, natural);
  return {
    clusters: sumClusters(values, stated),
    independent,
    sharesParent: subtractsParent(request) && sharesParent(request, units),
    isSignTest: independent.length === units.length && comparesTwoOutcomes(request, units),
    reach: reachOf(request),
  };
}

export function hasUnstatedClusters({ clusters, independent }: Design): boolean {
  return independent.length < clusters.length;
}

export function countDiffering(clusters: readonly Cluster[]): number {
  return clusters.filter(({ sum }) => sum !== 0).length;
}

export function whyIntervalIsRough(design: Design): string | undefined {
  const { clusters } = design;
  if (design.sharesParent) return "It leaves out the noise in the parent's own evaluation.";
  if (hasUnstatedClusters(design)) {
    return "It takes units of one parent and target to be independent. Add clusterBy: [parent, target].";
  }
  if (countDiffering(clusters) < FEWEST_DIFFERING) {
    return `Fewer than ${FEWEST_DIFFERING} clusters showed any difference.`;
  }
  return tooFewClustersForInterval(clusters);
}

function sharesParent({ contrast }: ContrastRequest, units: readonly ClusteredUnit[]): boolean {
  const shares = units.flatMap(({ cluster, terms }) =>
    terms.flatMap((term, index) =>
      term.map((member) => ({
        cluster,
        parent: parentKeyOf(member),
        weight: contrast[index]!.weight / term.length,
      })),
    ),
  );
  return [...groupBy(shares, ({ parent }) => parent).values()].some((parentShares) => {
    const byCluster = [...groupBy(parentShares, ({ cluster }) => cluster).values()];
    return byCluster.filter((clusterShares) => !cancel(clusterShares)).length > 1;
  });
}

function cancel(terms: readonly { weight: number }[]): boolean {
  const magnitude = sumBy(terms, ({ weight }) => Math.abs(weight));
  return Math.abs(sumBy(terms, ({ weight }) => weight)) <= 1e-9 * magnitude;
}

function comparesTwoOutcomes(
  { measure, contrast }: ContrastRequest,
  units: readonly ClusteredUnit[],
): boolean {
  if (contrast.length !== 2 || !cancel(contrast)) return false;
  return units.every(({ terms }) =>
    terms.every((term) => {
      const hasOneTarget = measure === "target-repair" && term[0]!.revision.targets.length === 1;
      return term.length === 1 && (hasOneTarget || measure === "neutralized");
    }),
  );
}

function reachOf(request: ContrastRequest): number {
  const [least, most] = rangeOf(request);
  if (!Number.isFinite(most)) return Infinity;
  const highest = sumBy(request.contrast, ({ weight }) => Math.max(weight * least, weight * most));
  const lowest = sumBy(request.contrast, ({ weight }) => Math.min(weight * least, weight * most));
  return Math.max(highest, -lowest);
}
