/** Successes and failures in the first group, then in the second. */
export type TwoByTwo = [a: number, b: number, c: number, d: number];

/**
 * The Mantel–Haenszel common odds ratio, Σ(ad/n) over Σ(bc/n). It may be Infinity, and is
 * undefined where both sums are 0.
 *
 * @example mantelHaenszel([[1, 1, 1, 3]]) // 3
 */
export function mantelHaenszel(tables: readonly TwoByTwo[]): number | undefined {
  let concordant = 0;
  let discordant = 0;
  for (const [a, b, c, d] of tables) {
    const n = a + b + c + d;
    concordant += (a * d) / n;
    discordant += (b * c) / n;
  }
  return concordant === 0 && discordant === 0 ? undefined : concordant / discordant;
}

/**
 * The Mantel–Haenszel common risk difference. Undefined if no table has both groups.
 *
 * @example riskDifference([[1, 1, 1, 3]]) // 0.25
 */
export function riskDifference(tables: readonly TwoByTwo[]): number | undefined {
  let excess = 0;
  let weight = 0;
  for (const [a, b, c, d] of tables) {
    const n = a + b + c + d;
    excess += (a * (c + d) - c * (a + b)) / n;
    weight += ((a + b) * (c + d)) / n;
  }
  return weight > 0 ? excess / weight : undefined;
}
