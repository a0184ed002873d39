import { TAIL, type Interval } from "./conventions.js";
import { sampleSkewness, tQuantile } from "./libraries.js";
import { meanOf } from "./t-test.js";

/**
 * A 95% interval for a mean: Student's, with the skewed side alone lengthened by the first term of
 * the Cornish–Fisher expansion of t (Johnson, 1978). Undefined unless two of the values differ.
 *
 * @example skewedMeanInterval([1, 2, 3]) // [-0.484, 4.484], as R's t.test
 */
export function skewedMeanInterval(values: readonly number[], tail = TAIL): Interval | undefined {
  // Sorted values give the same sums whatever order they came in.
  const sorted = values.toSorted((a, b) => a - b);
  const student = meanOf(sorted);
  if (!student) return undefined;
  const { estimate: centre, standardError, df } = student;
  const t = tQuantile(1 - tail, df);
  const skewness = sorted.length > 2 ? sampleSkewness(sorted) : 0;
  const extra = (Math.abs(skewness) * (2 * t ** 2 + 1)) / (6 * Math.sqrt(sorted.length));
  const below = skewness < 0 ? t + extra : t;
  const above = skewness > 0 ? t + extra : t;
  return [centre - below * standardError, centre + above * standardError];
}
