// What skewed values do to a one-sided test of their mean, by the first term of the Cornish–Fisher
// expansion of t (Johnson, 1978). A long tail on one side makes false claims on the other.
// `lean` is the skewness of the estimate: that of n values, over √n.
import { normalCdf, normalQuantile } from "./libraries.js";

/** Normal quantiles lose their digits beyond this. */
const SMALLEST_TAIL = 1e-15;

/**
 * The one-sided p that a test must show for its true p to be `level`.
 *
 * @example tailNeeded(0.05, 0.5) // 0.0147
 */
export function tailNeeded(level: number, lean: number): number {
  if (lean === 0) return level;
  const z = -normalQuantile(level);
  return normalCdf(-z - (lean / 6) * (2 * z ** 2 + 1));
}

/**
 * The true one-sided p of a test that shows `tail`. It is the inverse of `tailNeeded`.
 *
 * @example skewedTail(0.0147, 0.5) // 0.05
 */
export function skewedTail(tail: number, lean: number): number {
  if (lean === 0 || tail >= 0.5) return tail;
  const shown = -normalQuantile(Math.max(tail, SMALLEST_TAIL));
  const shift = lean / 6;
  if (shown <= shift) return 0.5;
  return normalCdf((1 - Math.sqrt(1 + 8 * shift * (shown - shift))) / (4 * shift));
}
