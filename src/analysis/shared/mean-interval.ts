// The interval for a mean over independent units.
import type { Scope } from "../../engine/scope.js";
import type { Interval } from "../../stats/conventions.js";
import { sampleSkewness } from "../../stats/libraries.js";
import { skewedMeanInterval } from "../../stats/skewed-mean.js";
import { bootstrapInterval, usesBootstrap } from "./bootstrap-intervals.js";

export const ONE_REVISION = "One revision can't show how revisions vary.";

/** With fewer values, even normal ones often look heavily skewed. */
const FEWEST_TO_SHOW_SKEW = 20;

const ALL_EQUAL = "Every unit gave the same value, which can't show how much they might vary.";

/**
 * Undefined where the values give none: `whyNoInterval` has the reason. `statistic` names the random
 * stream of a bootstrap, and `label` the estimate in its warnings.
 */
export function meanInterval(
  values: readonly number[],
  statistic: string,
  label: string,
  scope: Scope,
): Interval | undefined {
  if (usesBootstrap(scope)) return bootstrapInterval(values, statistic, label, scope);
  const interval = skewedMeanInterval(values);
  if (interval && isHeavilySkewed(values)) {
    scope.warn(
      "heavy-skew",
      "One or two revisions far outweigh the rest, so the interval for a mean may be too short on " +
        "their side. No verdict rests on it, and more revisions would mend it.",
      label,
    );
  }
  return interval;
}

/** Where two of n values differ from the rest, the squared skewness is about n/2. */
function isHeavilySkewed(values: readonly number[]): boolean {
  if (values.length < FEWEST_TO_SHOW_SKEW) return false;
  return sampleSkewness([...values]) ** 2 > 0.4 * values.length;
}

/** Why `meanInterval` gave nothing for this many units. */
export function whyNoInterval(units: number): string {
  return units < 2 ? ONE_REVISION : ALL_EQUAL;
}
