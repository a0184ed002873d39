import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { AgentComparison } from "../../../src/analysis/compare/comparison-result.js";
import { compare, type CompareOptions } from "../../../src/index.js";
import type { RowTables } from "../../../src/parsers/rows/row-tables.js";
import R from "../../oracles/compare.json" with { type: "json" };
import { expectClose, refusal } from "../../support/checks.js";
import { compareScores, passes, printed, rowsOf, tablesOf } from "../../support/compare.js";

/** Of 40 tasks, the first `passed` pass. */
const first = (passed: number) => passes("1".repeat(passed).padEnd(40, "0"));

async function within(input: RowTables, a: string, b: string, options: CompareOptions = {}) {
  return (await compare({ input, agent: a }, { input, agent: b }, options)) as AgentComparison;
}

describe("against R", () => {
  test.each(R.passes)("passes: p = $p", async (r) => {
    const { p, better, worse, verdict } = await compareScores(r.a, r.b);
    expectClose([p, better.length, worse.length], [r.p, r.better, r.worse]);
    const claim = r.better > r.worse ? "yes" : "harm";
    expect(verdict.answer).toBe(r.p <= 0.05 ? claim : "no-evidence");
  });

  test.each(R.graded)("graded scores: p = $p", async (r) => {
    const { tTest, interval } = await compareScores(r.a, r.b);
    expectClose(
      [tTest.interval, tTest.p, interval],
      [r.tTest.interval, r.tTest.p, r.interval],
      1e-5,
    );
  });

  test("repeats are averaged, and the task stays the unit", async () => {
    const { a, b, tTest } = R.repeated;
    const found = await compareScores(a, b);
    expect(found).toMatchObject({ tasks: 35, a: { evaluations: 105 }, b: { evaluations: 175 } });
    expectClose([found.tTest.interval, found.tTest.p], [tTest.interval, tTest.p], 1e-6);
  });
});

test("swapping the sides mirrors the verdict, whatever is missing or repeated", async () => {
  const opposite = { yes: "harm", harm: "yes" };
  const repeats = (...scores: number[]) => fc.array(fc.constantFrom(...scores), { maxLength: 2 });
  const tasks = fc.array(fc.tuple(repeats(0, 0, 0, 1), repeats(1, 1, 0.5, 0)), {
    maxLength: 50,
    size: "max",
  });
  const seen = new Set<string>();
  const isMirrored = fc.asyncProperty(tasks, fc.boolean(), async (pairs, ignoreMissing) => {
    const a = [0, ...pairs.map(([scores]) => scores)];
    const b = [1, ...pairs.map(([, scores]) => scores)];
    const forward = await compareScores(a, b, { ignoreMissing });
    const back = await compareScores(b, a, { ignoreMissing });
    const { answer } = forward.verdict;
    seen.add(answer);
    expect(back.verdict.answer).toBe(opposite[answer] ?? answer);
    expect(back.difference).toBeCloseTo(-forward.difference, 12);
    expect([back.a.only, back.better.length]).toEqual([forward.b.only, forward.worse.length]);
  });
  await fc.assert(isMirrored, { seed: 1, numRuns: 60 });
  expect([...seen].sort()).toEqual(["cant-tell", "no-evidence", "yes"]);
});

test("tasks are matched by id, in whatever order the rows come", async () => {
  const { a, b } = R.graded[1];
  const against = (outcomes: object[]) =>
    compare(
      { input: { outcomes: rowsOf("a", a) }, agent: "a" },
      { input: { outcomes }, agent: "b" },
    );
  expect(await against(rowsOf("b", b).reverse())).toEqual(await against(rowsOf("b", b)));
});

describe("scales", () => {
  test("a margin rules out a gain only where the limit is below it", async () => {
    const answerAt = async (margin: number) =>
      (await compareScores(first(20), first(20), { margin })).verdict.answer;
    expect([await answerAt(5), await answerAt(15)]).toEqual(["no-evidence", "ruled-out"]);
    expect(await refusal(compareScores([0.5], [0.7], { margin: 5 }))).toContain("--score-margin");
  });

  test("passes that score 100 get McNemar's test, and are printed in per cent", async () => {
    const [a, b] = [10, 20].map((passed) => first(passed).map((score) => 100 * Number(score)));
    const found = await compareScores(a, b, { passAt: 100 });
    expect(found).toMatchObject({ test: "mcnemar", difference: 25 });
    expect(printed(found)).toContain("B's lead: +25.0 points");
  });

  test("a lower cost is the better one", async () => {
    const dear = Array.from({ length: 30 }, (_, task) => 50 + task);
    const cheap = dear.map((cost, task) => cost - 4 - (task % 3));
    expect(await compareScores(dear, cheap, { lowerIsBetter: true })).toMatchObject({
      verdict: { answer: "yes" },
      difference: 5,
      a: { score: 64.5 },
      worse: [],
    });
  });

  test("fractions against per cent get no verdict", async () => {
    const { a } = R.graded[1];
    const { verdict } = await compareScores(
      a,
      a.map((score) => 100 * score),
    );
    expect(verdict.because).toContain("from 0 to 100");
  });
});

