import fc from "fast-check";
import { expect, test } from "vitest";
import { clusteredRateInterval } from "../../src/stats/clustered-rate.js";
import {
  banerjeeInterval,
  banerjeeP,
  crossedVariance,
} from "../../src/stats/crossed-difference.js";
import { cautiousFiellerInterval } from "../../src/stats/fieller.js";
import { expectClose } from "../support/checks.js";
import { read, ROOT } from "../support/files.js";

const r = JSON.parse(read(ROOT, "tests/oracles/stream-intervals.json"));
const SEEDED = { seed: 1, numRuns: 100 };

const singles = (values: number[]) => values.map((sum) => ({ sum, size: 1 }));

test("the variance over runs and clusters, its interval and its p are those from R's anova", () => {
  for (const { a, b, estimate, variances, interval, p } of r.crossed) {
    const parts = crossedVariance(a.map(singles), b.map(singles));
    expectClose(
      parts.map(({ variance }) => variance),
      variances,
      1e-8,
    );
    expectClose(
      [banerjeeInterval(estimate, parts), banerjeeP(estimate, parts)],
      [interval, p],
      1e-5,
    );
  }
});

test("that p is below 0.05 just where the interval leaves out 0, on any scale", () => {
  const part = fc.record({
    variance: fc.integer({ min: 1, max: 100 }),
    df: fc.integer({ min: 1, max: 60 }),
  });
  const parts = fc.array(part, { minLength: 1, maxLength: 3 });
  const check = fc.property(fc.integer({ min: 0, max: 300 }), parts, (estimate, given) => {
    const p = banerjeeP(estimate, given);
    expect(p < 0.05).toBe(banerjeeInterval(estimate, given)[0] > 0);
    const tiny = given.map(({ variance, df }) => ({ variance: variance * 1e-18, df }));
    expectClose(banerjeeP(-estimate * 1e-9, tiny), p, 1e-5);
  });
  fc.assert(check, SEEDED);
});

test("with one trial a cluster, a rate's interval is R's binom.test", () => {
  for (const { passed, trials, interval } of r.binomial) {
    const outcomes = Array.from({ length: trials }, (_, trial) => Number(trial < passed));
    expectClose(clusteredRateInterval(singles(outcomes)), interval, 1e-6);
  }
});

test("with more, its ends are within 0.01 of Gaffke's bounds as R simulates them", () => {
  for (const { sums, size, interval } of r.gaffke) {
    const [low, high] = clusteredRateInterval(sums.map((sum: number) => ({ sum, size })));
    expect(Math.abs(low - interval[0])).toBeLessThan(0.01);
    expect(Math.abs(high - interval[1])).toBeLessThan(0.01);
  }
});

test("a rate's interval holds the rate and has a width, whatever the clusters' sizes", () => {
  const cluster = fc
    .tuple(fc.nat(500), fc.nat(500))
    .map(([passed, failed]) => ({ sum: passed, size: Math.max(1, passed + failed) }));
  const check = fc.property(fc.array(cluster, { minLength: 1, maxLength: 30 }), (clusters) => {
    const total = (key: "sum" | "size") => clusters.reduce((sum, each) => sum + each[key], 0);
    const [low, high] = clusteredRateInterval(clusters);
    expect([0, low, total("sum") / total("size"), high, 1]).toSatisfy((ends: number[]) =>
      ends.every((end, index) => index === 0 || end >= ends[index - 1]),
    );
    expect(high).toBeGreaterThan(low);
  });
  fc.assert(check, SEEDED);
});

test("Fieller's cautious bounds are those that R finds by search", () => {
  for (const { a, b, c, interval } of r.fieller) {
    expectClose(cautiousFiellerInterval(a, b, c), interval, 1e-5);
  }
  expect(cautiousFiellerInterval([2, 2], [3, 3], [1, 1])).toBeUndefined();
});
