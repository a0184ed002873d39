// Each of these stands in for a plainer and slower computation, which it is compared with.
import fc from "fast-check";
import { expect, test } from "vitest";
import { BinomialCdf } from "../../src/stats/binomial-cdf.js";
import { bernoulli, binomial, hypergeometric, logMoment } from "../../src/stats/discrete.js";
import { exactTest } from "../../src/stats/exact-test.js";
import { drawWeighted, randomStream } from "../../src/stats/random.js";
import { sumsWithoutEach, type SumPart } from "../../src/stats/sums-without-each.js";
import { WeightTree } from "../../src/stats/weight-tree.js";
import { expectClose } from "../support/checks.js";

test.each([1, 2, 3, 64, 65, 500])("a tree of %i weights draws what a list draws", (capacity) => {
  const changes = randomStream(capacity, "changes");
  const forList = randomStream(capacity, "draws");
  const forTree = randomStream(capacity, "draws");
  const tree = new WeightTree(capacity);
  tree.set(capacity - 1, 1000);
  tree.clear();
  const weights: number[] = [];
  for (let round = 0; round < 1000; round++) {
    const grows = weights.length < capacity && round % 2 === 0;
    const index = grows ? weights.length : Math.floor(changes.uniform() * weights.length);
    weights[index] = index % 5 === 4 ? 0 : changes.uniform() ** 4;
    tree.set(index, weights[index]);
    expect(tree.indexAt(forTree.uniform())).toBe(drawWeighted(weights, forList));
  }
});

test("a binomial's likely values have the chances of the whole distribution", () =>
  fc.assert(
    fc.property(fc.nat(3000), fc.nat(100), fc.nat(999), (n, percent, thousandths) => {
      const share = (thousandths + 0.37) / 1000;
      const cdf = new BinomialCdf(n, percent / 100);
      const atMost = (value: number) =>
        Math.exp(logMoment(binomial(n, percent / 100), 0, 0, value));
      const value = cdf.valueAt(share);
      expect(atMost(value - 1)).toBeLessThanOrEqual(share);
      expect(atMost(value)).toBeGreaterThan(share);
      expectClose(cdf.atMost(value), atMost(value));
      expect([cdf.atMost(-1), cdf.atMost(n)]).toEqual([0, 1]);
    }),
    { seed: 1 },
  ));

/** Coins and urns, of which this share came out at their highest and the rest at 0. */
function partOf(seed: number, share: number, length: number): SumPart {
  const random = randomStream(seed, "part");
  const terms = Array.from({ length }, (_, index) =>
    index % 4 === 0 ? hypergeometric(30, 4, 3) : bernoulli(0.3 * random.uniform()),
  );
  const highs = terms.map(({ logP }) => (random.uniform() < share ? logP.length - 1 : 0));
  return { terms, observed: highs.reduce((total, high) => total + high, 0) };
}

test.each([0, 0.02, 0.12, 0.6, 1])("sums without each part give its test, at %f", (share) => {
  const parts = Array.from({ length: 13 }, (_, seed) => partOf(seed, share, 60));
  const sums = [...sumsWithoutEach(parts)];
  expect(sums).toHaveLength(parts.length);
  for (const [index, sum] of sums.entries()) {
    const others = parts.toSpliced(index, 1);
    const observed = others.reduce((total, part) => total + part.observed, 0);
    const wanted = exactTest(
      others.flatMap(({ terms }) => terms),
      observed,
    );
    const found = exactTest([sum], observed);
    const valuesOf = ({ p, oddsRatio, interval }) =>
      [p, oddsRatio, ...interval].map((value) => (value === Infinity ? null : value));
    expectClose(valuesOf(found), valuesOf(wanted), 1e-10);
  }
});

test("a part that alone moves the sum far gets none", () => {
  const parts = Array.from({ length: 30 }, (_, seed) => partOf(seed, 0.12, 20));
  const sums = [...sumsWithoutEach([partOf(99, 1, 100), ...parts])];
  expect(sums.map((sum) => sum !== undefined)).toEqual([false, ...parts.map(() => true)]);
});
