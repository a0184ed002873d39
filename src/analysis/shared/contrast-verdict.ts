// Gives contrasts their verdicts, alone or in a family.
import { count } from "../../model/text.js";
import { holm } from "../../stats/holm.js";
import { isSignificant } from "../../stats/power.js";
import { countDiffering, hasUnstatedClusters, type Design } from "./contrast-design.js";
import type { Evidence } from "./contrast-evidence.js";
import type { ContrastEstimate, EstimatedContrast } from "./contrast.js";
import { survivesSkew } from "./skew-allowance.js";
import { thresholdObstacle } from "./threshold-obstacle.js";
import { cantTell, type Obstacle, type Verdict } from "./verdict.js";

/** Where a contrast stands among its family. */
interface Standing {
  survivesSkew: boolean;
  /** Whether it would be significant with this p in place of its own. */
  passesWith(p: number): boolean;
}

const SHARED_PARENT: Obstacle = {
  because:
    "The clusters share one evaluation of their parent, whose noise doesn't cancel in this contrast.",
  remedy:
    "Compare terms that have the same parent, with weights that sum to 0. To ask whether edits " +
    "help at all, use an analysis of the kind net-change.",
};

const FEW_RESAMPLES: Obstacle = {
  because: "With so few resamples, no result could be significant.",
  remedy: "Raise resamples.",
};

export function concludeAlone(contrast: EstimatedContrast, alpha: number): void {
  conclude([contrast], alpha);
}

/** Adds Holm's p too. A member that is undefined or untested still counts in the family's size. */
export function concludeFamily(
  family: readonly (EstimatedContrast | undefined)[],
  alpha: number,
): void {
  const adjusted = conclude(family, alpha);
  for (const [index, member] of family.entries()) {
    if (member && member.result.reason === undefined) member.result.pAdjusted = adjusted[index];
  }
}

/** Returns the adjusted p-values. */
function conclude(family: readonly (EstimatedContrast | undefined)[], alpha: number): number[] {
  const pValues = family.map((member) => member?.result.p ?? 1);
  const adjusted = holm(pValues);
  const survivors = survivesSkew(
    family.map((member) => member?.evidence?.allowed),
    alpha,
  );
  for (const [index, member] of family.entries()) {
    if (!member?.evidence || member.result.reason !== undefined) continue;
    const { result, evidence } = member;
    const standing: Standing = {
      survivesSkew: survivors[index]!,
      passesWith: (p) => isSignificant(holm(pValues.with(index, p))[index]!, alpha),
    };
    result.significant = isSignificant(adjusted[index]!, alpha);
    result.verdict = verdictOf(result, evidence, standing, alpha);
    const isTest = result.verdict.answer !== "cant-tell";
    result.interpretation = isTest ? "test" : "descriptive";
    if (isTest && !result.gradedMeasure) result.withinMargin = evidence.withinMargin;
  }
  return adjusted;
}

function verdictOf(
  { significant, gradedMeasure }: ContrastEstimate,
  { design, floors, bestAllowedP, withinMargin }: Evidence,
  standing: Standing,
  alpha: number,
): Verdict {
  if (design.sharesParent) return cantTell(SHARED_PARENT);
  if (significant && standing.survivesSkew) return { answer: "yes" };
  if (gradedMeasure) return cantTell(thresholdObstacle(gradedMeasure));
  if (withinMargin) return { answer: "ruled-out" };
  if (!standing.passesWith(floors.clusters)) return cantTell(tooFewDiffer(design));
  if (!isSignificant(bestAllowedP, alpha)) {
    return cantTell(hasTies(design) ? tooFewDiffer(design) : tooFewToShowSkew(design));
  }
  if (!standing.passesWith(floors.resamples)) return cantTell(FEW_RESAMPLES);
  return significant ? cantTell(fragileFinding(design)) : { answer: "no-evidence" };
}

function hasTies({ independent }: Design): boolean {
  return countDiffering(independent) < independent.length;
}

function tooFewDiffer(design: Design): Obstacle {
  const differing = countDiffering(design.independent);
  const subject = differing === 0 ? "No cluster" : `Only ${count(differing, "cluster")}`;
  return {
    because: `${sharedOrigins(design)}${subject} showed any difference, so no result could have settled it.`,
    remedy: hasTies(design)
      ? "Add clusters. With enough of them, a count of passes can rule out a stated margin even if none differs."
      : "Add clusters: more parents or targets.",
  };
}

function tooFewToShowSkew(design: Design): Obstacle {
  const { independent } = design;
  const isUnequal = independent.some(({ size }) => size !== independent[0]!.size);
  const clusters = count(independent.length, isUnequal ? "unequal cluster" : "cluster");
  return {
    because:
      `${sharedOrigins(design)}With ${clusters}, any result could come from missing a rare kind ` +
      "that goes the other way.",
    remedy: "Add clusters: more parents or targets.",
  };
}

function fragileFinding(design: Design): Obstacle {
  const allowance = `the skew that ${design.independent.length} clusters show or could hide`;
  if (hasUnstatedClusters(design)) {
    return {
      because: `${sharedOrigins(design)}The p is not small enough to allow for that and for ${allowance}.`,
      remedy: "Add clusterBy: [parent, target], and more parents or targets.",
    };
  }
  return {
    because: `The p is significant, but not small enough to allow for ${allowance}.`,
    remedy: "Add clusters: more parents or targets.",
  };
}

/** A sentence and a space, or nothing where the plan's clusters are the independent ones. */
function sharedOrigins(design: Design): string {
  return hasUnstatedClusters(design) ? "Units of one parent and target count as one cluster. " : "";
}
