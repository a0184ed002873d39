import { join } from "node:path";
import { expect, test } from "vitest";
import { loadPlan, runPlan, simulate } from "../../src/index.js";
import { withInputPaths } from "../../src/plan/redirect.js";
import { mean, sampleVariance } from "../../src/stats/libraries.js";
import { refusal } from "../support/checks.js";
import { freshPath, ROOT } from "../support/files.js";

const planOf = (preset) => loadPlan(join(ROOT, `analyses/${preset}.yaml`));

/** A plan's results on the studies of seeds 1 to `count`. */
async function overSeeds(count, plan, truth) {
  const all = [];
  for (let seed = 1; seed <= count; seed++) {
    all.push(
      await runPlan({
        ...plan,
        figures: undefined,
        resamples: 100,
        inputs: [{ simulate: { ...truth, seed } }],
      }),
    );
  }
  return all;
}

/** The mean is within 3.5 standard errors of the truth, and those are small enough to matter. */
function expectUnbiased(values, truth, precision) {
  const error = Math.sqrt(sampleVariance(values) / values.length);
  expect(error).toBeLessThan(precision);
  expect(Math.abs(mean(values) - truth)).toBeLessThan(3.5 * error);
}

test("Study 2's planted contrasts are recovered without bias", async () => {
  const truth = {
    targetEffect: 12,
    breakageEffect: 3,
    interactionEffect: 1.5,
    viableRate: 1,
    trajectories: 0,
  };
  const plan = { ...(await planOf("study-2")), analyses: undefined, tables: undefined };
  const all = (await overSeeds(30, plan, { preset: "study-2", ...truth })).flatMap(
    (r) => r.hypotheses,
  );
  const estimates = (id) => all.filter((h) => h.id === id).map((h) => h.estimate);
  expectUnbiased(estimates("H1"), 12, 0.7);
  expectUnbiased(estimates("H2"), 3, 0.05);
  expectUnbiased(estimates("H3"), 1.5, 0.05);
});

test("Study 1's planted effects are recovered without bias", async () => {
  const truth = {
    oddsRatio: 4,
    spreadOddsRatio: 1,
    removeInside: 0.4,
    removeOutside: 0.15,
    promptEffect: 30,
  };
  const [, , , rules, prompts] = (await planOf("study-1")).analyses!;
  const analyses = [
    { id: "d", kind: "directedness", where: { parent: "clean" } },
    { ...rules, by: [] },
    { ...prompts, measure: "neutralized" },
  ];
  const all = await overSeeds(
    100,
    { version: 1, scorings: ["strict"], analyses },
    { preset: "study-1", ...truth },
  );
  const shares = (evidence) =>
    all.flatMap((r) =>
      r.analyses[1].groups[0].result.filter((s) => s.evidence === evidence).map((s) => s.share),
    );
  // A rate of 0.1, at four times the odds, is 4/13.
  expectUnbiased(
    all.map((r) => r.pooled.directedness.difference),
    4 / 13 - 0.1,
    0.012,
  );
  expectUnbiased(shares("inside"), 0.4, 0.015);
  expectUnbiased(shares("outside"), 0.15, 0.005);
  expectUnbiased(
    all.map((r) => r.analyses[2].groups[0].result.estimate),
    30,
    2,
  );
});

test.each(["study-1", "study-2"])("%s gives the same from its tables on disk", async (preset) => {
  const plan = { ...(await planOf(preset)), resamples: 200 };
  const tables = freshPath();
  await simulate(tables, { preset });
  const { hypotheses, analyses, pooled } = await runPlan(plan);
  expect(pooled.simulated).toBe(true);
  expect(await runPlan(withInputPaths(plan, [tables]))).toMatchObject(
    JSON.parse(JSON.stringify({ hypotheses, analyses, pooled })),
  );
});

test("an option of another preset is refused", async () => {
  expect(await refusal(simulate(freshPath(), { preset: "study-1", targetEffect: 5 }))).toMatch(
    /study-1 has no such option/,
  );
});
