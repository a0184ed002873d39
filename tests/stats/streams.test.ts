import fc from "fast-check";
import { expect, test } from "vitest";
import { fiellerInterval } from "../../src/stats/fieller.js";
import { fTail } from "../../src/stats/libraries.js";
import { mcnemar } from "../../src/stats/mcnemar.js";
import { allAmong } from "../../src/stats/pass-at-k.js";
import { randomStream } from "../../src/stats/random.js";
import { sizeForPower, student, tInterval, twoSidedP, welch } from "../../src/stats/t-test.js";
import { trendTest } from "../../src/stats/trend.js";
import { bootstrapRunsAndClusters } from "../../src/stats/two-way-bootstrap.js";
import { expectClose } from "../support/checks.js";
import { read, ROOT } from "../support/files.js";

const r = JSON.parse(read(ROOT, "tests/oracles/streams.json"));
const random = () => randomStream(1, "test");

test("Welch's and Student's tests and intervals are R's", () => {
  for (const oracle of r.tests)
    for (const [name, method] of Object.entries({ welch, student })) {
      expectClose(twoSidedP(method(oracle.a, oracle.b)!), oracle[name].p, 1e-6);
      expectClose(tInterval(method(oracle.a, oracle.b)!), oracle[name].interval, 1e-5);
    }
});

test("the size for 80% power is R's", () => {
  expect(r.sizes.map(({ effect, alpha }) => sizeForPower(effect, alpha, 0.8))).toEqual(
    r.sizes.map(({ n }) => n),
  );
});

test("the F tail and McNemar's p are R's", () => {
  for (const { f, df1, df2, p } of r.tails) expectClose(fTail(f, df1, df2), p, 1e-6);
  for (const { up, down, p } of r.mcnemar) expectClose(mcnemar(up, down), p);
});

test("Fieller's bounds are those that R finds by search", () => {
  for (const { a, b, c, interval } of r.fieller)
    expectClose(fiellerInterval(a, b, c), interval, 1e-5);
  expect(fiellerInterval([1, 2, 3], [1, 3, 5], [0, 2, 4])).toBeUndefined();
  expect(fiellerInterval([2, 2], [3, 3], [1, 1])).toBeUndefined();
});

test("the trend test is R's enumeration, and its sampled form is near that", () => {
  for (const { x, y, strata, slope, p } of r.trends) {
    const found = trendTest(x, y, 10_000, random(), strata);
    expect(found.enumerated).toBe(true);
    expectClose([found.slope, found.p], [slope, p]);
  }
  const { x, y, p } = r.trends[0];
  const sampled = trendTest(x, y, 5000, random());
  expect(sampled.enumerated).toBe(false);
  expect(Math.abs(sampled.p - p)).toBeLessThan(4 * sampled.monteCarloError);
});

test("sampled permutations keep to their strata", () => {
  const x = Array.from({ length: 20 }, (_, i) => i);
  const halves = x.map((i) => Number(i >= 10));
  expect(trendTest(x, halves, 999, random(), halves).p).toBe(1);
  expect(trendTest(x, halves, 999, random()).p).toBeLessThan(0.01);
});

test("the bootstrap over runs and clusters is R's, within resampling error", () => {
  const { a, b, sizes, interval } = r.bootstrap;
  const found = bootstrapRunsAndClusters(a, b, sizes, 100_000, random());
  // About four standard errors of these quantiles.
  for (const end of [0, 1])
    expect(Math.abs(found[end] - interval[end])).toBeLessThan(0.012 * (interval[1] - interval[0]));
});

test("pass^k is the share of the subsets of k runs that all pass", () => {
  const ones = (bits: number) => bits.toString(2).replaceAll("0", "").length;
  for (let n = 1; n <= 7; n++)
    for (let k = 1; k <= n; k++) {
      const subsets = Array.from({ length: 2 ** n }, (_, bits) => bits).filter(
        (bits) => ones(bits) === k,
      );
      for (let c = 0; c <= n; c++)
        expectClose(
          allAmong(c, n, k),
          subsets.filter((bits) => bits < 2 ** c).length / subsets.length,
        );
    }
});

const sample = fc.uniqueArray(fc.integer({ min: 0, max: 30 }), { minLength: 3, maxLength: 6 });

test("a trend's p ignores the scale and the direction", () => {
  fc.assert(
    fc.property(sample, fc.constantFrom(-1, 1e-9, -0.1, 1e9), (y, scale) => {
      const x = y.map((_, i) => i);
      expect(
        trendTest(
          x,
          y.map((value) => value * scale),
          999,
          random(),
        ).p,
      ).toBe(trendTest(x, y, 999, random()).p);
    }),
  );
});

test("Fieller's interval holds its estimate, and mirrors when the reference sides swap", () => {
  const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;
  fc.assert(
    fc.property(sample, sample, sample, (a, raw, c) => {
      const b = raw.map((value) => value + 200);
      const [low, high] = fiellerInterval(a, b, c)!;
      const share = (mean(a) - mean(c)) / (mean(b) - mean(c));
      expect(low < share && share < high).toBe(true);
      expectClose(fiellerInterval(a, c, b), [1 - high, 1 - low], 1e-6);
    }),
  );
});
