// Gives the comparisons of one analysis of loops their verdicts, as one family.
import { holm } from "../../stats/holm.js";
import { isSignificant } from "../../stats/power.js";
import { isWithinMargin, survivesSkew } from "../shared/skew-allowance.js";
import { thresholdObstacle } from "../shared/threshold-obstacle.js";
import { cantTell, type Obstacle, type Verdict } from "../shared/verdict.js";
import type { MethodDifference, TestedDifference } from "./method-difference.js";

interface Findings {
  significant: boolean;
  survivesSkew: boolean;
  withinMargin?: boolean;
}

const FRAGILE: Obstacle = {
  because:
    "The p is significant, but not small enough to allow for skewed gains, such as a rare jump " +
    "that these trajectories missed.",
  remedy: "Run more trajectories of each method.",
};

export function concludeLoops(
  family: readonly TestedDifference[],
  margin: number | undefined,
  alpha: number,
): void {
  const adjusted = holm(family.map(({ difference }) => difference.p));
  const survivors = survivesSkew(
    family.map(({ allowed }) => allowed),
    alpha,
  );
  for (const [index, tested] of family.entries()) {
    const { difference } = tested;
    const { equivalenceP = 1, limits } = difference;
    const findings = {
      significant: isSignificant(adjusted[index]!, alpha),
      survivesSkew: survivors[index]!,
      withinMargin: limits && isWithinMargin(limits, margin!, "two-sided"),
    };
    if (family.length > 1) difference.pAdjusted = adjusted[index];
    difference.verdict = readingOf(findings.significant, isSignificant(equivalenceP, alpha));
    difference.conclusion = conclusionOf(tested, findings);
    const isTest = difference.conclusion.answer !== "cant-tell";
    difference.interpretation = isTest ? "test" : "descriptive";
    if (isTest) difference.withinMargin = findings.withinMargin;
  }
}

function readingOf(differs: boolean, isEquivalent: boolean): MethodDifference["verdict"] {
  if (differs) return isEquivalent ? "different-within-margin" : "different";
  return isEquivalent ? "equivalent" : "inconclusive";
}

function conclusionOf(
  { difference, obstacle, gradedMeasure }: TestedDifference,
  findings: Findings,
): Verdict {
  if (obstacle) return cantTell(obstacle);
  // Passes can fall while scores rise, so under a threshold neither method is called the better.
  if (gradedMeasure) return cantTell(thresholdObstacle(gradedMeasure));
  if (findings.significant && findings.survivesSkew) {
    return { answer: difference.estimate > 0 ? "yes" : "harm" };
  }
  if (findings.withinMargin) return { answer: "ruled-out" };
  return findings.significant ? cantTell(FRAGILE) : { answer: "no-evidence" };
}
