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

const USUAL_DIGITS = 6;
const MOST_DIGITS = 12;
/** The digits that a typical difference keeps. */
const DIGITS_OF_DIFFERENCE = 3;

/** How many significant digits show how these scores differ. A few outliers don't decide it. */
export function digitsToTellApart(scores: Iterable<number>): number {
  const sorted = Float64Array.from(new Set(scores)).sort();
  if (sorted.length < 2) return USUAL_DIGITS;
  const gaps = sorted.subarray(1).map((score, index) => {
    const below = sorted[index]!;
    return (score - below) / Math.max(Math.abs(score), Math.abs(below));
  });
  // The more scores there are the closer they lie, which says nothing of their scale.
  const spread = gaps.sort()[(gaps.length - 1) >> 1]! * gaps.length;
  const digits = Math.ceil(-Math.log10(spread)) + DIGITS_OF_DIFFERENCE;
  return Math.min(MOST_DIGITS, Math.max(USUAL_DIGITS, digits));
}
