import fc from "fast-check";
import { expect, test } from "vitest";
import { expectClose } from "../support/checks.js";
import type { Tree } from "../support/files.js";
import { analyzeTree, outcomes, STUDY, tasks } from "../support/tables.js";

const mean = (values: number[]) => values.reduce((a, b) => a + b, 0) / values.length;

test("against enumeration of every target that could have been drawn, with weights", async () => {
  const task = fc.record({
    category: fc.constantFrom("x", "y", "z", ""),
    weight: fc.integer({ min: 1, max: 3 }),
  });
  const child = fc.record({
    target: fc.nat(6),
    scores: fc.array(fc.nat(1), { minLength: 7, maxLength: 7 }),
  });
  const study = [
    fc.array(task, { minLength: 7, maxLength: 7 }),
    fc.array(child, { minLength: 1, maxLength: 3 }),
  ];
  await fc.assert(
    fc.asyncProperty(...study, async (pool, children) => {
      const differenceOf = (scores: number[], t: number) => {
        const same = (i: number) =>
          pool[t].category !== "" && pool[i].category === pool[t].category;
        const inside = scores.filter((_, i) => i !== t && same(i));
        const outside = scores.filter((_, i) => !same(i));
        return mean(inside) - mean(outside);
      };
      const used = children.filter(
        ({ scores, target }) => !Number.isNaN(differenceOf(scores, target)),
      );
      let draws = [{ sum: 0, weight: 1 }];
      for (const { scores } of used) {
        draws = draws.flatMap(({ sum, weight }) =>
          pool
            .map((drawn, t) => ({
              sum: sum + differenceOf(scores, t),
              weight: weight * drawn.weight,
            }))
            .filter((draw) => !Number.isNaN(draw.sum)),
        );
      }
      const weightOf = (counted: typeof draws) =>
        counted.reduce((total, { weight }) => total + weight, 0);
      const observed = mean(used.map(({ scores, target }) => differenceOf(scores, target)));

      const rows = children.flatMap(({ scores }, c) =>
        scores.map((score, t) => `c${c},t${t},${score},\n`),
      );
      const { spread } = (
        await analyzeTree({
          "revisions.csv": `parent,child,target\n${children.map(({ target }, c) => `p,c${c},t${target}\n`).join("")}`,
          "outcomes.csv": `agent,task,score,weight\n${pool.map(({ weight }, t) => `p,t${t},0,${weight}\n`).join("")}${rows.join("")}`,
          "tasks.csv": `task,category\n${pool.map(({ category }, t) => `t${t},${category}\n`).join("")}`,
        })
      ).pooled;
      expect(spread.eligible).toBe(used.length);
      if (used.length === 0) return void expect(spread.reason).toBeTypeOf("string");
      expect(spread.difference).toBeCloseTo(observed, 12);
      expectClose(
        spread.p,
        weightOf(draws.filter(({ sum }) => sum / used.length >= observed - 1e-9)) / weightOf(draws),
      );
      const nullMean =
        draws.reduce((total, { sum, weight }) => total + sum * weight, 0) / weightOf(draws);
      expect(spread.nullMean).toBeCloseTo(nullMean / used.length, 12);
    }),
    { numRuns: 60 },
  );
});

test("a category that is simply easier moves the null mean, and is not called spread", async () => {
  const { pooled } = await analyzeTree({
    "revisions.csv": "parent,child,target\np,a,t1\np,b,t2\n",
    "outcomes.csv": outcomes({ p: "000000", a: "111110", b: "111110" }),
    "tasks.csv": tasks("category", "xxxxxy"),
  });
  expect(pooled.spread).toMatchObject({ difference: 1, nullMean: 1, p: 1, significant: false });
});

test("it says why there is no answer", async () => {
  const reason = async (changes: Tree) =>
    (await analyzeTree({ ...STUDY, ...changes })).pooled.spread.reason;
  expect(await reason({ "tasks.csv": "task\nt1\n" })).toMatch(/no categories/);
  expect(await reason({ "revisions.csv": "parent,child,target\np,a,t1|t2\n" })).toMatch(
    /one target/,
  );
});
