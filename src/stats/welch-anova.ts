import { pFromLog } from "./conventions.js";
import { fTail, sum } from "./libraries.js";
import { meanOf } from "./t-test.js";

export interface WelchTest {
  f: number;
  df: [between: number, within: number];
  p: number;
}

/**
 * Welch's test that samples have one mean, whatever their variances, as R's `oneway.test`. A sample
 * whose values are all equal is left out, and the test is undefined unless two remain.
 *
 * @example welchAnova([[1, 2, 3], [2, 4, 9]]).p // the p of Welch's t-test
 */
export function welchAnova(samples: readonly (readonly number[])[]): WelchTest | undefined {
  const means = samples.flatMap((sample) => meanOf(sample) ?? []);
  const k = means.length;
  if (k < 2) return undefined;
  const weights = means.map(({ standardError }) => 1 / standardError ** 2);
  const total = sum(weights);
  const centre = sum(means.map(({ estimate }, i) => weights[i]! * estimate)) / total;
  const between = sum(means.map(({ estimate }, i) => weights[i]! * (estimate - centre) ** 2));
  const unsureness =
    sum(means.map(({ df }, i) => (1 - weights[i]! / total) ** 2 / df)) / (k * k - 1);
  const f = between / ((k - 1) * (1 + 2 * (k - 2) * unsureness));
  const within = 1 / (3 * unsureness);
  return { f, df: [k - 1, within], p: pFromLog(Math.log(fTail(f, k - 1, within))) };
}
