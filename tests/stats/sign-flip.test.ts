import fc from "fast-check";
import { expect, test } from "vitest";
import { holm } from "../../src/stats/holm.js";
import { randomStream } from "../../src/stats/random.js";
import { signFlipTest } from "../../src/stats/sign-flip.js";
import { equivalenceP, meanOf, tInterval, twoSidedP, welch } from "../../src/stats/t-test.js";
import R from "../oracles/study.json";
import { expectClose } from "../support/checks.js";

const flip = (values, side, resamples = 10_000) =>
  signFlipTest(values, side, resamples, randomStream(1, "test"));
const integers = (most) =>
  fc.array(fc.integer({ min: -5, max: 5 }), { minLength: 1, maxLength: most });

function tails(values: number[]) {
  const observed = values.reduce((a, b) => a + b);
  const totals = values.reduce((sums, v) => sums.flatMap((sum) => [sum + v, sum - v]), [0]);
  const share = (fits) => totals.filter(fits).length / totals.length;
  const greater = share((t) => t >= observed);
  const less = share((t) => t <= observed);
  return { greater, less, "two-sided": Math.min(1, 2 * Math.min(greater, less)) };
}

test("sign flips against enumeration, with ties and zeros, at any scale", () => {
  fc.assert(
    fc.property(integers(11), fc.constantFrom(1, 0.1, 1e-9, 1e9 / 3), (values, scale) => {
      for (const [side, p] of Object.entries(tails(values))) {
        expect(
          flip(
            values.map((v) => v * scale),
            side,
          ),
        ).toEqual({ p, enumerated: true, monteCarloError: 0 });
      }
    }),
  );
});

test.each([20, 33, 145])("sampled flips of %i equal sizes follow the binomial", (n) => {
  const ups = Math.round(0.6 * n);
  let mass = 0.5 ** n;
  let tail = 0;
  for (let k = 0; k <= n; mass *= (n - k) / ++k) if (k >= ups) tail += mass;
  const result = flip(
    Array.from({ length: n }, (_, i) => (i < ups ? 0.1 : -0.1)),
    "greater",
    200_000,
  );
  expect(Math.abs(result.p - tail)).toBeLessThan(4 * result.monteCarloError);
});

test("a sampled p is never 0", () => {
  expect(flip(Array(60).fill(1), "greater", 999).p).toBe(0.001);
});

test.each(R.holm)("Holm against R: %#", ({ p, adjusted }) => expectClose(holm(p), adjusted));

test.each(R.welch)("t intervals, Welch's test and equivalence against R: %#", (one) => {
  const test = welch(one.a, one.b)!;
  expectClose([twoSidedP(test), equivalenceP(test, one.margin)], [one.p, one.tost], 1e-6);
  expectClose([tInterval(test), tInterval(meanOf(one.a)!)], [one.interval, one.own], 1e-6);
});

test("values that don't vary give no t test", () => {
  expect([welch([0.1, 0.1, 0.1], [2, 2]), welch([1], [1, 2]), meanOf([3])]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
