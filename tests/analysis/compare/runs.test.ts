import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { partnersOf } from "../../../src/analysis/compare/run-pairs.js";
import R from "../../oracles/compare.json" with { type: "json" };
import { expectClose, refusal } from "../../support/checks.js";
import {
  compareRuns,
  passes,
  printed,
  type MadeAgent,
  type MadeRuns,
} from "../../support/compare.js";

const named = (prefix: string, runs: MadeAgent[][]): MadeRuns =>
  Object.fromEntries(runs.map((agents, index) => [`${prefix}${index}`, agents]));

/** Each row is a run's held-out gain on each task. */
function gaining(prefix: string, gains: number[][], start = 0.3): MadeRuns {
  const runs = gains.map((byTask) => [
    { logged: passes("00"), heldOut: byTask.map(() => start) },
    { logged: passes("01"), heldOut: byTask.map((gain) => start + gain) },
  ]);
  return named(prefix, runs);
}

/** Runs whose gains lie evenly about `gain`, over a range of `spread`, and vary a little by task. */
function evenGains(runs: number, gain: number, spread: number): number[][] {
  return Array.from({ length: runs }, (_, run) =>
    [-0.01, 0, 0.01].map((ofTask) => gain + ofTask + spread * (run / (runs - 1) - 0.5)),
  );
}

test.each(R.runs)(
  "the test over runs is R's, and so is the interval: paired $paired",
  async (r) => {
    const found = await compareRuns(gaining("a-seed", r.a), gaining("b-seed", r.b), {
      unpaired: !r.paired,
    });
    expect(found).toMatchObject({
      measure: "held-out-gain",
      test: r.paired ? "paired-t" : "welch",
    });
    expectClose([found.difference, found.interval], [r.difference, r.interval], 1e-6);
    expectClose([found.tTest.interval, found.tTest.p], [r.tTest.interval, r.tTest.p], 1e-6);
  },
);

test("swapping the sides mirrors the result, and the order of runs and tasks doesn't matter", async () => {
  const opposite = { yes: "harm", harm: "yes" };
  const run = fc.array(fc.integer({ min: 0, max: 100 }), { minLength: 4, maxLength: 4 });
  const side = fc.uniqueArray(run, { minLength: 2, maxLength: 9, selector: String });
  const seen = new Set<string>();
  const holds = fc.asyncProperty(side, side, fc.nat(3), async (first, second, shift) => {
    const a = first.map((gains) => gains.map((gain) => gain / 1000));
    const b = second.map((gains) => gains.map((gain) => gain / 1000 + 0.0305 * shift + 1e-4));
    const turned = (gains: number[][]) => gains.map((byTask) => [...byTask].reverse()).reverse();
    const forward = await compareRuns(gaining("a", a), gaining("b", b));
    const back = await compareRuns(gaining("b", turned(b)), gaining("a", turned(a)));
    const { answer } = forward.verdict;
    seen.add(answer);
    expect(back.verdict.answer).toBe(opposite[answer] ?? answer);
    expect(back.p).toBeCloseTo(forward.p, 7);
    expect(back.interval[0]).toBeCloseTo(-forward.interval[1], 9);
  });
  await fc.assert(holds, { seed: 1, numRuns: 40 });
  expect([...seen]).toEqual(expect.arrayContaining(["cant-tell", "no-evidence", "yes"]));
});

test("runs pair up by their whole names, or by the number after seed", () => {
  expect(partnersOf(["x", "y"], ["y", "x"])).toEqual([1, 0]);
  expect(partnersOf(["plain-seed1", "plain-seed2"], ["m_seed_02", "m_seed_01"])).toEqual([1, 0]);
  expect(partnersOf(["seed1", "seed2"], ["seed1", "seed3"])).toBeUndefined();
  expect(partnersOf(["a-seed1", "b-seed1"], ["seed1", "seed2"])).toBeUndefined();
});

describe("too few runs", () => {
  const ofEach = (runs: number, spread: number) =>
    compareRuns(
      gaining("a", evenGains(runs, 0.1, spread)),
      gaining("b", evenGains(runs, 0.2, spread)),
    );

  test("one run a side gets no p", async () => {
    const found = await compareRuns(gaining("a", [[0.1, 0.2]]), gaining("b", [[0.4, 0.6]]));
    expect(found.verdict.remedy).toContain("at least 4 times");
    expect(found.p).toBeUndefined();
  });

  test("three get no verdict, however clear the difference", async () => {
    const { verdict, p } = await ofEach(3, 0.001);
    expect(p).toBeLessThan(1e-6);
    expect(verdict.because).toContain("3 runs are too few");
    expect(verdict.remedy).toContain("about 4 runs of each");
    expect((await ofEach(4, 0.001)).verdict.answer).toBe("yes");
  });

  test("the number that is asked for does give a verdict, at the same variance", async () => {
    // This range gives evenly spaced values a standard deviation of 0.05.
    const spreadOf = (runs: number): number =>
      0.05 * (runs - 1) * Math.sqrt(12 / (runs * (runs + 1)));
    const { verdict } = await ofEach(5, spreadOf(5));
    expect(verdict.because).toContain("skewed");
    const needed = Number(/about (\d+) runs of each/.exec(verdict.remedy)[1]);
    expect((await ofEach(needed, spreadOf(needed))).verdict.answer).toBe("yes");
    expect((await ofEach(needed - 2, spreadOf(needed - 2))).verdict.answer).toBe("cant-tell");
  });

  test("no number would do where the difference rests on one task", async () => {
    const a = evenGains(3, 0.1, 0.01);
    const b = a.map(([one, ...rest]) => [one + 0.5, ...rest]);
    const { verdict } = await compareRuns(gaining("a", a), gaining("b", b));
    expect(verdict.remedy).toContain("even 100 runs of each wouldn't show it");
  });
});

