import fc from "fast-check";
import { expect, test } from "vitest";
import { pairScores, type PairedScores } from "../../src/analysis/shared/paired-scores.js";
import R from "../oracles/compare.json" with { type: "json" };
import { expectClose } from "../support/checks.js";

const pair = (a: number[], b: number[], direction: 1 | -1 = 1, fullMarks = 1): PairedScores =>
  pairScores(Float64Array.from(a), Float64Array.from(b), [...a.keys()], direction, fullMarks);

test.each(R.passes)("passes give R's binom.test: $better better and $worse worse", (r) => {
  const paired = pair(r.a, r.b);
  expect(paired).toMatchObject({ test: "mcnemar", better: r.better, worse: r.worse });
  expectClose([paired.difference, paired.p], [r.difference, r.p]);
});

test.each(R.graded)("graded scores give R's values: skewed $skewed, p $p", (r) => {
  const paired = pair(r.a, r.b);
  expect(paired.test).toBe("paired-t");
  expectClose([paired.difference, paired.upperBound], [r.difference, r.upperBound], 1e-6);
  expectClose([paired.interval, paired.p], [r.interval, r.p], 1e-5);
  if (!r.skewed) expectClose([paired.interval, paired.p], [r.tTest.interval, r.tTest.p], 1e-6);
});

test("passes that score 100 get the same test, in their own unit", () => {
  const { a, b, p } = R.passes[2];
  const inHundreds = (scores: number[]): number[] => scores.map((score) => 100 * score);
  const paired = pair(inHundreds(a), inHundreds(b), 1, 100);
  expect(paired.test).toBe("mcnemar");
  expectClose([paired.p, paired.interval], [p, inHundreds(pair(a, b).interval)]);
});

test("where lower is better, the scores keep their sign and a fall is a gain", () => {
  const paired = pair([-1, -1, -1, 0], [0, 0, -1, 0], -1);
  expect(paired).toMatchObject({ before: 0.75, after: 0.25, difference: 0.5, test: "mcnemar" });
});

test("only the tasks asked for, that both have, are compared", () => {
  const before = Float64Array.of(0, NaN, 0, 1, 0);
  const after = Float64Array.of(1, 1, NaN, 1, 1);
  expect(pairScores(before, after, [0, 1, 2, 3], 1)).toMatchObject({ tasks: 2, difference: 0.5 });
  expect(pairScores(before, after, [1, 2], 1)).toBeUndefined();
});

test("a few alike changes are no more significant than their signs", () => {
  expect(pair([0.1, 0.1, 0.1], [0.5, 0.501, 0.502]).p).toBe(0.25);
});

test("changes that don't vary give no interval", () => {
  expect(pair([0.25, 0.5], [0.5, 0.75])).not.toHaveProperty("p");
  expect(pair([0.25], [0.5])).not.toHaveProperty("interval");
  expect(pair([0.25, 0.5], [0.25, 0.5])).toMatchObject({ p: 1, difference: 0 });
});

// Eighths add without rounding, so that the order of a sum can't matter.
const SCORE_PAIRS = fc.oneof(
  ...[1, 8].map((steps) => {
    const score = fc.integer({ min: 0, max: steps }).map((step) => step / steps);
    return fc.array(fc.tuple(score, score), { minLength: 2, maxLength: 60, size: "max" });
  }),
);

const sides = (pairs: number[][]): [number[], number[]] => [
  pairs.map(([a]) => a),
  pairs.map(([, b]) => b),
];

function expectSameTest(found: PairedScores, p?: number, interval?: number[]): void {
  expect([found.p === undefined, !found.interval]).toEqual([p === undefined, !interval]);
  if (p !== undefined) expect(found.p).toBeCloseTo(p, 9);
  interval?.forEach((limit, end) => expect(found.interval[end]).toBeCloseTo(limit, 9));
}

test("A against B is the mirror of B against A", () => {
  const isMirrored = fc.property(SCORE_PAIRS, (pairs) => {
    const [a, b] = sides(pairs);
    const { p, interval, difference, better, worse } = pair(a, b);
    const mirror = pair(b, a);
    expect([mirror.difference + difference, mirror.better, mirror.worse]).toEqual([
      0,
      worse,
      better,
    ]);
    expectSameTest(mirror, p, interval && [-interval[1], -interval[0]]);
  });
  fc.assert(isMirrored, { seed: 1 });
});

test("the order of the tasks doesn't matter", () => {
  const inTwoOrders = SCORE_PAIRS.chain((pairs) =>
    fc.tuple(fc.constant(pairs), fc.shuffledSubarray(pairs, { minLength: pairs.length })),
  );
  const isUnmoved = fc.property(inTwoOrders, ([pairs, shuffled]) => {
    const { p, interval } = pair(...sides(pairs));
    expectSameTest(pair(...sides(shuffled)), p, interval);
  });
  fc.assert(isUnmoved, { seed: 1 });
});
