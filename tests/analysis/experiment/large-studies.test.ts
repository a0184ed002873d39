import { expect, test } from "vitest";
import { powerOfLargeStudy } from "../../../src/analysis/power/large-studies.js";
import type { ContrastDesign } from "../../../src/analysis/power/request.js";
import { power } from "../../../src/index.js";
import R from "../../oracles/large-studies.json";
import { expectClose, refusal } from "../../support/checks.js";

const SIMULATIONS = 20_000;

function errorOf(chance: number, simulations: number): number {
  return Math.sqrt((chance * (1 - chance)) / simulations);
}

test.each([...R.normal, ...R.pairs])("a large contrast against R: %o", (row) => {
  const { size, points, alpha, power: wanted, ...units } = row;
  const design = { ...units, simulations: SIMULATIONS, seed: 1 } as ContrastDesign;
  const found = powerOfLargeStudy(design, size, points, alpha);
  expect(Math.abs(found - wanted)).toBeLessThan(3.5 * errorOf(wanted, SIMULATIONS));
});

test("the size and the smallest effect of a large contrast, against R", async () => {
  const question = { design: "contrast", sd: 40, simulations: SIMULATIONS } as const;
  expectClose((await power({ ...question, points: 3 })).size, R.size, 0.03);
  expectClose((await power({ ...question, size: 5000 })).points, R.points, 0.02);
});

test.each([
  { sd: 40, points: 5 },
  { baseRate: 0.3, points: 8 },
])("totals give the power that sign flips give: %o", async ({ points, ...units }) => {
  const byFlips = await power({
    design: "contrast",
    ...units,
    points,
    size: 256,
    simulations: 1000,
  });
  const design = { ...units, alternative: "greater", simulations: SIMULATIONS, seed: 1 } as const;
  const byTotals = powerOfLargeStudy(design, 256, points, 0.05);
  expect(Math.abs(byFlips.power - byTotals)).toBeLessThan(3.5 * byFlips.monteCarloError);
});

test("pairs whose treated side always passes are never lost", () => {
  const design = { baseRate: 0.9, alternative: "greater", simulations: 100, seed: 1 } as const;
  expect(powerOfLargeStudy(design, 1000, 10, 0.05)).toBe(1);
});

test.each([{ sd: 40 }, { baseRate: 0.3 }])(
  "too small an effect names the limit: %o",
  async (units) => {
    const message = await refusal(power({ design: "contrast", ...units, points: 0.01 }));
    expect(message).toMatch(/20000 .* limit/);
  },
);