test("a greater gain from a worse start is not called better", async () => {
  const a = gaining("a", evenGains(10, 0.1, 0.02), 0.6);
  const fromStart = async (start: number) =>
    (await compareRuns(a, gaining("b", evenGains(10, 0.3, 0.02), start))).verdict;
  expect((await fromStart(0.6)).answer).toBe("yes");
  expect((await fromStart(0.2)).because).toContain("where the runs started");
});

test("a margin rules out a gain between configurations that are alike, given 30 runs", async () => {
  const verdictOf = async (runs: number, scoreMargin?: number) => {
    const a = gaining("a", evenGains(runs, 0.1, 0.02));
    const b = gaining("b", evenGains(runs, 0.1, 0.03));
    return (await compareRuns(a, b, { scoreMargin })).verdict;
  };
  expect((await verdictOf(30)).answer).toBe("no-evidence");
  expect((await verdictOf(30, 0.05)).answer).toBe("ruled-out");
  expect((await verdictOf(29, 0.05)).remedy).toContain("at least 30 times");
});

test("a held-out score that is missing must not be what decides", async () => {
  const tenTasks = (gain: number) => evenGains(10, gain, 0.01).map(([one]) => Array(10).fill(one));
  const a = gaining("a", tenTasks(0.1));
  const b = gaining("b", tenTasks(0.13));
  for (const [, best] of Object.values(b)) best.heldOut = best.heldOut.slice(0, 9);
  expect((await compareRuns(a, b)).verdict.because).toContain("Some scores are missing");
  expect((await compareRuns(a, b, { ignoreMissing: true })).verdict.answer).toBe("yes");
});

/** Agents that pass the first so many of 100 tasks. */
const climbing = (...passed: number[]): MadeAgent[] =>
  passed.map((count) => ({ logged: passes("1".repeat(count).padEnd(100, "0")) }));

describe("the budget", () => {
  const short = { x: climbing(10, 20, 15) };
  const long = { y: climbing(10, 12, 14, 90) };
  const priced = (agents: MadeAgent[], ...costs: number[]): MadeAgent[] =>
    agents.map((agent, index) => ({ ...agent, spent: costs[index] }));

  test("is the shortest run's, so that a later best doesn't count", async () => {
    const { budget, b } = await compareRuns(short, long);
    expect(budget).toEqual({ amount: 2, unit: "attempts", setBy: "A's x" });
    expect(b.runs).toMatchObject([{ best: "c2", spent: 3, attempts: 2, value: 0.14 }]);
    expect((await compareRuns(short, long, { budget: 1 })).b.runs[0].best).toBe("c1");
  });

  test("is in cost where every run has one", async () => {
    const a = { x: priced(short.x, 1, 5, 9) };
    const b = { y: priced(long.y, 1, 2, 3, 4) };
    const byCost = await compareRuns(a, b);
    expect(byCost.budget).toMatchObject({ amount: 4, unit: "dollars" });
    expect([byCost.a.runs[0].best, byCost.b.runs[0].best]).toEqual(["seed", "c3"]);
    expect((await compareRuns(a, b, { budgetIn: "attempts" })).b.runs[0].best).toBe("c2");
    expect((await compareRuns(a, long)).budget.unit).toBe("attempts");
  });

  test.each([
    [{ budget: 3 }, "A's x ended after 2 attempts"],
    [{ budget: 1.5 }, "Give a whole number"],
    [{ budgetIn: "cost" as const }, "--budget-in attempts"],
    [{ planned: true }, "--planned: it is for two agents"],
  ])("%o is refused", async (options, message) => {
    expect(await refusal(compareRuns(short, long, options))).toContain(message);
  });
});

describe("logged scores", () => {
  const reaching = (prefix: string, best: number): MadeRuns =>
    named(
      prefix,
      Array.from({ length: 8 }, (_, run) => climbing(20, best + (run % 3), 10 + run)),
    );

  test("must differ by more than luck could explain", async () => {
    const slight = await compareRuns(reaching("a", 21), reaching("b", 27));
    expect(slight.measure).toBe("best-score");
    expect(slight.p).toBeLessThan(0.05);
    expect(slight.verdict.because).toContain("luck could explain");
    expect(printed(slight)).toContain("a lead of B's must clear an allowance for luck");
    expect((await compareRuns(reaching("a", 21), reaching("b", 60))).verdict.answer).toBe("yes");
  });

  test("get no claim where there is one score an agent", async () => {
    const scoring = (prefix: string, best: number): MadeRuns =>
      named(
        prefix,
        Array.from({ length: 8 }, (_, run) => [{ logged: [0.1] }, { logged: [best + run / 100] }]),
      );
    const { verdict } = await compareRuns(scoring("a", 0.2), scoring("b", 0.8));
    expect(verdict.because).toContain("one score an agent");
  });

  test("stand in, with a caution, where a best lacks held-out scores", async () => {
    const b = gaining("b", evenGains(4, 0.2, 0.1));
    b.b2[1].heldOut = [];
    const { measure, cautions } = await compareRuns(gaining("a", evenGains(4, 0.1, 0.1)), b);
    expect(measure).toBe("best-score");
    expect(cautions.join()).toContain("c1 of B's b2");
  });

  test("of different tasks are not compared", async () => {
    const found = await compareRuns(reaching("a", 21), gaining("b", evenGains(8, 0.1, 0.1)));
    expect(found.verdict.because).toContain("not all scored on the same tasks");
    expect(found.difference).toBeUndefined();
  });
});
