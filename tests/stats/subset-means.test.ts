import { expect, test } from "vitest";
import { clusteredMeanInterval, clusteredStandardError } from "../../src/stats/clustered-mean.js";
import { normal, randomStream } from "../../src/stats/random.js";
import { signFlipTest } from "../../src/stats/sign-flip.js";
import { skewedMeanInterval } from "../../src/stats/skewed-mean.js";
import { skewedTail, tailNeeded } from "../../src/stats/skewed-tail.js";
import { signFlipInterval, subsetLimits, subsetMeans } from "../../src/stats/subset-means.js";
import R from "../oracles/subsets.json";
import { expectClose } from "../support/checks.js";

const stream = () => randomStream(1, "test");
const clustersOf = ({ sums, sizes }) => sums.map((sum, index) => ({ sum, size: sizes[index] }));
const singles = (values: number[]) => values.map((sum) => ({ sum, size: 1 }));

test.each(R.cases)("against R, which searches for what the test accepts: case %#", (known) => {
  const clusters = clustersOf(known);
  expectClose(signFlipInterval(clusters, 2 ** 15, stream()), known.interval, 1e-8);
  expectClose(subsetLimits(subsetMeans(clusters, 2 ** 15, stream()), 0.05), known.limits, 1e-8);
  expectClose(clusteredStandardError(clusters), known.standardError);
  expectClose(clusteredMeanInterval(clusters), known.meanInterval, 1e-7);
});

test("drawn subsets come close to all of them, in any order of the clusters", () => {
  const known = R.cases.at(-1)!;
  const drawn = signFlipInterval(clustersOf(known), 30_000, stream());
  expectClose(drawn, known.interval, 0.02);
  expect(signFlipInterval(clustersOf(known).toReversed(), 30_000, stream())).toEqual(drawn);
});

test("five clusters give no interval", () => {
  expect(signFlipInterval(singles([1, 2, 3, 4, 5]), 100, stream())).toBeUndefined();
});

test("the interval excludes 0 just where the two-sided test rejects", () => {
  const random = stream();
  const rejections = Array.from({ length: 100 }, (_, study) => {
    const values = Array.from({ length: 6 + (study % 4) }, () => 0.8 + normal(random));
    const [low, high] = signFlipInterval(singles(values), 1000, random)!;
    const rejects = signFlipTest(values, "two-sided", 1000, random).p <= 0.05;
    expect(low > 0 || high < 0).toBe(rejects);
    return rejects;
  });
  expect(new Set(rejections).size).toBe(2);
});

test("clusters of one unit give the plain interval for a mean", () => {
  const values = [0, 0, 1, 2, 9];
  expectClose(clusteredMeanInterval(singles(values)), skewedMeanInterval(values));
});

test("clusters that differ only by rounding have no spread", () => {
  const clusters = [1, 3, 7].map((size) => ({ sum: 0.1 * size, size }));
  expect(clusteredStandardError(clusters)).toBeUndefined();
  expect(clusteredMeanInterval(clusters)).toBeUndefined();
});

test.each(R.tails)("a lean of $lean at the level $level", ({ level, lean, needed }) => {
  expectClose(tailNeeded(level, lean), needed, 1e-5);
  expectClose(skewedTail(needed, lean), level, 1e-5);
});
