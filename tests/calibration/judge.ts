// A scenario simulates studies with a known truth, and each method's answer is judged against it.
import type { Warning } from "../../src/index.js";

/**
 * An answer is "valid" if the tool stands by it, "warned" if it came with a warning that it may be
 * wrong, and "naive" if it is a method that the tool avoids, shown for comparison.
 */
export type Standing = "valid" | "warned" | "naive";

export interface Answer {
  method: string;
  kind: "test" | "interval";
  /** Whether the test rejected, or the interval covered the truth. Null if there was no answer. */
  hit: boolean | null;
  standing: Standing;
}

export interface Scenario {
  section: string;
  name: string;
  truth: "null" | "effect";
  study(seed: number): Promise<Answer[]>;
}

export const ALPHA = 0.05;
const ROUNDING = 1e-9;

/** The warnings that a bootstrap interval is probably too narrow. */
export const TOO_NARROW = ["few-units", "constant-resamples"];

/** "warned" if the results carry one of these warnings, with `about` in its message. */
export function standingOf(
  results: { warnings: Warning[] },
  codes: string[],
  about = "",
): Standing {
  const warned = results.warnings.some(
    ({ code, message }) => codes.includes(code) && message.includes(about),
  );
  return warned ? "warned" : "valid";
}

export function rejects(
  method: string,
  p: number | undefined,
  standing: Standing = "valid",
): Answer {
  return { method, kind: "test", hit: p === undefined ? null : p <= ALPHA, standing };
}

export function covers(
  method: string,
  interval: [number, number | null] | undefined,
  truth: number,
  standing: Standing = "valid",
): Answer {
  if (!interval) return { method, kind: "interval", hit: null, standing };
  const [low, high] = interval;
  const hit = low <= truth + ROUNDING && truth - ROUNDING <= (high ?? Infinity);
  return { method, kind: "interval", hit, standing };
}
