import { describe, expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import r from "../oracles/r.json";
import scipy from "../oracles/scipy.json";
import { expectClose, warning } from "../support/checks.js";
import { folder } from "../support/files.js";
import { analyzeTree, countsFile, outcomes, STUDY, tasks } from "../support/tables.js";

const fromCounts = async (tables: number[][], options = {}) =>
  (await analyzeTree(countsFile(tables), options)).pooled.directedness;

test.each(r.exact)("against R's exact tests: $name", async ({ tables, precise, ...oracle }) => {
  const result = await fromCounts(tables, { margin: 10 });
  expectClose(result.p, oracle.p);
  expectClose(result.oddsRatio, oracle.mantelHaenszel);
  // R solves for these with uniroot's default tolerance; make.R solves them again, precisely.
  expectClose(result.oddsRatioInterval, oracle.interval, 3e-3);
  expectClose(result.conditionalOddsRatio, oracle.estimate, 3e-3);
  expectClose(result.oddsRatioInterval, precise.interval);
  expectClose(result.conditionalOddsRatio, precise.estimate);
  expectClose(result.expected, precise.expected);
  expectClose(
    result.differenceInterval.map((end) => 100 * end),
    [precise.lowerPoints, precise.upperPoints],
  );
  expectClose(result.equivalence.upperLimit, precise.oneSidedPoints);
  expect(result.equivalence.ruledOut).toBe(precise.oneSidedPoints < 10);

  expect(result.significant).toBe(oracle.p <= 0.05);
  if (result.significant) return expect(result.upperBound ?? result.detectable).toBeUndefined();
  expectClose(result.upperBound.oddsRatio, precise.interval[1]);
  expectClose(result.upperBound.points, precise.upperPoints);
  if (precise.detectable === null) return expect(result.absent.detectable).toMatch(/No outcome/);
  expectClose(result.detectable.oddsRatio, precise.detectable);
  expectClose(result.detectable.points, precise.detectablePoints);
});

test.each(scipy.sequential)("anytime results against SciPy: $name", async (oracle) => {
  const result = await fromCounts(oracle.tables);
  expectClose(result.eValue, oracle.eValue);
  expectClose(result.anytimeP, oracle.anytimeP);
  expectClose(result.confidenceSequence, oracle.sequence);
});

test("the other rate is a mean over revisions, not a pooled rate", async () => {
  const result = await fromCounts([
    [1, 1, 2, 1],
    [3, 1, 10, 1],
  ]);
  expectClose(result.otherRate, (1 / 2 + 1 / 10) / 2);
  expectClose(result.difference, (1 - 1 / 2 + 1 / 3 - 1 / 10) / 2);
  expect(result.targetRate).toBe(2 / 4);
});

describe("edges", () => {
  test("no eligible revision gives a reason and no number", async () => {
    const { pooled } = await analyzeTree({
      "revisions.csv": "parent,child,target\np,a,t1\n",
      "outcomes.csv": outcomes({ p: "011", a: "111" }),
    });
    expect(pooled.directedness).toEqual({
      eligible: 0,
      excluded: expect.objectContaining({ noOtherFailure: 1 }),
      reason: expect.stringMatching(/in 1 attempt, the child was evaluated on no other failure/),
    });
  });

  test("one revision has no bootstrap interval", async () => {
    const result = await fromCounts([[1, 1, 9, 2]], { bootstrap: "percentile" });
    expectClose(result.p, 0.3);
    expect(result).not.toHaveProperty("differenceInterval");
    expect(Object.keys(result.absent)).toContain("differenceInterval");
  });

  test("children that repair everything or nothing say nothing of the odds ratio", async () => {
    const result = await fromCounts([
      [1, 0, 9, 0],
      [2, 2, 4, 4],
    ]);
    expect(result).toMatchObject({ informative: 0, p: 1, eValue: 1, oddsRatioInterval: [0, null] });
    expect(result).not.toHaveProperty("oddsRatio");
    expect(result.absent.oddsRatio).toMatch(/more or fewer of its targets/);
  });

  test("overwhelming evidence stays finite", async () => {
    const result = await fromCounts(Array(800).fill([1, 1, 50, 0]));
    expect(result).toMatchObject({ p: 1e-300, anytimeP: 1e-300, oddsRatio: null });
    expectClose(result.eValue, 1e300);
  });

  test("rare repairs and few revisions draw warnings, of a bootstrap alone", async () => {
    const tables = (repaired: number, length = 30) =>
      Array.from({ length }, (_, i) => [1, +(i < repaired), 9, i % 3]);
    const codes = async (rows: number[][], bootstrap = "percentile") =>
      (await analyzeTree(countsFile(rows), { bootstrap })).warnings.map(({ code }) => code);
    expect(await codes(tables(2, 10), "none")).toEqual([]);
    expect(await codes(tables(15))).toEqual([]);
    expect(await codes(tables(15, 29))).toEqual(["few-units"]);
    // Five repairs in thirty are no longer few, but are too skewed.
    expect(await codes(tables(5))).toEqual(["few-units"]);
    expect(await codes(tables(4))).toContain("few-events");
    expect(await codes(tables(25))).not.toContain("few-events");
    expect(await codes(tables(26))).toContain("few-events");
    expect(await codes(Array(10).fill([1, 0, 9, 1]))).toContain("constant-resamples");
  });
});

test("every attempt is counted under the first reason that applies", async () => {
  const { pooled, analyses } = await analyzeTree({
    "revisions.csv": [
      "step,parent,child,target,shown,goal",
      "1,p,a,,,",
      "2,p,b,,,tidy",
      "3,p,c,t1,t2,",
      "4,p,,t1,,",
      "5,p,d,t1,,",
      "6,p,e,t1,,",
      "7,p,f,t4,,",
      "8,p,g,t1,,",
      "9,p,h,t1|t4,t1|t4,\n",
    ].join("\n"),
    "outcomes.csv": outcomes({
      p: "0001",
      a: "1",
      b: "1",
      c: "100",
      e: ".00",
      f: "0001",
      g: "1..1",
      h: "1001",
    }),
  });
  expect(analyses[0].attempts.map((attempt) => attempt.excluded)).toEqual([
    "noTarget",
    "namedGoal",
    "controlArm",
    "childNotEvaluated",
    "childNotEvaluated",
    "targetNotEvaluated",
    "targetNotInPool",
    "noOtherFailure",
    undefined,
  ]);
  const { eligible, excluded, targets } = pooled.directedness;
  expect(Object.values(excluded).reduce((a, b) => a + b, eligible)).toBe(pooled.attempts);
  expect(targets).toBe(1);
});

describe("weights", () => {
  const weighted = (target: string) =>
    analyzeTree({
      "revisions.csv": `parent,child,target\np,a,${target}\n`,
      "outcomes.csv":
        "agent,task,score,weight\np,t1,0,3\np,t2,0,2\np,t3,0,\np,t4,0,0\np,t5,1,4\n" +
        "a,t1,1,\na,t2,0,\na,t3,1,\na,t4,1,\na,t5,1,\n",
    });

  test("a single target is drawn with its weight, and counts once in the table", async () => {
    const results = await weighted("t1");
    expectClose(results.pooled.directedness.p, (3 + 1) / (3 + 2 + 1));
    expectClose(results.pooled.directedness.otherRate, 1 / 3);
    expect(warning(results, "weight-on-pass")).toMatch(/1 task/);
  });

  test("several targets are taken as drawn evenly, and get no verdict", async () => {
    const results = await weighted("t1|t3");
    expectClose(results.pooled.directedness.p, 1 / 3);
    expect(results.pooled.directedness).toMatchObject({
      flaw: "uneven-weights",
      verdict: { answer: "cant-tell" },
    });
  });
});

test("the pool is the target's split", async () => {
  const { pooled } = await analyzeTree({
    "revisions.csv": "parent,child,target\np,a,t1\n",
    "outcomes.csv": outcomes({ p: "00000", a: "10011" }),
    "tasks.csv": tasks("split", "dddhh"),
  });
  expectClose(pooled.directedness.p, 1 / 3);
});

test("causes give a row each, beside the row for all", async () => {
  const causes = [..."rrrnnnn"].map((cause, i) => `p,t${i + 1},0,${cause}\n`).join("");
  const children = outcomes({ a: "1100000", b: "1111000" }).replace(/^.*\n/, "");
  const { pooled } = await analyzeTree({
    "revisions.csv": "parent,child,target\np,a,t1\np,b,t4\n",
    "outcomes.csv": `agent,task,score,cause\n${causes}${children}`,
  });
  expectClose(pooled.directedness.p, (2 / 7) * (4 / 7));
  expect(pooled.directedness.byCause.map((row) => row.cause)).toEqual(["n", "r"]);
  expectClose(
    pooled.directedness.byCause.map((row) => row.p),
    [1 / 4, 2 / 3],
  );
  expectClose(
    pooled.directedness.byCause.map((row) => row.pAdjusted),
    [2 / 4, 2 / 3],
  );
});

describe("draws and pooling", () => {
  const run = (name: string, draw: string) =>
    folder({ ...STUDY, "runs.csv": `run,draw\n${name},${draw}\n` }, name);

  test("with one run, pooled is that run", async () => {
    const { runs, pooled } = await analyzeTree(STUDY);
    expect(runs[0]).toMatchObject({ ...pooled, run: "study" });
  });

  test("an unstated draw is assumed, and said to be", async () => {
    const results = await analyzeTree(STUDY);
    expect(results.runs[0]).toMatchObject({ draw: "random", drawAssumed: true });
    expect(warning(results, "draw-assumed")).toMatch(/--draw/);
    expect(warning(await analyzeTree(STUDY, { draw: "random" }), "draw-assumed")).toBe("");
  });

  test("a draw that is not random gives the same numbers, labelled", async () => {
    const [random, notRandom] = await Promise.all(
      ["random", "not-random"].map((draw) => analyzeTree(STUDY, { draw })),
    );
    expect(notRandom.pooled.directedness).toEqual({
      ...random.pooled.directedness,
      interpretation: "descriptive",
      flaw: "not-random",
      anytimeValid: false,
      verdict: expect.objectContaining({ because: expect.stringMatching(/not drawn at random/) }),
    });
    expect(notRandom.pooled.spread.interpretation).toBe("descriptive");
  });

  test("the draw none gives no test, but still net change", async () => {
    const { pooled } = await analyze(run("x", "none"));
    expect([pooled.directedness.reason, pooled.spread.p]).toEqual([
      "No targets were drawn.",
      undefined,
    ]);
    expect(pooled.netChange.revisions).toBe(2);
  });
});
