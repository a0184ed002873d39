// The interval for a mean over independent units.
import type { Scope } from "../../engine/scope.js";
import type { Interval } from "../../stats/conventions.js";
import { skewedMeanInterval } from "../../stats/skewed-mean.js";
import { bootstrapInterval, usesBootstrap } from "./bootstrap-intervals.js";

export const ONE_REVISION = "One revision can't show how revisions vary.";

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
  return skewedMeanInterval(values);
}

/** Why `meanInterval` gave nothing for this many units. */
export function whyNoInterval(units: number): string {
  return units < 2 ? ONE_REVISION : ALL_EQUAL;
}