describe("a claim must stand", () => {
  test("whatever the missing scores would have been", async () => {
    const a = passes("0".repeat(8) + "1".repeat(10));
    const b = passes("1".repeat(12) + ".".repeat(6));
    const found = await compareScores(a, b);
    expect(found.verdict.because).toContain("Some scores are missing");
    expect(found).toMatchObject({ interpretation: "descriptive", tasks: 12 });
    expect(found.a.only).toHaveLength(6);
    expect(found.roughInterval).toContain("missing");
    expect((await compareScores(a, b, { ignoreMissing: true })).verdict.answer).toBe("yes");
    expect((await compareScores(first(5), [...first(30), 1])).verdict.answer).toBe("yes");
  });

  test("if a few graded tasks missed a large change", async () => {
    const answerOn = async (tasks: number, gain: number) => {
      const b = Array.from({ length: tasks }, (_, task) => 0.1 + gain + 0.01 * (task % 3));
      return (await compareScores(Array(tasks).fill(0.1), b)).verdict.answer;
    };
    expect(await answerOn(29, 0.05)).toBe("cant-tell");
    expect(await answerOn(30, 0.05)).toBe("yes");
    expect(await answerOn(15, 0.6)).toBe("yes");
  });

  test("without the tasks that the editor was shown", async () => {
    const outcomes = [...rowsOf("old", first(0)), ...rowsOf("new", first(8))];
    const shownOnly = (target: string) =>
      within({ outcomes, revisions: [{ parent: "old", child: "new", target }] }, "old", "new");
    expect((await shownOnly("t0")).verdict.answer).toBe("yes");
    expect((await shownOnly("t0|t1|t2|t3")).verdict.because).toContain("The editor was shown");
  });
});

describe("an agent that was chosen for its score", () => {
  const run = (...scores: number[]) => scores.map((passed) => ({ logged: first(passed) }));

  test.each(["best", "c2"])("gets no verdict from that score, when named %s", async (name) => {
    const tables = tablesOf({ run: run(5, 6, 35, 7) });
    for (const found of [await within(tables, "seed", name), await within(tables, name, "seed")]) {
      expect(found.p).toBeLessThan(1e-6);
      expect(found.verdict.because).toContain("is the best of its run");
      expect(printed(found)).toContain("descriptive only");
    }
    expect((await within(tables, "seed", name, { planned: true })).verdict.answer).toBe(
      "cant-tell",
    );
  });

  test("nor does any child of a loop that kept children by their scores", async () => {
    const tables = tablesOf({ run: run(5, 30, 35, 2) });
    const revisions = (tables.revisions as { child: string }[]).map((row) => ({
      ...row,
      kept: row.child !== "c3",
    }));
    const { verdict } = await within({ ...tables, revisions }, "seed", "c1");
    expect(verdict.because).toContain("chose agents by score");
  });

  test("is compared on held-out tasks alone, where it has some", async () => {
    const withHeldOut = (passed: number) => {
      const [seed, loser, best] = run(5, 6, 35);
      const agents = [{ ...seed, heldOut: first(10) }, loser, { ...best, heldOut: first(passed) }];
      return within(tablesOf({ run: agents }), "seed", "best");
    };
    const inert = await withHeldOut(11);
    expect(inert).toMatchObject({ on: "held-out", tasks: 40, verdict: { answer: "no-evidence" } });
    expect((await withHeldOut(17)).verdict.answer).toBe("yes");
  });

  test("by the user, from a loop's other children, must stand over all that could be picked", async () => {
    const tables = tablesOf({ run: run(5, 13, 12, 5, 5, 5) });
    expect((await within(tables, "seed", "c2")).verdict.because).toContain("one of 5 pairs");
    expect((await within(tables, "seed", "c2", { planned: true })).verdict.answer).toBe("yes");
  });

  test("by the user, from a table of agents, likewise", async () => {
    const outcomes = [5, 12, 30, 6].flatMap((passed, index) => rowsOf(`m${index}`, first(passed)));
    expect((await within({ outcomes }, "m0", "m1")).verdict.because).toContain("one of 6 pairs");
    expect((await within({ outcomes }, "m0", "m2")).verdict.answer).toBe("yes");
    const justTwo = outcomes.filter(({ agent }) => agent === "m0" || agent === "m1");
    expect((await within({ outcomes: justTwo }, "m0", "m1")).verdict.answer).toBe("yes");
  });

  test("is not what a parent's only child is", async () => {
    expect((await within(tablesOf({ run: run(5, 12) }), "seed", "best")).verdict.answer).toBe(
      "yes",
    );
  });
});
