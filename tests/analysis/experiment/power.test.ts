import fc from "fast-check";
import { join } from "node:path";
import { expect, test } from "vitest";
import { directednessCautions } from "../../../src/analysis/power/pilot-cautions.js";
import { powerDocument } from "../../../src/analysis/power/view.js";
import { analyze, power, simulate } from "../../../src/index.js";
import { hypergeometric } from "../../../src/stats/discrete.js";
import { exactTest } from "../../../src/stats/exact-test.js";
import { mean, sum } from "../../../src/stats/libraries.js";
import { randomStream } from "../../../src/stats/random.js";
import R from "../../oracles/power.json";
import { expectClose, refusal } from "../../support/checks.js";
import { folder, freshPath, hasShared, SHARED } from "../../support/files.js";
import { DATA, study } from "../../support/review.js";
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
  const question = { size: 80, oddsRatio: 2 };
  const fromPilot = await power({ pilot, ...question });
  expectClose(fromPilot.power, (await power({ baseRate: 0.2, ...question })).power);
  // The target's rate is then 1/3, and the rest of 2 repairs falls on 9 others, or of 1 on 4.
  expectClose(fromPilot.points, 100 * (1 / 3 - (5 / 3 / 9 + 2 / 3 / 4) / 2));
  expect(fromPilot.cautions).toBeUndefined();
});

test("with several targets, studies of the size given have that effect and that power", async () => {
  const targets = 8;
  const others = 4;
  const repairs = 4;
  const pilot = folder(countsFile([[targets, 3, others, repairs - 3]]));
  const promised = await power({ pilot, points: 15 });

  // Children repair each task independently, and those with as many repairs as the pilot's are kept.
  const random = randomStream(1, "studies");
  const otherRate = 0.25;
  const targetRate = 1 / (1 + 3 / promised.oddsRatio);
  const successes = (trials: number, rate: number) =>
    Array.from({ length: trials }, () => random.uniform()).filter((draw) => draw < rate).length;
  function targetsRepaired(): number {
    for (;;) {
      const repaired = successes(targets, targetRate);
      if (repaired + successes(others, otherRate) === repairs) return repaired;
    }
  }
  const studies = Array.from({ length: 2000 }, () =>
    Array.from({ length: promised.size }, targetsRepaired),
  );

  const gaps = studies.flat().map((hits) => 100 * (hits / targets - (repairs - hits) / others));
  expect(Math.abs(mean(gaps) - 15)).toBeLessThan(0.5);
  const nulls = studies[0].map(() => hypergeometric(targets + others, repairs, targets));
  const pByTotal = new Map(
    [...new Set(studies.map(sum))].map((total) => [total, exactTest(nulls, total).p]),
  );
  const found = mean(studies.map((repaired) => Number(pByTotal.get(sum(repaired)) <= 0.05)));
  expect(promised.power).toBeGreaterThanOrEqual(0.8);
  expect(Math.abs(promised.power - found)).toBeLessThan(3.5 * Math.sqrt(0.16 / studies.length));
});

test.skipIf(!hasShared)("five points take 38 revisions like those of cap-evolve", async () => {
  expect((await power({ pilot: join(SHARED, "cap-evolve"), points: 5 })).size).toBe(38);
});

test("a contrast's pilot gives the SD of its units, whatever its intervals", async () => {
  // The three pairs differ by 100, 100 and 0 points.
  const trial = study();
  const question = {
    design: "contrast",
    hypothesis: "H1",
    size: 20,
    points: 30,
    simulations: 100,
  } as const;
  expectClose((await power({ pilot: trial.file, ...question })).sd, 100 / Math.sqrt(3));
  trial.change((plan) => (plan.bootstrap = "percentile"));
  expectClose((await power({ pilot: trial.file, ...question })).sd, 100 / Math.sqrt(3));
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

const CASES = join(SHARED, "../cases/statistics");

test.skipIf(!hasShared).each([
  ["gepa-blind-separate-sets", /no verdict.*probe/, /no verdict/],
  // This pilot gets its verdict from the test that is sized, with each draw as a unit.
  ["shared-targets", /draws afresh/, /testable revisions\.$/],
  ["../../data/cap-evolve", /graded/, /no verdict/],
])("the size from a pilot like %s says what it is for", async (name, caution, lead) => {
  const result = await power({ pilot: join(CASES, name), oddsRatio: 3 });
  expect(result.cautions.join(" ")).toMatch(caution);
  expect(powerDocument(result).blocks[0]).toMatchObject({
    lead: expect.stringMatching(lead),
  });
});

test("a pilot whose targets weren't drawn at random is cautioned, and one that is only small is not", async () => {
  const pilot = folder({ ...DATA, "revisions.csv": "parent,child,target\np,a,t1\n" });
  expect((await power({ pilot, oddsRatio: 3 })).cautions).toBeUndefined();
  expect((await power({ pilot, oddsRatio: 3, draw: "not-random" })).cautions).toEqual([
    expect.stringContaining("Draw each target at random"),
  ]);
});

test("a contrast's pilot with graded scores is cautioned, or refused if it is not in points", async () => {
  const trial = study({
    ...DATA,
    "outcomes.csv": DATA["outcomes.csv"].replace("b,t1,0", "b,t1,0.4"),
  });
  const question = {
    design: "contrast",
    pilot: trial.file,
    hypothesis: "H1",
    size: 20,
    points: 30,
    simulations: 100,
  } as const;
  expect((await power(question)).cautions).toEqual([
    expect.stringContaining("target-score-change"),
  ]);
  trial.change((plan) => (plan.hypotheses[0].measure = "target-score-change"));
  expect(await refusal(power(question))).toMatch(/SD of 0\.\d+ in the score's own unit/);
});

test.each([
  ["greater", 10],
  ["two-sided", 12],
] as const)("a %s contrast says that a yes takes %i units", async (alternative, fewest) => {
  const result = await power({
    design: "contrast",
    sd: 10,
    points: 15,
    alternative,
    simulations: 200,
  });
  expect(result.yes).toMatchObject({ fewest, power: 0 });
  expect(result.yes.size).toBeGreaterThanOrEqual(fewest);
  expect(JSON.stringify(powerDocument(result))).toContain(
    `${result.yes.size} for a verdict of yes`,
  );
});

test("a caution of shared draws doesn't say that the pilot has no verdict", async () => {
  const cautions = directednessCautions({ sharedDraws: { draws: 2, revisions: 4 } } as never);
  const result = { ...(await power({ baseRate: 0.2, points: 10 })), cautions };
  expect(cautions).toHaveLength(1);
  expect(JSON.stringify(powerDocument(result))).not.toContain("no verdict");
});
