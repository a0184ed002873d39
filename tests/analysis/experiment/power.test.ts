import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze, power, simulate } from "../../../src/index.js";
import R from "../../oracles/power.json";
import { expectClose, refusal } from "../../support/checks.js";
import { folder, freshPath } from "../../support/files.js";
import { countsFile } from "../../support/tables.js";

test.each(R.cases)("directedness against R: %o", async ({ power: wanted, ...design }) => {
  expectClose((await power(design)).power, wanted, 1e-8);
});

test("the size needed and the smallest effect, against R", async () => {
  expect((await power({ baseRate: 0.11, points: 5 })).size).toBe(R.size);
  expectClose((await power({ baseRate: 0.11, size: 145 })).points, R.points, 1e-7);
});

test("an odds ratio and the points that it is worth give one power", () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 90 }),
      fc.integer({ min: 11, max: 80 }),
      async (rate, ratio) => {
        const design = { baseRate: rate / 100, size: 40 };
        const byRatio = await power({ ...design, oddsRatio: ratio / 10 });
        expectClose(
          (await power({ ...design, points: byRatio.points })).power,
          byRatio.power,
          1e-7,
        );
      },
    ),
    { numRuns: 20 },
  ));

test("a pilot whose children each repaired a fifth of the pool is a base rate of a fifth", async () => {
  const pilot = folder(
    countsFile([
      [1, 0, 9, 2],
      [1, 1, 4, 0],
    ]),
  );
  const question = { size: 80, points: 10 };
  expectClose(
    (await power({ pilot, ...question })).power,
    (await power({ baseRate: 0.2, ...question })).power,
  );
});

test("a pilot's power is how often such studies are significant", async () => {
  const pilot = freshPath("pilot");
  const studies = freshPath("studies");
  const design = { tasks: 20, repairRate: 0.2, breakRate: 0.3, viableRate: 0.5 };
  await simulate(pilot, { ...design, attempts: 60, runs: 50 });
  await simulate(studies, { ...design, attempts: 60, runs: 300, oddsRatio: 2.5, seed: 2 });
  const { runs } = await analyze(studies, { resamples: 100 });
  const found = runs.filter((run) => run.directedness.significant).length / runs.length;
  const promised = await power({ pilot, size: 60, oddsRatio: 2.5 });
  expect(promised.pilot.simulated).toBe(true);
  expect(Math.abs(promised.power - found)).toBeLessThan(3.5 * Math.sqrt(0.25 / runs.length));
});

test("a contrast of normal units has the power of R's paired t-test", async () => {
  const found = await power({ design: "contrast", sd: 40, points: 10, size: 60 });
  expect(Math.abs(found.power - R.t)).toBeLessThan(3.5 * found.monteCarloError);
  const { size } = await power({
    design: "contrast",
    sd: 40,
    points: 30,
    alternative: "two-sided",
  });
  expect(Math.abs(size - R.tSize)).toBeLessThan(2);
});

test.each([
  [{ baseRate: 0.1 }, /nothing to solve from/],
  [{ size: 10 }, /one description/],
  [{ baseRate: 0.9, points: 20 }, /less than 10.0 points/],
  [{ baseRate: 0.5, size: 3 }, /no effect, however large/],
  [{ baseRate: 0.5, points: 0.01 }, /even 20000/],
  [{ baseRate: 0.1, points: 5, sd: 3 }, /sd has no meaning/],
])("%o is refused", async (options, message) => {
  expect(await refusal(power(options))).toMatch(message);
});
