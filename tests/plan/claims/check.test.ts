import fc from "fast-check";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkClaims, runPlan } from "../../../src/index.js";
import { verdictsOn as compare } from "../../../src/review/claims/check.js";
import { evaluate } from "../../../src/review/claims/formula.js";
import { rangeOf } from "../../../src/review/claims/printed.js";
import { expectClose, refusal } from "../../support/checks.js";
import { folder, read, ROOT } from "../../support/files.js";

const COUNTS = join(ROOT, "data/counts.csv");
const PLAN = `version: 1\ninputs: [${JSON.stringify(COUNTS)}]\nanalyses: [{ id: d, kind: directedness }]`;

function check(numbers: string, counts = "", head = "") {
  const text = `version: 1\n${head}\nclaims:\n  - id: a\n    counts: { ${counts} }\n    numbers: { ${numbers} }\n`;
  return checkClaims(join(folder({ "claims.yaml": text, "plan.yaml": PLAN }), "claims.yaml"));
}
const verdictOf = async (...args: Parameters<typeof check>) =>
  (await check(...args)).numbers.find(({ name }) => name === "x").verdict;
const verdictIn = (x: object, rerun: unknown = "No data.") =>
  compare({ version: 1, claims: [{ id: "a", numbers: { x } }] }, () => "", rerun).numbers[0]
    .verdict;

test.each([
  ["0.30", 0.295, 0.305],
  ["0.3", 0.25, 0.35],
  [".30", 0.295, 0.305],
  ["−3.7", -3.75, -3.65],
  ["32%", 0.315, 0.325],
  ["1.2e-5", 1.15e-5, 1.25e-5],
  ["10", 9.5, 10.5],
])("%s stands for %f to %f", (printed, low, high) =>
  expectClose(rangeOf(printed, false), [low, high]),
);

test.each([
  // Trailing zeros are digits, though YAML would drop them.
  ["x: { printed: 0.3, equals: { ratio: [1, 3] } }", "consistent"],
  ["x: { printed: 0.30, equals: { ratio: [1, 3] } }", "inconsistent"],
  // A tie may be rounded either way.
  ["x: { printed: 0.062, equals: { ratio: [1, 16] } }", "consistent"],
  ["x: { printed: 0.063, equals: { ratio: [1, 16] } }", "consistent"],
  ["x: { printed: 0.064, equals: { ratio: [1, 16] } }", "inconsistent"],
  ["a: 42.5, b: 38.9, x: { printed: -3.7, equals: { difference: [b, a] } }", "consistent"],
  ["a: 42.5, b: 38.9, x: { printed: -3.8, equals: { difference: [b, a] } }", "inconsistent"],
  ["a: 1.0, b: 2.0, x: { printed: 2.1, between: [a, b] }", "consistent"],
  ["a: 1.0, b: 2.0, x: { printed: 2.2, between: [a, b] }", "inconsistent"],
  ["a: 2.0, b: 1.0, x: { printed: 1.5, between: [a, b] }", "inconsistent"],
  ["x: { printed: <0.001, equals: { fisherGreater: [6, 6, 26, 82] } }", "inconsistent"],
  ["x: { printed: <0.01, equals: { fisherGreater: [6, 6, 26, 82] } }", "consistent"],
  ["x: { printed: 0.5, equals: { fisherGreater: [7, 6, 26, 82] } }", "inconsistent"],
  ["x: { printed: 3.74, outOf: 187, per: 100 }", "consistent"],
  ["x: { printed: 3.75, outOf: 187, per: 100 }", "inconsistent"],
  // What any number would pass is no check.
  ["x: { printed: 0.57, outOf: 120 }", "not checkable"],
  ["a: 0.0, x: { printed: 7, equals: { ratio: [1, a] } }", "not checkable"],
  ["x: { printed: 0.5, equals: { directednessP: [9, 900, 9] } }", "not checkable"],
  ["x: { printed: 1.5, equals: { directednessP: [9, 900, 9] } }", "inconsistent"],
  ["x: 0.5", "not checkable"],
])("%s is %s", async (numbers, verdict) => expect(await verdictOf(numbers)).toBe(verdict));

test("a count is exact, where a number is rounded", async () => {
  const total = "a: 3, b: 4, x: { printed: 8, equals: { sum: [a, b] } }";
  expect(await verdictOf("", total)).toBe("inconsistent");
  expect(await verdictOf(total)).toBe("consistent");
});

test("a share fits exactly when some count prints so", () => {
  for (const n of [8, 27, 80, 82]) {
    for (let percent = 0; percent <= 100; percent++) {
      const fits = Array.from({ length: n + 1 }).some(
        (_, k) => Math.abs(200 * k - 2 * percent * n) <= n,
      );
      expect(
        verdictIn({ printed: (percent / 100).toFixed(2), outOf: `${n}` }),
        `${percent}% of ${n}`,
      ).toBe(fits ? "consistent" : "inconsistent");
    }
  }
});

