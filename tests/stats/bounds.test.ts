import fc from "fast-check";
import { expect, test } from "vitest";
import { tailBounds } from "../../src/stats/bounds.js";

/** P(S ≥ observed), by going through every outcome. */
function tail([first, ...rest]: number[], observed: number): number {
  if (first === undefined) return Number(observed <= 0);
  return first * tail(rest, observed - 1) + (1 - first) * tail(rest, observed);
}

/** Every way to share `total` among `parts`, in ascending order and with none above `most`. */
function shares(total: number, parts: number, most: number, least = 0): number[][] {
  if (parts === 0) return total === 0 ? [[]] : [];
  return Array.from(
    { length: Math.max(0, Math.min(most, total) - least + 1) },
    (_, i) => least + i,
  ).flatMap((first) =>
    shares(total - first, parts - 1, most, first).map((rest) => [first, ...rest]),
  );
}

// A mean in halves, shared equally among up to four trials, falls on a grid of 24ths.
test.each([1, 2, 3, 4])(
  "for %i trials, the bounds are the extremes over a grid of chances",
  (trials) => {
    for (let halves = 0; halves <= 2 * trials; halves++) {
      const grid = shares(12 * halves, trials, 24).map((parts) => parts.map((share) => share / 24));
      for (let observed = 0; observed <= trials; observed++) {
        const tails = grid.map((chances) => tail(chances, observed));
        const [low, high] = tailBounds(trials, halves / 2, observed);
        expect(low).toBeCloseTo(Math.min(...tails), 12);
        expect(high).toBeCloseTo(Math.max(...tails), 12);
      }
    }
  },
);

test("no chances give a tail outside the bounds", () => {
  const chance = fc.integer({ min: 0, max: 1000 }).map((thousandths) => thousandths / 1000);
  fc.assert(
    fc.property(
      fc.array(chance, { minLength: 1, maxLength: 10 }),
      fc.nat(10),
      (chances, observed) => {
        const [low, high] = tailBounds(
          chances.length,
          chances.reduce((a, b) => a + b),
          observed,
        );
        expect(tail(chances, observed)).toBeGreaterThanOrEqual(low - 1e-12);
        expect(tail(chances, observed)).toBeLessThanOrEqual(high + 1e-12);
      },
    ),
  );
});
