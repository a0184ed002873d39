// Small things that the panels of many analyses need.

/** "n = 15 to 23". A list would mislead, since a plan may reorder the rows. */
export function sizes(counts: readonly number[]): string {
  const least = Math.min(...counts);
  const most = Math.max(...counts);
  return least === most ? `n = ${least}` : `n = ${least} to ${most}`;
}

/** An interval of fractions, for an axis that is in per cent or in points. */
export function inPercent(
  range: readonly [number, number] | undefined,
): [number, number] | undefined {
  return range && [100 * range[0], 100 * range[1]];
}
