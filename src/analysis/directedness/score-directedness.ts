// Directedness on graded scores: did the target's score rise more than those of the other failures?
import { absences, type Absent } from "../../engine/absence.js";
import type { Scope } from "../../engine/scope.js";
import { ONE_SIDED_TAIL, TAIL, type Interval } from "../../stats/conventions.js";
import { mean, sum } from "../../stats/libraries.js";
import { isSignificant } from "../../stats/power.js";
import { skewedMeanInterval } from "../../stats/skewed-mean.js";
import { tiltedLimits } from "../../stats/tilted-limits.js";
import { welchAnova, type WelchTest } from "../../stats/welch-anova.js";
import { usesBootstrap } from "../shared/bootstrap-intervals.js";
import { whyNoInterval } from "../shared/mean-interval.js";
import { influencesOf, intervalOverDraws, testRedraws } from "../shared/redraws.js";
import { equivalenceAt, type Equivalence } from "../shared/target-verdict.js";
import type { Draws } from "./draws.js";
import { scoredDrawOf, type ScoredDraw } from "./scored-draws.js";

/** Welch's test that runs, or groups, share one mean difference. */
export interface ScoreHeterogeneity extends WelchTest {
  /** Whether `p` is at most alpha. */
  differ: boolean;
}

/** A task's change is the child's score minus the parent's, in their unit, and positive is better. */
export interface ScoreDirectedness {
  /** The means over revisions of the targets' mean change, and of the other failures'. */
  targetChange: number;
  otherChange: number;
  difference: number;
  interval?: Interval;
  /** One-sided, by redrawing the targets. */
  p: number;
  /** Holm's, over the runs, the groups or the causes that stand side by side. */
  pAdjusted?: number;
  /** The p that the most extreme targets would have given. */
  smallestP: number;
  monteCarloError: number;
  enumerated: boolean;
  /** The revisions whose targets' mean score rose. */
  rose?: number;
  equivalence?: Equivalence;
  /** Between the runs that are pooled. */
  heterogeneity?: ScoreHeterogeneity;
  absent?: Absent;
}

const MOSTLY_STILL =
  "Most children changed all of their parent's failures alike, which can't show how large a rare change might be.";

/** With fewer draws, a run's variance is too unsure for it to be compared with the others. */
const FEWEST_TO_COMPARE = 5;

/** Every table must have an origin. */
export function compareScores(
  draws: Draws,
  label: string,
  scope: Scope,
  margin?: number,
): ScoreDirectedness {
  const scored = draws.map(scoredDrawOf);
  const differences = scored.map((draw) => draw.differences);
  const targetChanges = scored.flatMap((draw) => draw.targetChanges);
  const units = scored.map(({ unit }) => unit);
  const test = testRedraws(units, targetChanges.length, "directedness.scores.p", scope);
  const interval = usesBootstrap(scope)
    ? intervalOverDraws(differences, "directedness.scores.interval", label, scope)
    : limitsOf(scored, TAIL);
  const upperLimit = margin && limitsOf(scored, ONE_SIDED_TAIL)?.[1];
  const targetChange = mean(targetChanges);
  const difference = mean(differences.flat());
  const whyNot =
    draws.length > 1 && isMostlyStill(scored) ? MOSTLY_STILL : whyNoInterval(draws.length);
  return {
    targetChange,
    otherChange: targetChange - difference,
    difference,
    interval,
    p: test.p,
    smallestP: test.smallestP,
    monteCarloError: test.monteCarloError,
    enumerated: test.enumerated,
    rose: targetChanges.filter((change) => change > 0).length,
    equivalence: equivalenceAt(upperLimit, margin),
    ...absences({ interval: !interval && whyNot }),
  };
}

/**
 * Where most tasks don't change and a few change much, the targets may all have missed those few,
 * and look surer than they are. So each limit is the farther of the usual one and that of the redraws.
 */
function limitsOf(scored: readonly ScoredDraw[], tail: number): Interval | undefined {
  const differences = scored.map((draw) => draw.differences);
  const usual = skewedMeanInterval(influencesOf(differences), tail);
  if (!usual || isMostlyStill(scored)) return undefined;
  const revisions = differences.flat();
  const urns = scored.map(({ urn }) => urn);
  const [low, high] = tiltedLimits(urns, sum(revisions), tail);
  return [Math.min(usual[0], low / revisions.length), Math.max(usual[1], high / revisions.length)];
}

function isMostlyStill(scored: readonly ScoredDraw[]): boolean {
  const varying = scored.filter(({ urn: { choices } }) =>
    choices.some(({ value }) => value !== choices[0]!.value),
  );
  return 2 * varying.length < scored.length;
}

/** Undefined unless two of the runs or groups have draws enough, which differ. */
export function scoreHeterogeneityOf(
  parts: readonly Draws[],
  alpha: number,
): ScoreHeterogeneity | undefined {
  const samples = parts
    .filter((draws) => draws.length >= FEWEST_TO_COMPARE)
    .map((draws) => influencesOf(draws.map((draw) => scoredDrawOf(draw).differences)));
  const test = welchAnova(samples);
  return test && { ...test, differ: isSignificant(test.p, alpha) };
}
