// Tests of a mean assume symmetry, and claim too much where values are skewed. A small study that
// happens to draw none of the long tail looks both symmetric and convincing. So a verdict must hold
// under more skew than the values show.
import type { Cluster } from "../../stats/bootstrap.js";
import { effectiveClusters } from "../../stats/clustered-mean.js";
import { holm } from "../../stats/holm.js";
import { isSignificant } from "../../stats/power.js";
import type { Alternative } from "../../stats/sign-flip.js";
import { skewedTail, tailNeeded } from "../../stats/skewed-tail.js";

/** The skewness of an estimate, which is that of n values over √n. */
export interface Lean {
  /** What the values show. It is negative where the long tail is the lower one. */
  seen: number;
  /** What so few values could hide, on either side. */
  unseen: number;
}

/** A p-value under each allowance. */
export interface AllowedP {
  seen: number;
  unseen: number;
}

/** The one-sided 95% limits. `null` is unbounded. */
export type Limits = [low: number | null, high: number | null];

/** 1 for a claim that the truth lies above a value, and −1 for below. */
export type Side = 1 | -1;

// The calibration's skewed scenarios set these three. From 50 values on, none is taken to be hidden.
const SEEN_SKEW_FACTOR = 2;
const MOST_UNSEEN_SKEWNESS = 3.5;
const ENOUGH_TO_SHOW_SKEW = 50;

/** With fewer independent values, a 95% interval misses too often if they are skewed. */
const ENOUGH_FOR_INTERVAL = 30;

const LIMIT_LEVEL = 0.05;

export const NO_LEAN: Lean = { seen: 0, unseen: 0 };

export function leanOf(seen: number, values: number): Lean {
  const skewness = Math.min(MOST_UNSEEN_SKEWNESS, (ENOUGH_TO_SHOW_SKEW - values) / 10);
  return { seen, unseen: Math.max(0, skewness) / Math.sqrt(values) };
}

/** Only a long tail on the other side makes a claim too easy. */
function seenAgainst(side: Side, { seen }: Lean): number {
  return SEEN_SKEW_FACTOR * Math.max(0, -side * seen);
}

/** `tail` is the one-sided p of the claim, and `sides` is 2 for a two-sided test. */
export function allowedP(tail: number, side: Side, sides: number, lean: Lean): AllowedP {
  return {
    seen: Math.min(1, sides * skewedTail(tail, seenAgainst(side, lean))),
    unseen: Math.min(1, sides * skewedTail(tail, lean.unseen)),
  };
}

/** Whether each test of a family stays significant under both allowances. An untested one counts too. */
export function survivesSkew(family: readonly (AllowedP | undefined)[], alpha: number): boolean[] {
  const adjusted = holm(family.map((p) => p?.seen ?? 1));
  return family.map((p, index) => isSignificant(Math.max(adjusted[index]!, p?.unseen ?? 1), alpha));
}

/** `limitsAt` gives a method's one-sided limits at a level, where it can reach that level. */
export function allowedLimits(
  limitsAt: (level: number) => readonly [number, number] | undefined,
  lean: Lean,
): Limits {
  const levelFor = (side: Side): number =>
    tailNeeded(LIMIT_LEVEL, Math.max(seenAgainst(side, lean), lean.unseen));
  return [limitsAt(levelFor(1))?.[0] ?? null, limitsAt(levelFor(-1))?.[1] ?? null];
}

/** Whether the limits rule out an effect as large as the margin, on each side that was asked about. */
export function isWithinMargin(
  [low, high]: Limits,
  margin: number,
  alternative: Alternative,
): boolean {
  const noRise = high !== null && high < margin;
  const noFall = low !== null && low > -margin;
  return { greater: noRise, less: noFall, "two-sided": noRise && noFall }[alternative];
}

/** Undefined where there are enough of them. `plural` names what is counted. */
export function tooFewForInterval(values: number, plural: string): string | undefined {
  if (values >= ENOUGH_FOR_INTERVAL) return undefined;
  return `With fewer than ${ENOUGH_FOR_INTERVAL} ${plural}, it is too narrow if they are skewed.`;
}

/** A few large clusters outweigh the rest, so unequal ones count for less than their number. */
export function tooFewClustersForInterval(clusters: readonly Cluster[]): string | undefined {
  const counted =
    clusters.length < ENOUGH_FOR_INTERVAL
      ? "clusters"
      : "clusters, once their unequal sizes are allowed for";
  return tooFewForInterval(effectiveClusters(clusters), counted);
}