test("numbers rounded from true ones are never called inconsistent", () => {
  const value = fc.integer({ min: -99_999, max: 99_999 }).map((thousandths) => thousandths / 1000);
  fc.assert(
    fc.property(value, value, value, fc.nat(3), (a, b, c, digits) => {
      const equals = {
        ratio: [
          { difference: [{ product: ["a", "b"] }, { mean: ["a", "c"] }] },
          { sum: ["c", "101"] },
        ],
      };
      const [x, ...rest] = [(a * b - (a + c) / 2) / (c + 101), a, b, c].map((number) =>
        number.toFixed(digits),
      );
      const numbers = { a: rest[0], b: rest[1], c: rest[2], x: { printed: x, equals } };
      expect(compare({ version: 1, claims: [{ id: "t", numbers }] }, () => "", "").passed).toBe(
        true,
      );
    }),
  );
});

test("Fisher's test is R's", () => {
  for (const { counts, ...expected } of JSON.parse(read(ROOT, "tests/oracles/fisher.json")))
    for (const [name, p] of Object.entries(expected))
      expectClose(
        evaluate({ [name]: counts.map(String) }, undefined),
        [p, p],
        1e-9,
        `${name} ${counts}`,
      );
});

test("times scales the result, and per the share", async () => {
  const x = (rest: string) =>
    verdictOf(
      `x: { printed: 13.3, result: "runs[swe_dgm_noselfimprove].directedness.targetRate", ${rest} }`,
      "",
      "plan: plan.yaml",
    );
  expect(await x("times: 100, outOf: 15, per: 100")).toBe("reproduced");
  expect(await x("times: 100, outOf: 15")).toBe("inconsistent");
  expect(await x("outOf: 15, per: 100")).toBe("inconsistent");
});

test("a resampled value may differ by its Monte Carlo error, and an exact one may not", async () => {
  const inputs = [{ simulate: { preset: "archive", seed: 1 } }];
  const [one, other] = await Promise.all(
    [1, 2].map((seed) =>
      runPlan({ version: 1, inputs, seed, resamples: 2000, bootstrap: "percentile" }),
    ),
  );
  const { interval } = other.pooled.netChange;
  const { p } = other.pooled.spread;
  expect([interval[0], p]).not.toEqual([one.pooled.netChange.interval[0], one.pooled.spread.p]);
  const verdict = (result: string, value: number) =>
    verdictIn({ printed: value.toFixed(8), result: `pooled.${result}` }, one);
  expect(verdict("netChange.interval[0]", interval[0])).toBe("reproduced");
  expect(verdict("netChange.interval[0]", interval[0] - (interval[1] - interval[0]) / 3)).toBe(
    "inconsistent",
  );
  expect(verdict("spread.p", p)).toBe("reproduced");
  expect(verdict("spread.p", (p + 0.2) % 1)).toBe("inconsistent");
  expect(verdict("directedness.p", one.pooled.directedness.p + 1e-6)).toBe("inconsistent");
});

test("an interval from a formula gets no allowance", async () => {
  const inputs = [{ simulate: { preset: "archive", seed: 1 } }];
  const rerun = await runPlan({ version: 1, inputs, resamples: 100 });
  const [low] = rerun.pooled.netChange.interval;
  const verdict = (value: number) =>
    verdictIn({ printed: value.toFixed(4), result: "pooled.netChange.interval[0]" }, rerun);
  expect([verdict(low), verdict(low + 0.001)]).toEqual(["reproduced", "inconsistent"]);
});

test.each([
  ["x: { printed: 1, equals: { sum: [rat, 1] } }, rate: 1", "", /line 6.*no number "rat".*a\.rate/],
  ["x: { printed: 1, equals: x }", "", /compared with itself/],
  ["x: { printed: 1, equals: { summ: [1] } }", "", /line 6.*"summ" is unknown.*sum/],
  ["x: { printed: 1, equals: { ratio: [1] } }", "", /list of 2/],
  ["x: about 3", "", /line 6.*as printed/],
  ["x: 0,30", "", /line 6/],
  ["x: { printed: 1, outOf: 5, times: 100 }", "", /times but no result.*per/],
  ["", "x: 0.5", /line 5.*not written as a whole number/],
  ["x: 1", "x: 1", /both a count and a number/],
  ["", "", /claims nothing/],
  ["x: { printed: 1, result: pooled.directedness.eligble }", "", /no key "eligble".*eligible/],
  ["x: { printed: 1, result: pooled.directedness }", "", /no number/],
])("refuses %s %s", async (numbers, counts, message) => {
  const said = await refusal(check(numbers, counts, "plan: plan.yaml"));
  expect(said).toContain("claims.yaml");
  expect(said).toMatch(message);
});
