import fc from "fast-check";
import { expect, test } from "vitest";
import { chiSquareTail } from "../../src/stats/libraries.js";
import { randomStream } from "../../src/stats/random.js";
import { chosenMinusOthers, dealtAgain } from "../../src/stats/rearrangements.js";
import { skewedMeanInterval } from "../../src/stats/skewed-mean.js";
import { tiltedLimits } from "../../src/stats/tilted-limits.js";
import { welchAnova } from "../../src/stats/welch-anova.js";
import r from "../oracles/heterogeneity.json";
import { expectClose } from "../support/checks.js";

test.each(r.chiSquare)(
  "the tail of χ² at $x on $df degrees of freedom, against R",
  ({ x, df, p }) => {
    expectClose(chiSquareTail(x, df), p, 1e-7);
  },
);

test.each(r.skewedMean)("the interval for a mean, against R: %#", ({ values, interval, limit }) => {
  expectClose(skewedMeanInterval(values), interval, 1e-6);
  expectClose(skewedMeanInterval(values, 0.05)[1], limit, 1e-6);
});

test("the interval for a mean follows a change of sign and scale, and needs values that differ", () => {
  const samples = fc.uniqueArray(fc.integer({ min: -50, max: 50 }), { minLength: 2 });
  fc.assert(
    fc.property(samples, (values) => {
      const [low, high] = skewedMeanInterval(values);
      const [scaledLow, scaledHigh] = skewedMeanInterval(values.map((value) => -1e6 * value));
      expect(scaledLow / -1e6).toBeCloseTo(high, 6);
      expect(scaledHigh / -1e6).toBeCloseTo(low, 6);
    }),
  );
  expect(skewedMeanInterval([0.1, 0.1, 0.1])).toBeUndefined();
});

test.each(r.wilson)(
  "tilted limits of $k in $n coins are Wilson's, as R gives them",
  ({ k, n, interval }) => {
    const coin = { choices: [0, 1].map((value) => ({ value, weight: 1 + value })), drawn: 1 };
    const [low, high] = tiltedLimits(Array(n).fill(coin), k, 0.025);
    expect(low / n).toBeCloseTo(interval[0], 7);
    expect(high / n).toBeCloseTo(interval[1], 7);
  },
);

test.each(r.welch)("Welch's analysis of variance, against R: %#", ({ samples, f, df, p }) => {
  const found = welchAnova(samples);
  expectClose([found.f, ...found.df, found.p], [f, ...df, p], 1e-7);
});

const SCORES = [
  [3, 0, 1, 0],
  [1, 1, 0, 2],
  [0, 5, 0, 0],
  [2, 0, 0, 7],
];

test.each([
  ["subsets", chosenMinusOthers([5, 1], [0, 2, 9])],
  ["nearly all", chosenMinusOthers([5, 1, 0, 2], [9])],
  [
    "permutations",
    dealtAgain({
      size: SCORES.length,
      scoreOf: (holder, lot) => SCORES[holder][lot],
      meanOf: (holder) => SCORES[holder].reduce((a, b) => a + b) / SCORES.length,
      magnitude: 7,
    }),
  ],
])("sampling %s gives each listed value as often as it is listed", (_name, unit) => {
  const listed = unit.list();
  expect(listed).toHaveLength(unit.arrangements);
  expect(listed.reduce((a, b) => a + b) / listed.length).toBeCloseTo(unit.nullMean, 12);
  const random = randomStream(1, "test");
  const drawn = Array.from({ length: 20_000 }, () => unit.draw(random));
  const shareAt = (values: number[], at: number) =>
    values.filter((value) => Math.abs(value - at) < 1e-9).length / values.length;
  for (const value of listed) {
    // That is over four standard errors.
    expect(Math.abs(shareAt(drawn, value) - shareAt(listed, value))).toBeLessThan(0.015);
  }
});
