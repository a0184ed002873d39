// The test of directedness under one set of choices.
import type { OrReason } from "../../engine/absence.js";
import type { EligibleAttempt } from "../../engine/attempts.js";
import { sumBy } from "../../model/collections.js";
import type { Interval } from "../../stats/conventions.js";
import { tiltedMean } from "../../stats/discrete.js";
import { exactTest } from "../../stats/exact-test.js";
import { isSignificant } from "../../stats/power.js";
import { nullOf, oddsRatioInPoints, UNINFORMATIVE } from "../directedness/revision-null.js";

export interface SpecificationEstimate {
  eligible: number;
  repaired: number;
  expected: number;
  /** Repaired minus expected, over the targets, in points. */
  points: number;
  /** The odds ratio's exact interval, in those points. */
  interval: Interval;
  p: number;
  significant: boolean;
}

export interface Specification {
  /** How it departs from the analysis as given: a level for each choice that does. */
  departures: { choice: string; level: string }[];
  runs: { run: string; eligible: number }[];
  pooled: OrReason<SpecificationEstimate, "eligible">;
}

export const NONE_ELIGIBLE = "No revision is eligible.";

/** Why a choice that needs outcomes or parents is unavailable. */
export const NOT_IN_COUNTS = "Counts don't hold it.";

export function specify(
  departures: Specification["departures"],
  eligible: readonly EligibleAttempt[],
  { runNames, alpha }: { runNames: readonly string[]; alpha: number },
): Specification {
  const runs = runNames.map((name) => ({
    run: name,
    eligible: eligible.filter(({ run }) => run === name).length,
  }));
  return { departures, runs, pooled: pooledEstimate(eligible, alpha) };
}

function pooledEstimate(
  eligible: readonly EligibleAttempt[],
  alpha: number,
): Specification["pooled"] {
  if (eligible.length === 0) return { eligible: 0, reason: NONE_ELIGIBLE };
  const nulls = eligible.map(({ counts }) => nullOf(counts));
  const targets = sumBy(eligible, ({ counts }) => counts.targets);
  const repaired = sumBy(eligible, ({ counts }) => counts.targetsRepaired);
  const { p, interval, oddsRatio } = exactTest(nulls, repaired);
  if (oddsRatio === undefined) return { eligible: eligible.length, reason: UNINFORMATIVE };
  const expected = tiltedMean(nulls, 0);
  const [low, high] = interval;
  return {
    eligible: eligible.length,
    repaired,
    expected,
    points: (100 * (repaired - expected)) / targets,
    interval: [oddsRatioInPoints(low, nulls, targets), oddsRatioInPoints(high, nulls, targets)],
    p,
    significant: isSignificant(p, alpha),
  };
}
