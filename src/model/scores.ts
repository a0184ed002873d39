// How a score is compared with a threshold, or with another score.

/** A sum such as 0.1 + 0.2 + 0.7 misses 1 in its last digits, and must still count as 1. */
const RELATIVE_ROUNDING = 1e-12;

export function sameScore(a: number, b: number): boolean {
  return Math.abs(a - b) <= RELATIVE_ROUNDING * Math.max(Math.abs(a), Math.abs(b));
}

/** Whether a score is at least a threshold, allowing for rounding. */
export function reaches(score: number, threshold: number): boolean {
  return score >= threshold || sameScore(score, threshold);
}

/** Whether a score is neither 0 nor full marks. A threshold above 1 states the scale, as in 0 to 100. */
export function isPartial(score: number, passAt: number): boolean {
  return score !== 0 && !sameScore(score, Math.max(1, passAt));
}
