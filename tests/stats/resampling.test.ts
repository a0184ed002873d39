import { binomial } from "../../src/stats/discrete.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bootstrapMean } from "../../src/stats/bootstrap.js";
import { randomStream } from "../../src/stats/random.js";
import { randomizationTest } from "../../src/stats/randomization.js";
import scipy from "../oracles/scipy.json";
import { expectClose } from "../support/checks.js";

const stream = () => randomStream(1, "test");

describe("bootstrap", () => {
  // At 400,000 resamples a 2.5% quantile has a standard error of about 0.005 SE, more under BCa.
  test.each(scipy.bootstrap)("against SciPy: $name", ({ values, standardError, ...oracle }) => {
    for (const method of ["percentile", "bca"] as const) {
      const { interval } = bootstrapMean(values, method, 400_000, stream());
      for (const end of [0, 1]) {
        expect(Math.abs(interval[end] - oracle[method][end])).toBeLessThan(0.035 * standardError);
      }
    }
  });

  // The mean of n draws from one 1 and n − 1 zeros is binomial, and its 97.5% point is 3/n.
  test.each([4, 5, 6, 7, 160, 161])("against enumeration, with ties: %i values", (n) => {
    const values = [1, ...Array(n - 1).fill(0)];
    expectClose(bootstrapMean(values, "percentile", 50_000, stream()).interval, [0, 3 / n]);
  });

  test("equal values are flagged, even if they differ by rounding", () => {
    expect(bootstrapMean([0.3, 0.1 + 0.2], "bca", 100, stream()).constant).toBe(true);
    expect(bootstrapMean([3e-20, 4e-20], "bca", 100, stream()).constant).toBe(false);
  });

  test("order doesn't matter, and the interval stays within the data", () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 2 }), (values) => {
        const { interval } = bootstrapMean(values, "bca", 200, stream());
        expect(bootstrapMean(values.toReversed(), "bca", 200, stream()).interval).toEqual(interval);
        expect(interval[0]).toBeGreaterThanOrEqual(Math.min(...values));
        expect(interval[1]).toBeLessThanOrEqual(Math.max(...values));
        expect(interval[0]).toBeLessThanOrEqual(interval[1]);
      }),
    );
  });
});

describe("randomization", () => {
  const lists = (maxLength) =>
    fc.array(fc.array(fc.integer({ min: -4, max: 4 }), { minLength: 1, maxLength: 4 }), {
      minLength: 1,
      maxLength,
    });
  const unitsOf = (values: number[][], scale = 1) =>
    values.map((unit) => ({
      observed: unit[0] * scale,
      choices: unit.map((value) => ({ value: value * scale, weight: 1, ways: 1 })),
    }));
  const allSums = (values: number[][]) =>
    values.reduce((sums, unit) => sums.flatMap((sum) => unit.map((value) => sum + value)), [0]);
  const shareAtLeast = (values: number[][]) => {
    const observed = values.reduce((sum, unit) => sum + unit[0], 0);
    const sums = allSums(values);
    return sums.filter((sum) => sum >= observed).length / sums.length;
  };

  test("against enumeration, with ties, at any scale", () => {
    fc.assert(
      fc.property(lists(5), fc.constantFrom(1, 0.1, 1e-14, 1e9 / 7), (values, scale) => {
        const result = randomizationTest(unitsOf(values, scale), 10_000, stream());
        expect(result).toMatchObject({ enumerated: true, monteCarloError: 0 });
        expectClose(result.p, shareAtLeast(values));

        const sums = allSums(values).sort((a, b) => a - b);
        const type7 = (level) => {
          const h = (sums.length - 1) * level;
          return sums[Math.floor(h)] + (h % 1) * (sums[Math.ceil(h)] - sums[Math.floor(h)]);
        };
        const unscaled = (value) => (value * values.length) / scale;
        expect(unscaled(result.nullBand[0])).toBeCloseTo(type7(0.025), 9);
        expect(unscaled(result.nullBand[1])).toBeCloseTo(type7(0.975), 9);
        expect(unscaled(result.nullMean)).toBeCloseTo(
          sums.reduce((a, b) => a + b) / sums.length,
          9,
        );
      }),
    );
  });

  test("sampling with unequal weights agrees with enumeration", () => {
    const units = Array.from({ length: 9 }, (_, i) => ({
      observed: i % 3,
      choices: [0, 1, 2, 3.5].map((value, j) => ({
        value,
        weight: 1 + ((i + 2 * j) % 5) ** 2 / (j + 1),
        ways: 1,
      })),
    }));
    const exact = randomizationTest(units, 4 ** 9, stream());
    const sampled = randomizationTest(units, 4 ** 9 - 1, stream());
    expect([exact.enumerated, sampled.enumerated]).toEqual([true, false]);
    expect(Math.abs(sampled.p - exact.p)).toBeLessThan(4 * sampled.monteCarloError);
    expect(randomizationTest(units.toReversed(), 999, stream())).toEqual(
      randomizationTest(units, 999, stream()),
    );
  });

  test("a sampled p is never 0", () => {
    expect(randomizationTest(unitsOf(Array(60).fill([1, 0])), 999, stream()).p).toBe(1 / 1000);
  });
});

test("streams repeat, and differ by seed and by name", () => {
  const first = (seed, name) => randomStream(seed, name).uniform();
  expect(first(1, "a")).toBe(first(1, "a"));
  expect(new Set([first(1, "a"), first(11, "a"), first(111, "a"), first(1, "b")]).size).toBe(4);
});

test.each([161, 2000])(
  "the bootstrap of %i passes and failures has the binomial's quantiles",
  (n) => {
    const passes = Math.round(0.3 * n);
    const values = Array.from({ length: n }, (_, i) => Number(i < passes));
    const { interval } = bootstrapMean(values, "percentile", 40_000, randomStream(1, "large"));
    const chances = binomial(n, passes / n).logP.map(Math.exp);
    for (const [side, level] of [0.025, 0.975].entries()) {
      let total = 0;
      const quantile = chances.findIndex((chance) => (total += chance) >= level);
      expect(Math.abs(n * interval[side] - quantile)).toBeLessThanOrEqual(1 + 1e-9);
    }
  },
);
